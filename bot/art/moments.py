"""The pictures for the moments that people shout about, and the fan of cards on the panel."""

from bot.art.flip import DARK_SUITS
from bot.art.glyphs import GLYPHS, Glyph
from bot.art.layout import GOLD, INK, WHITE, Drawing, cut_out
from bot.art.paths import Path, Pen, arc, box, curve, placed, rounded, star
from bot.art.suits import SUITS, Suit

_RED, _YELLOW, _GREEN, _BLUE = SUITS.values()
_VIOLET = ("#9a72ff", "#5a2fd6")
_STEEL = ("#ffffff", "#b9c0d4")
_CARD = box(-22, -31, 22, 31, 8)
_LETTERS: dict[str, list[Path]] = {
    "U": [[(-22, -38), *arc(0, 16, 22, 180, 0), (22, -38)]],
    "N": [[(-22, 38), (-22, -38), (22, 38), (22, -38)]],
    "O": GLYPHS["0"].strokes,
}


def _card(pen: Pen, suit: Suit, x: float, y: float, scale: float, turn: float, symbol: str = "") -> None:
    cut_out(pen, placed(_CARD, x, y, scale, turn), WHITE, WHITE, edge=3)
    pen.shade(placed(box(-19, -28, 19, 28, 6), x, y, scale, turn), suit.light, suit.base)
    pen.fill(placed(suit.shape, x, y, 15 * scale, turn), WHITE)
    for stroke in GLYPHS[symbol].strokes if symbol else ():
        pen.stroke(placed(stroke, x, y, 0.18 * scale, turn), suit.ink, 4.2 * scale)


def _outlined(pen: Pen, strokes: list[Path], colour: str, width: float) -> None:
    for shade, extra in ((INK, 5), (colour, 0)):
        for stroke in strokes:
            pen.stroke(stroke, shade, width + extra)


def _cards(pen: Pen) -> None:
    for suit, turn in zip(SUITS.values(), (-27, -9, 9, 27), strict=True):
        ((x, y),) = placed([(0, -48)], 64, 110, 1, turn)
        _card(pen, suit, x, y, 1.27, turn, "1" if suit is _BLUE else "")


def _hit(pen: Pen) -> None:
    cut_out(pen, placed(star(11, 1, 0.7), 64, 64, 60, 8), "#ff8a2a", "#e02430")
    pen.shade(placed(star(11, 1, 0.68), 64, 64, 47, 24), "#fff08a", "#ffb511")
    for turn, x in ((-20, 55), (12, 70)):
        cut_out(pen, placed(_CARD, x, 65, 1, turn), WHITE, WHITE, edge=3)
        pen.shade(placed(box(-19, -28, 19, 28, 6), x, 65, 1, turn), "#343a63", INK)
    for bar in ([(-11, 0), (11, 0)], [(0, -11), (0, 11)]):
        pen.stroke(placed(bar, 70, 65, 1, 12), WHITE, 9)


def _challenge(pen: Pen) -> None:
    pans = ((27, 80), (101, 62))
    for x, y in pans:
        _outlined(pen, [[(x - 18, y), (x, y - 38), (x + 18, y)]], WHITE, 2)
    _outlined(pen, [[(64, 22), (64, 110)], [(27, 41), (101, 24)]], GOLD[0], 8)
    cut_out(pen, box(38, 107, 90, 123, 7), *GOLD)
    cut_out(pen, arc(64, 30, 10), *GOLD)
    for (x, y), suit in zip(pans, (_RED, _GREEN), strict=True):
        cut_out(pen, arc(x, y, 23, 0, 180), suit.light, suit.base)


def _uno(pen: Pen) -> None:
    corners = [(4, 14), (124, 14), (124, 96), (62, 96), (22, 128), (32, 96), (4, 96)]
    cut_out(pen, rounded(corners, 14), *_VIOLET)
    for place, letter in enumerate("UNO"):
        Glyph(_LETTERS[letter], 19).draw(pen, 28 + 36 * place, 55, 46, WHITE)


