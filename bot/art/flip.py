"""Flip's own faces. The dark side has four more colours and shapes, on black."""

from functools import partial

from bot.art.glyphs import GLYPHS, Glyph, plus
from bot.art.layout import (
    WHITE,
    Drawing,
    blank,
    emblem,
    in_each_colour,
    marks,
    named_wild_sign,
    wild,
    wild_sign,
)
from bot.art.paths import Path, Pen, arc, curve, placed, rounded
from bot.art.suits import Suit

_COAL, _BLACK = "#1b1622", "#050308"


_STAR = rounded([placed([(0, -0.74 if n % 2 else -1.3)], 0, 0.08, turn=36 * n)[0] for n in range(10)], 0.2)
_TRIANGLE = rounded([(0, -1.42), (1.32, 0.98), (-1.32, 0.98)], 0.5)
_HEXAGON = rounded([(-0.53, -0.93), (0.53, -0.93), (1.1, 0), (0.53, 0.93), (-0.53, 0.93), (-1.1, 0)], 0.1)
_HALF_SHIELD = [
    *curve((0, -0.9), (0.3, -0.9), (0.6, -0.94), (0.94, -1.04)),
    *curve((0.94, -1.04), (1, 0.2), (0.8, 0.7), (0, 1.08)),
]
_SHIELD = _HALF_SHIELD + [(-x, y) for x, y in reversed(_HALF_SHIELD)]

DARK_SUITS = {
    "P": Suit(_STAR, light="#ff7cc4", base="#e0288e", deep="#8a0f54", ink=WHITE),
    "T": Suit(_TRIANGLE, light="#3fe6d6", base="#08a096", deep="#04524f", ink=WHITE),
    "O": Suit(_HEXAGON, light="#ffa53d", base="#e86c08", deep="#8a3800", ink=WHITE),
    "V": Suit(_SHIELD, light="#b78cff", base="#7a3be6", deep="#3f1791", ink=WHITE),
}

# A card, half of it turned to its other side.
_SHADING: list[Path] = [[(30, -42 + 14 * n), (-30 + 10 * n, 42)] for n in range(6)]
_FLIP = Glyph([[(-30, -42), (30, -42), (30, 42), (-30, 42), (-30, -42)], *_SHADING], 12)
_QUERY: list[Path] = [[*arc(0, -20, 21, 190, 415), (0, 8), (0, 13)], [(0, 41), (0, 42)]]
_DARK_GLYPHS = {
    **{digit: (GLYPHS[digit], 58) for digit in "123456789"},
    "E": (GLYPHS["E"], 56),
    "R": (GLYPHS["R"], 50),
    "D5": (plus(GLYPHS["5"].strokes), 52),
    "F": (_FLIP, 52),
}


def _dark(suit: Suit, glyph: Glyph, height: float, pen: Pen) -> None:
    blank(pen, _COAL, _BLACK, suit.light)
    emblem(pen, suit, suit.light, suit.base, suit.deep)
    glyph.draw(pen, 64, 65, height, suit.ink)


def _dark_wild(glyph: Glyph | None, pen: Pen) -> None:
    blank(pen, _COAL, _BLACK, "#6f6a7d")
    wild_sign(pen, DARK_SUITS.values(), glyph)


def _named_dark_wild(suit: Suit, glyph: Glyph | None, pen: Pen) -> None:
    blank(pen, suit.base, suit.deep, suit.light)
    emblem(pen, suit, suit.light, _COAL, _BLACK)
    named_wild_sign(pen, DARK_SUITS.values(), glyph)


def _dark_wilds(code: str, glyph: Glyph | None = None) -> dict[str, Drawing]:
    named = {
        f"{code}_{colour}": partial(_named_dark_wild, suit, glyph) for colour, suit in DARK_SUITS.items()
    }
    return {code: partial(_dark_wild, glyph), **named}


LIGHT_DRAWINGS: dict[str, Drawing] = {
    **in_each_colour({"D1": (plus(GLYPHS["1"].strokes), 54), "F": (_FLIP, 56)}),
    **wild("W2", GLYPHS["D"]),
}
DARK_DRAWINGS: dict[str, Drawing] = {
    **{
        colour + symbol: partial(_dark, suit, glyph, height)
        for colour, suit in DARK_SUITS.items()
        for symbol, (glyph, height) in _DARK_GLYPHS.items()
    },
    **_dark_wilds("W"),
    **_dark_wilds("WC", plus(_QUERY)),
    **marks(DARK_SUITS),
}
