"""Cards and colours are strings, as they are stored and written. A `Deck` says what they mean."""

from bot.engine.decks import STANDARD
from bot.engine.decks.deck import Card as Card
from bot.engine.decks.deck import Cards as Cards
from bot.engine.decks.deck import Colour as Colour
from bot.engine.decks.deck import Shuffle as Shuffle

# The standard deck alone, for the tests that do not yet ask which deck is in play.
COLOURS, DECK, in_order = STANDARD.colours, STANDARD.cards, STANDARD.in_order
