"""The numerals and signs on the cards, as pen strokes about the origin, 100 units tall."""

from dataclasses import dataclass

from bot.art.paths import Path, Pen, arc, curve, placed


@dataclass(frozen=True)
class Glyph:
    """A numeral or sign: its strokes, and how thick they are."""

    strokes: list[Path]
    weight: float = 21

    def draw(self, pen: Pen, x: float, y: float, height: float, colour: str) -> None:
        for stroke in self.strokes:
            pen.stroke(placed(stroke, x, y, height / 100), colour, self.weight * height / 100)


_HALF_ZERO = [*curve((0, -40), (19, -40), (26, -22), (26, 0)), *curve((26, 0), (26, 22), (19, 40), (0, 40))]
_TWO = [*arc(0, -17, 23, 192, 398), (-24, 40), (26, 40)]
_FOUR: list[Path] = [[(-6, -40), (-29, 19), (30, 19)], [(15, -8), (15, 40)]]
_SIX = [arc(0, 6, 21), [(-17.5, -5.6), (7, -44)]]
_UNDERLINE: Path = [(-13, 53), (13, 53)]
_ARROW: list[Path] = [[(-34, -24), (36, -24)], [(18, -43), (37, -24), (18, -5)]]


def plus(digit: list[Path]) -> Glyph:
    sign: list[Path] = [[(-53, 0), (-19, 0)], [(-36, -17), (-36, 17)]]
    return Glyph(sign + [placed(stroke, 27, 0, 0.85) for stroke in digit], 18)


GLYPHS = {
    "0": Glyph([_HALF_ZERO, placed(_HALF_ZERO, 0, 0, turn=180)]),
    "1": Glyph([[(-19, -24), (6, -40), (6, 40)]], 22),
    "2": Glyph([_TWO]),
    "3": Glyph([[(-21, -40), (21, -40), *arc(0, 16, 24, -98, 152)]]),
    "4": Glyph(_FOUR),
    "5": Glyph([[(21, -40), (-16, -40), (-20, -2), *arc(0, 15, 25, -125, 148)]]),
    "6": Glyph([*_SIX, _UNDERLINE], 18),
    "7": Glyph([[(-25, -40), (26, -40), (-7, 40)]]),
    "8": Glyph([arc(0, -22, 19), arc(0, 18, 23)], 19),
    "9": Glyph([*(placed(stroke, 0, -16, turn=180) for stroke in _SIX), _UNDERLINE], 18),
    "S": Glyph([arc(0, 0, 41), [(-28, 28), (28, -28)]], 18),
    "R": Glyph([*_ARROW, *(placed(stroke, 0, 0, turn=180) for stroke in _ARROW)], 17),
    "E": Glyph([[*arc(0, 4, 38, 20, 310), (37, -14)], [(39, -44), (39, -12), (8, -12)]], 17),
    "D": plus([_TWO]),
    "+4": plus(_FOUR),
}
