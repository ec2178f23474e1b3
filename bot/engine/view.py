"""The one gate for secrets: what a seat, or the public, may see of a hand."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import Card, Cards, Colour
from bot.engine.decks import Deck
from bot.engine.events import BLUFFS, Event
from bot.engine.hand import Hand
from bot.engine.legal import judge_four, legal_moves, may_call
from bot.engine.moves import Move
from bot.engine.rules import Rules


class View(Struct, frozen=True, gc=False):
    rules: Rules
    scores: tuple[int, ...]  # totals before this hand
    counts: tuple[int | None, ...]  # None for a seat that left
    discard: Cards
    draw_size: int
    colour: Colour | None
    turn: int
    direction: int
    owed: int
    deciding: bool  # the seat on turn has drawn a playable card
    challengeable: int | None  # the seat whose +4 is open to challenge
    called: bool
    exposed: int | None
    winner: int | None
    history: tuple[Event, ...]
    laid_down: tuple[Cards | None, ...]  # every seat's cards, once the hand is over
    # The rest is empty in the public's view.
    seat: int | None = None
    cards: Cards = ()
    drawn: Card | None = None
    legal: tuple[Move, ...] = ()
    may_call: bool = False
    bluff: bool = False  # a +4 played now could be challenged, and would be found out

    @property
    def deck(self) -> Deck:
        return self.rules.cards

    @property
    def top(self) -> Card:
        return self.discard[-1]

    def bluffs(self, move: Move) -> bool:
        return self.bluff and move.card in self.deck.bluffable


def view(hand: Hand, seat: int | None = None, history: Iterable[Event] = ()) -> View:
    deck = hand.deck
    cards: Cards = ()
    legal: tuple[Move, ...] = ()
    bluff = False
    if seat is not None:
        cards, legal = deck.in_order(hand.cards[seat] or ()), tuple(legal_moves(hand, seat))
        bluff = not deck.bluffable.isdisjoint(cards) and _would_bluff(hand, cards, legal)
    counts = []
    for held in hand.cards:
        counts.append(None if held is None else len(held))
    # Built at once and by position, as this runs for every seat after every move.
    return View(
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
        ()
        if hand.winner is None
        else tuple(None if held is None else deck.in_order(held) for held in hand.cards),
        seat,
        cards,
        hand.drawn if seat == hand.turn else None,
        legal,
        seat is not None and may_call(hand, seat),
        bluff,
    )


def _as_seen_by(seat: int | None, history: Iterable[Event]) -> tuple[Event, ...]:
    return tuple([replace(e, secret=()) if e.secret and e.seat != seat else e for e in history])


def _would_bluff(hand: Hand, held: Cards, legal: tuple[Move, ...]) -> bool:
    if hand.owed or hand.colour is None or judge_four(hand, held) not in BLUFFS:
        return False
    return any(move.card in hand.deck.bluffable for move in legal)
