"""One value for each deck. Reach the one in play through `rules.cards`, `hand.deck` or `view.deck`."""

from bot.engine.decks.deck import Deck, Effect, Face
from bot.engine.decks.standard import STANDARD

__all__ = ["STANDARD", "Deck", "Effect", "Face"]
