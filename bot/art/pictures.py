"""Every picture that each deck needs, and the name of its emoji."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.art import flip, no_mercy, standard
from bot.art.edition import EDITIONS
from bot.art.layout import Drawing, as_png
from bot.art.suits import SUITS
from bot.engine.decks import DECKS, DeckName, Side


class Picture(NamedTuple):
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
# Each picture once, by its emoji's name. The standard deck's come first, as uploads can be slow.
EMOJIS = {
    each.emoji: each for sides in PICTURES.values() for side in sides.values() for each in side.values()
}
