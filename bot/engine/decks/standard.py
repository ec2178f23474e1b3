"""The 108 cards: R5, YS (Skip), GR (Reverse), BD (Draw Two), W and W4."""

from bot.engine.decks.deck import Deck, Face, in_each, numbers

_COLOURS = ("R", "Y", "G", "B")
_FACES = {
    **in_each(
        _COLOURS, *numbers("0123456789"), ("S", 20, "skip", 0), ("R", 20, "reverse", 0), ("D", 20, "draw", 2)
    ),
    "W": Face(None, None, 50, "wild"),
    "W4": Face(None, None, 50, "draw", draws=4, bluffable=True),
}


def _copies(face: Face) -> int:
    return 4 if face.wild else 1 if face.symbol == "0" else 2


STANDARD = Deck(_COLOURS, _FACES, tuple(card for card, face in _FACES.items() for _ in range(_copies(face))))
