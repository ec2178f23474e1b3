"""The whole state of one hand, secrets included."""

from collections import Counter

from msgspec import Struct

from bot.engine.cards import Card, Cards, Colour
from bot.engine.decks import DECKS, Deck, Side
from bot.engine.events import Verdict
from bot.engine.rules import Rules


class OpenFour(Struct, frozen=True, gc=False):
    """A wild that can still be challenged, with the faces as they were when it was played."""

    seat: int
    held: Cards
    top: Card
    colour: Colour
    verdict: Verdict


class Hand(Struct, frozen=True, omit_defaults=True, gc=False):
    """One hand at one moment. A move makes a new one."""

    rules: Rules
    scores: tuple[int, ...]  # totals before this hand
    cards: tuple[Cards | None, ...]  # None for a seat that left, was knocked out or is in `out`
    draw: Cards  # first drawn first
    discard: Cards  # top card last
    colour: Colour | None  # None while the seat on turn has it to name
    turn: int
    direction: int = 1
    owed: int = 0
    drawn: Card | None = None  # a playable card that the seat on turn has just drawn
    four: OpenFour | None = None
    called: bool = False  # the seat on turn has called UNO ahead of its play
    exposed: int | None = None
    winner: int | None = None
    forfeit: Cards = ()  # a copy of the last leaver's cards, when their leaving ended the hand
    side: Side = "light"
    knocked_out: tuple[int, ...] = ()  # ascending
    aside: Cards = ()  # their cards, until the next reshuffle
    until_colour: bool = False  # the seat on turn owes a draw until the colour, which it may have yet to name
    flipped: bool = False  # the seat on turn only names the colour for the wild that its Flip uncovered
    in_run: bool = False  # under `multiples`: the seat on turn may add a card of the same number, or pass
    out: tuple[int, ...] = ()  # under `play_on`: the seats that have gone out, in order

    @property
    def deck(self) -> Deck:
        """With the side that is up now."""
        return DECKS[self.rules.deck][self.side]

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def seats(self) -> list[int]:
        """The seats still in the hand."""
        return [seat for seat, cards in enumerate(self.cards) if cards is not None]

    def held(self, seat: int) -> Cards:
        return self.cards[seat] or ()

    def after(self, seat: int) -> int:
        """The next seat still in the hand, in the direction of play."""
        while True:
            seat = (seat + self.direction) % len(self.cards)
            if self.cards[seat] is not None:
                return seat

    def has_whole_deck(self) -> bool:
        held = (card for cards in self.cards for card in cards or ())
        return Counter((*held, *self.draw, *self.discard, *self.aside)) == self.deck.copies
