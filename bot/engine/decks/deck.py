"""What a deck is: its cards, what each face means, and the few rules that are its own."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct, field

from bot.engine.cards import Card, Cards, Colour

# Each is one function of bot.engine.effects.
Effect = Literal[
    "number",
    "wild",
    "skip",
    "reverse",
    "draw",
    "skip_everyone",
    "flip",
    "draw_colour",
    "reverse_draw",
    "discard_all",
    "roulette",
]


class Face(Struct, frozen=True, gc=False):
    """What one side of a card shows, is worth and does."""

    colour: Colour | None  # None for a wild
    symbol: str | None  # None for a wild, which matches no coloured card
    points: int
    effect: Effect
    draws: int = 0  # what the next player owes
    bluffable: bool = False  # it may be challenged

    @property
    def wild(self) -> bool:
        return self.colour is None

    @property
    def names_colour(self) -> bool:
        """Whether its player names a colour with it."""
        return self.colour is None and self.effect != "roulette"


def numbers(digits: str) -> list[tuple[str, int, Effect, int]]:
    """The number cards with these digits, as kinds for `in_each`."""
    return [(digit, int(digit), "number", 0) for digit in digits]


def in_each(colours: Iterable[Colour], *kinds: tuple[str, int, Effect, int]) -> dict[Card, Face]:
    """A face in each colour for each kind: its symbol, points, effect and the cards owed for it."""
    return {colour + kind[0]: Face(colour, *kind) for colour in colours for kind in kinds}


class Deck(Struct, frozen=True, eq=False, dict=True):
    """A deck with one side up. A two-sided deck is two of these, which share their `cards`.

    A card with one side is written as its face. Whatever takes a card also takes a face.
    """

    colours: tuple[Colour, ...]
    faces: Mapping[Card, Face]  # those that are up, in the order in which a hand is shown
    cards: Cards  # every copy
    down_faces: Mapping[Card, Face] = field(default_factory=dict)
    sides: Mapping[Card, tuple[Card, Card]] = field(default_factory=dict)  # each card's up and down face

    max_players: int = 10
    modes: tuple[str, ...] = ("classic", "pairs", "elimination")
    ignores: tuple[str, ...] = ()  # the fields of Rules that have no effect
    target: int = 500  # the one to suggest
    credit_cap: int | None = None  # the most that one hand adds to the standings

    knock_out: int | None = None  # a seat that holds this many cards is out of the hand
    knock_out_points: int = 0
    judges_by_colour: bool = False  # `traditional` means `official`
    starts_on_number: bool = False
    stacks_by_amount: bool = False  # any draw card of at least the top card's amount answers it
    moves_hands: bool = False  # as under `seven_zero`
    plays_drawn: bool = False  # a draw goes on until a playable card, which must be played
    last_card_draws: bool = True

    def face(self, card: Card) -> Face:
        """A card's up face, or the face of either side with that code."""
        return self._meanings[card]

    def up(self, card: Card) -> Card:
        return self.sides[card][0] if card in self.sides else card

    def ups(self, cards: Cards) -> Cards:
        return tuple(map(self.up, cards)) if self.sides else cards

    def downs(self, cards: Cards) -> Cards:
        """The down faces of two-sided cards, in an order that says nothing of their up faces."""
        return self.in_order([self.sides[card][1] for card in cards])

    def points(self, cards: Iterable[Card]) -> int:
        return sum(self._meanings[card].points for card in cards)

    def in_order(self, cards: Iterable[Card]) -> Cards:
        """By colour, then face, with the wilds last."""
        return tuple(sorted(cards, key=self.place))

    def those(self, wanted: Callable[[Face], object]) -> frozenset[Card]:
        """The up faces that pass the test, and the cards that show them."""
        return frozenset(card for card in (*self.faces, *self.sides) if wanted(self.face(card)))

    def going_with(self, face: Face, held: Cards) -> Cards:
        """The cards of `held` that are discarded along with this face."""
        if face.effect != "discard_all":
            return ()
        return tuple(card for card in held if self.face(card).colour == face.colour)

    @property
    def two_sided(self) -> bool:
        return bool(self.sides)

    @cached_property
    def effects(self) -> frozenset[Effect]:
        return frozenset(face.effect for face in self._meanings.values())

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
    def of_colour(self) -> Mapping[Colour, frozenset[Card]]:
        return {colour: self._with(colour, None) for colour in self.colours}

    @cached_property
    def of_same_number(self) -> Mapping[Card, frozenset[Card]]:
        """For each number card, every card of that number."""
        numbered = self.those(lambda face: face.effect == "number")
        return {
            card: frozenset(other for other in numbered if self.face(other).symbol == self.face(card).symbol)
            for card in numbered
        }

    @cached_property
    def playable(self) -> Mapping[Card, Mapping[Colour, frozenset[Card]]]:
        """`playable[top][colour]` is every card that may follow."""
        by_face = {
            code: {
                colour: self.wilds | self._with(colour, top.symbol)
                for colour in self.colours
                if top.colour in (None, colour)
            }
            for code, top in self.faces.items()
        }
        return by_face | {card: by_face[self.up(card)] for card in self.sides}

    def _with(self, colour: Colour, symbol: str | None) -> frozenset[Card]:
        return self.those(lambda face: face.colour == colour or (symbol and face.symbol == symbol))

    @cached_property
    def _meanings(self) -> Mapping[Card, Face]:
        return {**self.down_faces, **self.faces, **{card: self.faces[self.up(card)] for card in self.sides}}

    @cached_property
    def place(self) -> Callable[[Card], int]:
        """The key by which `in_order` sorts."""
        # A plain wild is on both sides, and comes after the colours of either.
        codes = sorted({**self.faces, **self.down_faces}, key=lambda code: self.face(code).wild)
        places = {code: place for place, code in enumerate(codes)}
        return (places | {card: places[self.up(card)] for card in self.sides}).__getitem__
