"""One value for each deck. Reach the one in play through `rules.cards`, `hand.deck` or `view.deck`."""

from collections.abc import Mapping
from typing import Literal

from bot.engine.decks import flip
from bot.engine.decks.deck import Deck, Effect, Face
from bot.engine.decks.no_mercy import NO_MERCY
from bot.engine.decks.standard import STANDARD

DeckName = Literal["standard", "flip", "no_mercy"]
Side = Literal["light", "dark"]

DECKS: Mapping[DeckName, Mapping[Side, Deck]] = {
    "standard": {"light": STANDARD},
    "flip": {"light": flip.LIGHT, "dark": flip.DARK},
    "no_mercy": {"light": NO_MERCY},
}

__all__ = ["DECKS", "STANDARD", "Deck", "DeckName", "Effect", "Face", "Side"]
