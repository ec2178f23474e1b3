"""Every picture that is kept as an application emoji, and the name of that emoji."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.art import flip, moments, no_mercy, robots, standard
from bot.art.layout import Drawing, as_png
from bot.art.suits import SUITS
from bot.engine.decks import DECKS, DeckName, Side

# An emoji's name ends in its edition. Add one (they are hexadecimal) when you change how a picture of that
# group looks: bots then upload the group again, and delete the old one. A new picture needs no new edition.
EDITIONS = {
    "standard": "71a892",
    "flip": "13b00e",
    "no_mercy": "f6ddca",
    "moments": "000001",
    "robots": "000001",
}


class Picture(NamedTuple):
    """An emoji's name, and how to draw it."""

    emoji: str
    drawing: Drawing

    def png(self) -> bytes:
        """128×128, with a transparent background."""
        return as_png(self.drawing)


def _pictures(name: DeckName, side: Side, prefix: str, own: Mapping[str, Drawing]) -> dict[str, Picture]:
    def picture(face: str) -> Picture:
        if face in own:
            return Picture(f"{prefix}{face}_{EDITIONS[name]}", own[face])
        return Picture(f"{face}_{EDITIONS['standard']}", standard.DRAWINGS[face])

    deck = DECKS[name][side]
    named = (f"{code}_{colour}" for code, face in deck.faces.items() if face.wild for colour in deck.colours)
    back = () if deck.two_sided else ("back",)
    return {face: picture(face) for face in (*deck.faces, *named, *back, *deck.colours)}


# By deck and side, and then by a face (R5), a wild with its colour named (W_R), "back" or a colour (R).
PICTURES: Mapping[DeckName, Mapping[Side, Mapping[str, Picture]]] = {
    "standard": {"light": _pictures("standard", "light", "", standard.DRAWINGS)},
    "flip": {
        "light": _pictures("flip", "light", "light_", flip.LIGHT_DRAWINGS),
        "dark": _pictures("flip", "dark", "dark_", flip.DARK_DRAWINGS),
    },
    "no_mercy": {"light": _pictures("no_mercy", "light", "mercy_", no_mercy.DRAWINGS)},
}
COLOURS = {letter: int(suit.base[1:], 16) for letter, suit in (SUITS | flip.DARK_SUITS).items()}
# The pictures that are no cards: "cards" for the panel, one for each kind of moment, and "robot1" to 8.
ILLUSTRATIONS = {
    name: Picture(f"{name}_{EDITIONS[group]}", drawing)
    for group, drawings in (("moments", moments.DRAWINGS), ("robots", robots.DRAWINGS))
    for name, drawing in drawings.items()
}
# Each picture once, by its emoji's name. What a first game shows comes first, as uploads can be slow.
_GROUPS = (
    PICTURES["standard"]["light"],
    ILLUSTRATIONS,
    *(side for sides in PICTURES.values() for side in sides.values()),
)
EMOJIS = {each.emoji: each for group in _GROUPS for each in group.values()}
