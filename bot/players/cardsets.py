"""The standard deck as the network knows it.

A set of cards is an integer with one bit for each of the 108, so that counting them is one operation.
"""

from collections.abc import Iterable

from bot.engine.cards import Card
from bot.engine.decks import STANDARD

CardSet = int

COLOURS, FACES = STANDARD.colours, tuple(STANDARD.faces)
SKIP, REVERSE, DRAW_TWO = "S", "R", "D"
WILD, WILD_FOUR = "W", "W4"
COLOUR = {card: face.colour for card, face in STANDARD.faces.items()}
SYMBOL = {card: face.symbol for card, face in STANDARD.faces.items()}

EVERY: CardSet = (1 << len(STANDARD.cards)) - 1
FACE = {face: sum(1 << bit for bit, card in enumerate(STANDARD.cards) if card == face) for face in FACES}


def every_copy(faces: Iterable[Card]) -> CardSet:
    return sum(FACE[face] for face in set(faces))


def exactly(cards: Iterable[Card], besides: CardSet = 0) -> CardSet:
    """`besides`, and one more copy for each of the cards."""
    for card in cards:
        free = FACE[card] & ~besides
        besides |= free & -free
    return besides


# A suit is a colour's place in COLOURS; the wilds are a fifth.
WILD_SUIT = len(COLOURS)
SUIT_OF = {face: (*COLOURS, None).index(COLOUR[face]) for face in FACES}
SUITS = [every_copy(face for face in FACES if SUIT_OF[face] == suit) for suit in range(WILD_SUIT + 1)]
WILD_CARDS = SUITS[WILD_SUIT]

WITH_SYMBOL = {
    symbol: every_copy(face for face in FACES if SYMBOL[face] == symbol) if symbol else 0
    for symbol in SYMBOL.values()
}
SAME_SYMBOL = {face: WITH_SYMBOL[SYMBOL[face]] for face in FACES}
ACTIONS = WITH_SYMBOL[SKIP] | WITH_SYMBOL[REVERSE] | WITH_SYMBOL[DRAW_TWO]
FITS = {(top, colour): every_copy(fit) for top in FACES for colour, fit in STANDARD.playable[top].items()}
