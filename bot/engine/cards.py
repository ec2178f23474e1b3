"""Cards and colours are strings, as they are stored and written. A `Deck` says what they mean."""

from bot.engine.decks import STANDARD
from bot.engine.decks.deck import Card as Card
from bot.engine.decks.deck import Cards as Cards
from bot.engine.decks.deck import Colour as Colour
from bot.engine.decks.deck import Shuffle as Shuffle

# The standard deck alone, for code that does not yet ask which deck is in play.
COLOURS, DECK, FACES, WILDS = STANDARD.colours, STANDARD.cards, tuple(STANDARD.faces), STANDARD.wilds
WILD, WILD_FOUR = "W", "W4"
COLOUR = {card: face.colour for card, face in STANDARD.faces.items()}
POINTS = {card: face.points for card, face in STANDARD.faces.items()}
points, in_order = STANDARD.points, STANDARD.in_order
