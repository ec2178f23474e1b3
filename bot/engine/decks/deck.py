"""What a deck is: its cards, what each face means, and the few rules that are its own."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec import Struct

Card = str
Colour = str
Cards = tuple[Card, ...]
Shuffle = Callable[[list[Card]], None]

# Each is one function of bot.engine.effects.
Effect = Literal["number", "wild", "skip", "reverse", "draw"]


class Face(Struct, frozen=True, gc=False):
    colour: Colour | None  # None for a wild
    symbol: str | None  # None for a wild, which matches no coloured card
    points: int
    effect: Effect
    draws: int = 0  # what the next player owes
    bluffable: bool = False  # it may be challenged

    @property
    def wild(self) -> bool:
        return self.colour is None


def numbers(digits: str) -> list[tuple[str, int, Effect, int]]:
    return [(digit, int(digit), "number", 0) for digit in digits]


def in_each(colours: Iterable[Colour], *kinds: tuple[str, int, Effect, int]) -> dict[Card, Face]:
    """A face in each colour for each kind: its symbol, points, effect and the cards owed for it."""
    return {colour + kind[0]: Face(colour, *kind) for colour in colours for kind in kinds}


@dataclass(frozen=True, eq=False, repr=False)
class Deck:
    colours: tuple[Colour, ...]
    faces: Mapping[Card, Face]  # in the order in which a hand is shown
    cards: Cards  # every copy

    def face(self, card: Card) -> Face:
        return self.faces[card]

    def points(self, cards: Iterable[Card]) -> int:
        return sum(self.faces[card].points for card in cards)

    def in_order(self, cards: Iterable[Card]) -> Cards:
        """By colour, then face, with the wilds last."""
        return tuple(sorted(cards, key=self._place))

    def those(self, wanted: Callable[[Face], object]) -> frozenset[Card]:
        return frozenset(card for card, face in self.faces.items() if wanted(face))

    @cached_property
    def copies(self) -> Mapping[Card, int]:
        return Counter(self.cards)

    @cached_property
    def wilds(self) -> frozenset[Card]:
        return self.those(lambda face: face.wild)

    @cached_property
    def bluffable(self) -> frozenset[Card]:
        return self.those(lambda face: face.bluffable)

    @cached_property
    def playable(self) -> Mapping[Card, Mapping[Colour, frozenset[Card]]]:
        """`playable[top][colour]` is every card that may follow."""

        def following(top: Face, colour: Colour) -> frozenset[Card]:
            return self.those(lambda face: face.colour in (None, colour) or face.symbol == top.symbol)

        return {
            card: {colour: following(top, colour) for colour in self.colours if top.colour in (None, colour)}
            for card, top in self.faces.items()
        }

    @cached_property
    def _place(self) -> Callable[[Card], int]:
        return {card: place for place, card in enumerate(self.faces)}.__getitem__
