"""Flip: 112 cards with a light and a dark face, written light face first, as in R1/P3."""

from collections.abc import Mapping

from bot.engine.cards import Card, Colour
from bot.engine.decks.deck import Deck, Face, in_each, numbers

_LIGHT_COLOURS, _DARK_COLOURS = ("R", "Y", "G", "B"), ("P", "T", "O", "V")
_WILD = Face(None, None, 40, "wild")
_LIGHT = {
    **in_each(
        _LIGHT_COLOURS,
        *numbers("123456789"),
        ("S", 20, "skip", 0),
        ("R", 20, "reverse", 0),
        ("D1", 10, "draw", 1),
        ("F", 20, "flip", 0),
    ),
    "W": _WILD,
    "W2": Face(None, None, 50, "draw", draws=2, bluffable=True),
}
_DARK = {
    **in_each(
        _DARK_COLOURS,
        *numbers("123456789"),
        ("E", 30, "skip_everyone", 0),
        ("R", 20, "reverse", 0),
        ("D5", 20, "draw", 5),
        ("F", 20, "flip", 0),
    ),
    "W": _WILD,
    "WC": Face(None, None, 60, "draw_colour", bluffable=True),
}

# Paired as in the printed deck.
_PRINTED = """
R1/P3 R1/V2 R2/OR R2/VD5 R3/P7 R3/WC R4/OF R4/VD5 R5/P2 R5/T5 R6/O9 R6/PE R7/O1 R7/V5 R8/VR R8/T7 R9/V5 R9/TR
RD1/P3 RD1/P4 RS/OD5 RS/W RR/V3 RR/T7 RF/P8 RF/V3
Y1/PE Y1/W Y2/T1 Y2/T8 Y3/PD5 Y3/V1 Y4/PD5 Y4/VF Y5/V9 Y5/T8 Y6/OE Y6/WC Y7/O2 Y7/V6 Y8/O2 Y8/P1 Y9/V4 Y9/T5
YD1/P1 YD1/V8 YS/O3 YS/TF YR/TF YR/W YF/O8 YF/P4
G1/O5 G1/OF G2/TD5 G2/TE G3/PF G3/V2 G4/P8 G4/T9 G5/O7 G5/T4 G6/P5 G6/WC G7/O6 G7/T2 G8/PR G8/T9 G9/OD5 G9/PR
GD1/O6 GD1/T6 GS/O9 GS/V4 GR/O1 GR/P7 GF/T3 GF/WC
B1/VE B1/VE B2/O8 B2/P6 B3/V8 B3/T2 B4/V1 B4/TD5 B5/OR B5/P9 B6/VR B6/TE B7/O3 B7/OE B8/T4 B8/TR B9/O5 B9/VF
BD1/P6 BD1/T6 BS/P9 BS/T1 BR/O4 BR/W BF/V6 BF/V7
W/P5 W/PF W/V7 W/T3 W2/O4 W2/O7 W2/P2 W2/V9
"""
_CARDS = tuple(_PRINTED.split())


def _side(colours: tuple[Colour, ...], up: Mapping[Card, Face], down: Mapping[Card, Face]) -> Deck:
    sides = {}
    for card in _CARDS:
        light, dark = card.split("/")
        sides[card] = (light, dark) if up is _LIGHT else (dark, light)
    return Deck(colours, up, _CARDS, down, sides, ignores=("play_on",), credit_cap=250, judges_by_colour=True)


LIGHT = _side(_LIGHT_COLOURS, _LIGHT, _DARK)
DARK = _side(_DARK_COLOURS, _DARK, _LIGHT)
