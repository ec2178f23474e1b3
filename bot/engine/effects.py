"""What each card does. It is on the discard pile already, and the turn is with the next seat."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.decks import Effect, Face
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.moves import Move


def _number(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    if not (hand.rules.seven_zero and face.symbol in ("0", "7") and hand.held(move.seat)):
        return hand
    cards = list(hand.cards)
    if move.target is not None:
        cards[move.seat], cards[move.target] = cards[move.target], cards[move.seat]
        events.append(Event("swap", move.seat, other=move.target))
    else:
        for seat in hand.seats:
            cards[hand.after(seat)] = hand.cards[seat]
        events.append(Event("rotate", move.seat, count=hand.direction))
    return replace(hand, cards=tuple(cards), exposed=None)


def _wild(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    return hand


def _skip(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    if not hand.held(move.seat):
        return hand
    events.append(Event("skipped", hand.turn))
    return replace(hand, turn=hand.after(hand.turn))


def _reverse(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    hand = replace(hand, direction=-hand.direction)
    hand = replace(hand, turn=hand.after(move.seat))
    return _skip(hand, move, face, events) if len(hand.seats) == 2 else hand


def _draw(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    return replace(hand, owed=hand.owed + face.draws)


EFFECTS: dict[Effect, Callable[[Hand, Move, Face, list[Event]], Hand]] = {
    "number": _number,
    "wild": _wild,
    "skip": _skip,
    "reverse": _reverse,
    "draw": _draw,
}