def _catch(pen: Pen) -> None:
    rays = [placed([(0, -49), (0, -60)], 64, 68, 1, turn) for turn in (-72, -36, 0, 36, 72)]
    _outlined(pen, rays, _YELLOW.light, 7)
    cut_out(pen, [(28, 104), *arc(64, 66, 33, 180, 360), (100, 104)], "#ff7a6e", "#d3132a")
    pen.stroke(arc(64, 66, 23, 190, 240), "#ffd9d4", 5)
    pen.stroke([(66, 58), (66, 77)], WHITE, 10)
    pen.fill(arc(66, 91, 5.5), WHITE)
    cut_out(pen, box(16, 102, 112, 123, 8), *_STEEL)


def _swap(pen: Pen) -> None:
    _card(pen, _RED, 33, 66, 1, -10)
    _card(pen, _BLUE, 95, 62, 1, -10)
    arrow: list[Path] = [
        curve((-32, -43), (-18, -60), (8, -60), (26, -42)),
        [(25, -57), (28, -40), (11, -39)],
    ]
    for turn in (0, 180):
        _outlined(pen, [placed(stroke, 64, 64, 1, turn) for stroke in arrow], _YELLOW.light, 7)


def _flip(pen: Pen) -> None:
    def at(path: Path) -> Path:
        return placed(path, 64, 64, 1, 10)

    pink = DARK_SUITS["P"]
    cut_out(pen, at(box(-42, -55, 42, 55, 14)), WHITE, WHITE)
    pen.shade(at(box(-38, -51, 38, 51, 11)), _YELLOW.light, _YELLOW.base)
    pen.shade(at(rounded([(38, -58), (38, 51), (-43, 51)], 11)), "#3a2466", INK)
    pen.fill(at(placed(star(8, 1, 0.66), -14, -25, 20)), WHITE)
    pen.fill(at([*arc(14, 25, 18, -70, 170), *arc(6, 17, 15, 132, -36)]), pink.light)


def _knock_out(pen: Pen) -> None:
    jaw = rounded([(94, 86), (94, 122), (34, 122), (34, 86)], 12)[25:75]
    cut_out(pen, [*arc(64, 56, 51, 128, 412), *jaw], *_STEEL)
    for x in (43, 85):
        for slant in (-10, 10):
            pen.stroke([(x - 10, 60 - slant), (x + 10, 60 + slant)], _RED.base, 9)
    pen.fill(rounded([(64, 74), (74, 93), (54, 93)], 4), INK)
    for x in (50, 64, 78):
        pen.stroke([(x, 106), (x, 121)], INK, 4)


def _out(pen: Pen) -> None:
    cut_out(pen, [(108, 4), (76, 4), (48, 56), (78, 60)], _BLUE.light, _BLUE.base)
    cut_out(pen, [(20, 4), (52, 4), (80, 56), (50, 60)], _RED.light, _RED.base)
    cut_out(pen, arc(64, 85, 39), *GOLD)
    pen.stroke(arc(64, 85, 30), "#c97c00", 3)
    pen.fill(placed(star(5, 1, 0.46), 64, 86, 24), WHITE)


def _win(pen: Pen) -> None:
    handle = curve((34, -42), (70, -48), (56, 0), (22, 2))
    _outlined(pen, [placed([(side * x, y) for x, y in handle], 64, 64) for side in (1, -1)], GOLD[0], 7)
    cut_out(pen, [(57, 76), (71, 76), (76, 106), (52, 106)], *GOLD)
    half = curve((37, -57), (40, -4), (20, 20), (0, 20))
    cut_out(pen, placed(half + [(-x, y) for x, y in reversed(half)], 64, 64), *GOLD)
    cut_out(pen, box(32, 103, 96, 123, 7), *_VIOLET)
    pen.fill(placed(star(5, 1, 0.46), 64, 42, 23), WHITE)


DRAWINGS: dict[str, Drawing] = {
    "cards": _cards,
    "hit": _hit,
    "challenge": _challenge,
    "uno": _uno,
    "catch": _catch,
    "swap": _swap,
    "flip": _flip,
    "knock_out": _knock_out,
    "out": _out,
    "win": _win,
}
