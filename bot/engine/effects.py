"""What each card does. In `EFFECTS` it is on the discard pile already, and the turn is with the next seat."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.engine.decks import Effect, Face
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.moves import Move
from bot.engine.piles import turned_over, with_cards


def _number(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    if not (face.symbol in ("0", "7") and hand.rules.moves_hands and hand.held(move.seat)):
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
    goes_on = hand.held(move.seat) or (hand.rules.plays_for_places and len(hand.seats) > 2)
    if not goes_on:
        return hand
    events.append(Event("skipped", hand.turn))
    return replace(hand, turn=hand.after(hand.turn))


def _reverse(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    hand = replace(hand, direction=-hand.direction)
    hand = replace(hand, turn=hand.after(move.seat))
    only_two = hand.after(hand.turn) == move.seat
    return _skip(hand, move, face, events) if only_two else hand


def _draw(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    return replace(hand, owed=hand.owed + face.draws)


def _skip_everyone(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    return replace(hand, turn=move.seat)


def _flip(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    hand = turned_over(hand, move.seat, events)
    return replace(hand, turn=move.seat, flipped=True) if hand.colour is None else hand


def _draw_until(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    """A Wild Draw Colour has named the colour, and a Roulette leaves that to whoever draws."""
    return replace(hand, until_colour=True)


def _reverse_draw(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    hand = replace(hand, direction=-hand.direction, owed=hand.owed + face.draws)
    return replace(hand, turn=move.seat if len(hand.seats) == 2 else hand.after(move.seat))


def _discard_all(hand: Hand, move: Move, face: Face, events: list[Event]) -> Hand:
    held = hand.held(move.seat)
    going = hand.deck.going_with(face, held)
    if going:
        events.append(Event("discard_all", move.seat, count=len(going), shown=hand.deck.in_order(going)))
    cards = with_cards(hand, move.seat, tuple(card for card in held if card not in going))
    return replace(hand, cards=cards, discard=(*hand.discard[:-1], *hand.deck.in_order(going), hand.top))


EFFECTS: dict[Effect, Callable[[Hand, Move, Face, list[Event]], Hand]] = {
    "number": _number,
    "wild": _wild,
    "skip": _skip,
    "reverse": _reverse,
    "draw": _draw,
    "skip_everyone": _skip_everyone,
    "flip": _flip,
    "draw_colour": _draw_until,
    "reverse_draw": _reverse_draw,
    "discard_all": _discard_all,
    "roulette": _draw_until,
}


def lost_turns(hand: Hand, events: Iterable[Event]) -> set[int]:
    """The seats that one move's events cost a turn: by a Skip, a Skip Everyone or drawing what they owed."""
    lost = set()
    for event in events:
        if event.kind in ("skipped", "take"):
            lost.add(event.seat)
        elif (
            event.card
            and event.kind in ("play", "jump")
            and hand.deck.face(event.card).effect == "skip_everyone"
        ):
            lost |= set(hand.seats) - {event.seat}
    return lost
