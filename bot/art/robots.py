"""The faces of the ladder's eight computer opponents, from the gentlest to the hardest."""

from bot.art.flip import DARK_SUITS
from bot.art.layout import GOLD, INK, WHITE, Drawing, cut_out
from bot.art.paths import Path, Pen, arc, box, curve, placed, rounded
from bot.art.suits import SUITS

_RED, _YELLOW, _GREEN, _BLUE = SUITS.values()
_STEEL = ("#eef1f8", "#9aa3bd")
_GLOW = "#7ff5e6"


def _head(pen: Pen, shape: Path, top: str, bottom: str, ears: float = 76) -> None:
    cut_out(pen, box(4, ears - 13, 124, ears + 13, 7), *_STEEL)
    cut_out(pen, shape, top, bottom)


def _aerial(pen: Pen, x: float, colour: str) -> None:
    pen.stroke([(64, 44), (x, 14)], INK, 9)
    pen.stroke([(64, 44), (x, 14)], _STEEL[1], 4)
    cut_out(pen, arc(x, 12, 8), colour, colour)


def _eye(pen: Pen, x: float, y: float, radius: float, looks: float = 0) -> None:
    cut_out(pen, arc(x, y, radius), WHITE, WHITE, edge=4)
    pen.fill(arc(x + looks, y, radius * 0.52), INK)
    pen.fill(arc(x + looks + radius * 0.2, y - radius * 0.2, radius * 0.17), WHITE)


def _gentle(pen: Pen) -> None:
    _aerial(pen, 64, _RED.light)
    _head(pen, box(14, 30, 114, 124, 44), "#8ff0b4", _GREEN.light)
    pen.fill(box(25, 48, 103, 108, 26), INK)
    for x in (47, 81):
        pen.stroke(arc(x, 75, 9, 190, 350), _GLOW, 6)
    pen.stroke(arc(64, 83, 14, 35, 145), _GLOW, 6)


def _attacker(pen: Pen) -> None:
    cut_out(pen, [(78, 3), (46, 24), (61, 27), (54, 48), (86, 20), (70, 17)], WHITE, _BLUE.light, edge=4)
    _head(pen, rounded([(10, 38), (118, 38), (104, 124), (24, 124)], 16), _YELLOW.light, "#f59f00", 70)
    for side in (-1, 1):
        _eye(pen, 64 + 22 * side, 70, 13, -2 * side)
        pen.stroke([(64 + 37 * side, 51), (64 + 8 * side, 61)], INK, 8)
    pen.stroke([(39 + 10 * n, 97 + 10 * (n % 2)) for n in range(6)], INK, 6)


def _hoarder(pen: Pen) -> None:
    for suit, turn in zip(SUITS.values(), (-36, -12, 12, 36), strict=True):
        cut_out(pen, placed(box(-12, -64, 12, -26, 5), 64, 68, 1, turn), suit.light, suit.base, edge=4)
    _head(pen, rounded([(26, 36), (102, 36), (124, 124), (4, 124)], 26), "#c3a2ff", "#7a3be6", 66)
    for x in (47, 81):
        _eye(pen, x, 66, 13, 5)
    for x in (30, 98):
        pen.fill(arc(x, 98, 11), "#ff9fd2")
    cut_out(pen, box(47, 91, 81, 109, 5), WHITE, WHITE, edge=4)
    for x in (58, 70):
        pen.stroke([(x, 92), (x, 108)], INK, 3)


def _bluffer(pen: Pen) -> None:
    _aerial(pen, 86, _YELLOW.light)
    _head(pen, box(14, 30, 110, 124, 22), "#ffbd6b", "#ee7410", 62)
    _eye(pen, 41, 60, 13, 4)
    pen.stroke(arc(82, 66, 11, 205, 335), INK, 6)
    pen.stroke(curve((34, 98), (44, 112), (66, 112), (78, 102)), INK, 6)
    cut_out(pen, rounded([(54, 74), (130, 84), (54, 93)], 7), _RED.light, _RED.base, edge=4)


def _catcher(pen: Pen) -> None:
    cut_out(pen, [(49, 36), *arc(64, 19, 15, 180, 360), (79, 36)], "#ff8d80", _RED.base)
    _head(pen, arc(64, 76, 49), "#7cc0ff", _BLUE.base)
    cut_out(pen, arc(64, 68, 28), WHITE, WHITE)
    pen.fill(arc(64, 68, 18), _GREEN.light)
    pen.fill(arc(64, 68, 10), INK)
    pen.fill(arc(70, 62, 4.5), WHITE)
    pen.stroke([(52, 109), (76, 109)], INK, 6)


def _two_faced(pen: Pen) -> None:
    pink = DARK_SUITS["P"].light
    _aerial(pen, 42, _YELLOW.light)
    _aerial(pen, 86, pink)
    _head(pen, box(14, 32, 114, 124, 24), "#fff6c9", _YELLOW.light)
    pen.shade([(64, 32), *box(14, 32, 114, 124, 24)[25:75], (64, 124)], "#54308f", "#2b1657")
    _eye(pen, 40, 67, 13)
    pen.fill(placed(DARK_SUITS["P"].shape, 88, 66, 14), pink)
    pen.stroke(curve((38, 94), (42, 106), (56, 108), (64, 100)), INK, 6)
    pen.stroke(curve((64, 100), (72, 92), (86, 94), (90, 106)), pink, 6)


def _merciless(pen: Pen) -> None:
    for side in (-1, 1):
        cut_out(pen, [(64 + 16 * side, 34), (64 + 50 * side, 5), (64 + 44 * side, 46)], *_STEEL)
    _head(pen, box(18, 26, 110, 110, 16), _RED.light, _RED.deep, 64)
    for side in (-1, 1):
        eye: Path = [(64 + side * x, y) for x, y in ((34, 46), (8, 58), (12, 68), (34, 66))]
        cut_out(pen, eye, _YELLOW.light, _YELLOW.light, edge=4)
    pen.fill(box(22, 78, 106, 104, 4), INK)
    teeth = [(12 + 13 * n, 80 + 18 * (n % 2)) for n in range(9)]
    cut_out(pen, [*teeth, *box(12, 80, 116, 124, 14)[50:]], *_STEEL)


def _champion(pen: Pen) -> None:
    _head(
        pen,
        rounded([(14, 36), (114, 36), (114, 100), (92, 124), (36, 124), (14, 100)], 8),
        "#7b84b8",
        "#343a63",
    )
    cut_out(pen, [(30, 40), (24, 10), (46, 24), (64, 4), (82, 24), (104, 10), (98, 40)], *GOLD)
    pen.fill(box(22, 56, 106, 84, 13), INK)
    for side in (-1, 1):
        pen.stroke([(64 + 30 * side, 68), (64 + 11 * side, 72)], _GLOW, 9)
    for place, suit in enumerate(SUITS.values()):
        cut_out(pen, box(38 + 14 * place, 96, 48 + 14 * place, 112, 3), suit.light, suit.light, edge=3)


_RUNGS = (_gentle, _attacker, _hoarder, _bluffer, _catcher, _two_faced, _merciless, _champion)
DRAWINGS: dict[str, Drawing] = {f"robot{rung}": drawing for rung, drawing in enumerate(_RUNGS, 1)}
