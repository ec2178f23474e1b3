"""The standard deck's faces. The other decks borrow those that they have in common with it."""

from bot.art.glyphs import GLYPHS
from bot.art.layout import WHITE, Drawing, blank, in_each_colour, marks, wild
from bot.art.paths import Pen, box, placed
from bot.art.suits import SUITS


def _back(pen: Pen) -> None:
    blank(pen, "#7b4ff0", "#35198f")
    for suit, turn in zip(SUITS.values(), (-27, -9, 9, 27), strict=True):
        pen.fill(placed(box(-18, -78, 18, -20, 7), 64, 115, 1.05, turn), WHITE)
        pen.shade(placed(box(-15.5, -75.5, 15.5, -22.5, 5), 64, 115, 1.05, turn), suit.light, suit.base)


DRAWINGS: dict[str, Drawing] = {
    **in_each_colour({symbol: (GLYPHS[symbol], 54 if symbol in "RD" else 60) for symbol in "0123456789SRD"}),
    **wild("W"),
    **wild("W4", GLYPHS["+4"]),
    "back": _back,
    **marks(SUITS),
}
