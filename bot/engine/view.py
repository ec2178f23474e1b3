"""What a seat, or the public, may see of a hand. Screens and computers get a view, and never the hand.

A view holds faces, and never the two sides of a card.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import Card, Cards, Colour
from bot.engine.decks import DECKS, Deck, Side
from bot.engine.events import BLUFFS, Event
from bot.engine.hand import Hand
from bot.engine.legal import judge_four, legal_moves, may_call, only_draws
from bot.engine.moves import Move
from bot.engine.rules import Rules


class View(Struct, frozen=True, gc=False):
    """What one seat, or the public, knows of a hand. Fields named as in `Hand` mean the same."""

    rules: Rules
    scores: tuple[int, ...]  # totals before this hand
    counts: tuple[int | None, ...]  # None for a seat that left, was knocked out or is in `out`
    discard: Cards  # of two-sided cards, only the top one: a Flip uncovers faces that nobody has seen
    draw_size: int
    colour: Colour | None
    turn: int
    direction: int
    owed: int
    deciding: bool  # the seat on turn has drawn a playable card
    challengeable: int | None  # the seat whose wild is open to challenge
    called: bool
    exposed: int | None
    winner: int | None
    history: tuple[Event, ...]
    laid_down: tuple[Cards | None, ...]  # every seat's cards, once the hand is over
    side: Side
    until_colour: bool
    flipped: bool
    knocked_out: tuple[int, ...]
    in_run: bool  # under `multiples`: the seat on turn may add a card of the same number, or pass
    out: tuple[int, ...]  # under `play_on`: the seats that have gone out, in order
    # The rest is empty in the public's view.
    seat: int | None = None
    cards: Cards = ()
    drawn: Card | None = None
    legal: tuple[Move, ...] = ()
    may_call: bool = False
    bluff: bool = False  # a bluffable wild played now could be challenged, and would be found out
    # Only with two-sided cards. The public sees the first.
    draw_back: Card | None = None  # the down face of the draw pile's first card
    backs: tuple[Cards, ...] = ()  # for each seat, its down faces; none for this seat's own

    @property
    def deck(self) -> Deck:
        return DECKS[self.rules.deck][self.side]

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def must_draw(self) -> bool:
        """Whether drawing is the seat's only move."""
        return only_draws(self.legal)

    def leaves_one(self, move: Move) -> bool:
        """Whether that play would leave the seat one card."""
        if move.card is None:
            return False
        going = self.deck.going_with(self.deck.face(move.card), self.cards)
        return len(self.cards) - max(1, len(going)) == 1

    def bluffs(self, move: Move) -> bool:
        return self.bluff and move.card in self.deck.bluffable


def view(hand: Hand, seat: int | None = None, history: Iterable[Event] = ()) -> View:
    """What the seat may see, or the public if there is none. `history` loses other seats' secrets."""
    deck = hand.deck
    cards: Cards = ()
    legal: tuple[Move, ...] = ()
    bluff = False
    if seat is not None:
        cards = tuple(sorted(hand.cards[seat] or (), key=deck.place))
        legal = tuple(legal_moves(hand, seat, deck))
        if hand.rules.wild_four != "free" and not deck.bluffable.isdisjoint(cards):
            bluff = _would_bluff(hand, cards, legal)
    counts = []
    for held in hand.cards:
        counts.append(None if held is None else len(held))
    # Built at once and by position, as this runs for every seat after every move.
    seen = View(
        hand.rules,
        hand.scores,
        tuple(counts),
        hand.discard,
        len(hand.draw),
        hand.colour,
        hand.turn,
        hand.direction,
        hand.owed,
        hand.drawn is not None,
        hand.four.seat if hand.four else None,
        hand.called,
        hand.exposed,
        hand.winner,
        _as_seen_by(seat, history) if history else (),
        () if hand.winner is None else _laid_down(hand),
        hand.side,
        hand.until_colour,
        hand.flipped,
        hand.knocked_out,
        hand.in_run,
        hand.out,
        seat,
        cards,
        hand.drawn if seat == hand.turn else None,
        legal,
        seat is not None and may_call(hand, seat),
        bluff,
    )
    return _one_side_of(hand, seen) if deck.sides else seen


def _one_side_of(hand: Hand, seen: View) -> View:
    """The view with each two-sided card cut down to the face that the viewer can see."""
    deck, history = hand.deck, seen.history
    # What a seat saw before the last flip may now be the down faces of its own cards.
    flip = max((place for place, event in enumerate(history) if event.kind == "flip"), default=0)
    backs = (deck.downs(held) if held and seat != seen.seat else () for seat, held in enumerate(hand.cards))
    return replace(
        seen,
        discard=deck.ups(hand.discard[-1:]),
        history=_as_seen_by(None, history[:flip]) + history[flip:],
        cards=deck.ups(seen.cards),
        drawn=seen.drawn and deck.up(seen.drawn),
        draw_back=deck.downs(hand.draw[:1])[0] if hand.draw else None,
        backs=tuple(backs) if seen.seat in hand.seats else (),
    )


def _laid_down(hand: Hand) -> tuple[Cards | None, ...]:
    return tuple(held and hand.deck.ups(hand.deck.in_order(held)) for held in hand.cards)


def _as_seen_by(seat: int | None, history: Iterable[Event]) -> tuple[Event, ...]:
    return tuple([replace(e, secret=()) if e.secret and e.seat != seat else e for e in history])


def _would_bluff(hand: Hand, held: Cards, legal: tuple[Move, ...]) -> bool:
    if hand.owed or hand.colour is None or judge_four(hand, held) not in BLUFFS:
        return False
    return any(move.card in hand.deck.bluffable for move in legal)
