"""What a deck is: its cards, what each face means, and the few rules that are its own."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from msgspec import Struct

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


@dataclass(eq=False, repr=False, slots=True)
class Deck:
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

    # These follow from the above. Every move looks them up, so they are worked out once.
    copies: Mapping[Card, int] = field(init=False)
    effects: frozenset[Effect] = field(init=False)
    wilds: frozenset[Card] = field(init=False)
    naming_colour: frozenset[Card] = field(init=False)
    bluffable: frozenset[Card] = field(init=False)
    of_colour: Mapping[Colour, frozenset[Card]] = field(init=False)
    of_same_number: Mapping[Card, frozenset[Card]] = field(init=False)  # for each number card
    playable: Mapping[Card, Mapping[Colour, frozenset[Card]]] = field(init=False)  # by top card and colour
    place: Callable[[Card], int] = field(init=False)  # the key by which `in_order` sorts
    _meanings: Mapping[Card, Face] = field(init=False)

    def __post_init__(self) -> None:
        up = {**self.faces, **{card: self.faces[self.up(card)] for card in self.sides}}
        self._meanings = {**self.down_faces, **up}
        self.copies = Counter(self.cards)
        self.effects = frozenset(face.effect for face in self._meanings.values())
        self.wilds = self.those(lambda face: face.wild)
        self.naming_colour = self.those(lambda face: face.names_colour)
        self.bluffable = self.those(lambda face: face.bluffable)
        self.of_colour = _grouped(up, lambda face: face.colour)
        of_symbol = _grouped(up, lambda face: face.symbol)
        self.of_same_number = {
            card: of_symbol[face.symbol or ""] for card, face in up.items() if face.effect == "number"
        }
        self.playable = {
            card: {
                colour: _union(
                    self.wilds, self.of_colour[colour], of_symbol.get(top.symbol or "", self.wilds)
                )
                for colour in self.colours
                if top.colour in (None, colour)
            }
            for card, top in up.items()
        }
        self.place = self._places().__getitem__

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

    def _places(self) -> Mapping[Card, int]:
        # A plain wild is on both sides, and comes after the colours of either.
        codes = sorted({**self.faces, **self.down_faces}, key=lambda code: self.face(code).wild)
        places = {code: place for place, code in enumerate(codes)}
        return places | {card: places[self.up(card)] for card in self.sides}


def _grouped(faces: Mapping[Card, Face], by: Callable[[Face], str | None]) -> dict[str, frozenset[Card]]:
    """The cards of each colour, or of each symbol. Wilds have neither."""
    keys = dict.fromkeys(filter(None, map(by, faces.values())))
    return {key: frozenset(card for card, face in faces.items() if by(face) == key) for key in keys}


@cache
def _union(*sets: frozenset[Card]) -> frozenset[Card]:
    """One set for all the cards that show the same face."""
    return frozenset().union(*sets)
