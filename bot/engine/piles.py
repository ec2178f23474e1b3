"""Moving cards from the piles to a seat. All drawing goes through `give`."""

from collections.abc import Container

from msgspec.structs import replace

from bot.engine.cards import Card, Cards, Shuffle
from bot.engine.events import Event
from bot.engine.hand import Hand


def with_cards(hand: Hand, seat: int, cards: Cards | None) -> tuple[Cards | None, ...]:
    seats = list(hand.cards)
    seats[seat] = cards
    return tuple(seats)


def give(hand: Hand, why: Event, shuffle: Shuffle, events: list[Event], until: Container[Card] = ()) -> Hand:
    """The event's seat draws until one of `until` comes, then the event's count, or as many as there are."""
    seat, draw, discard = why.seat, hand.draw, hand.discard
    wanted = why.count + (_reach(draw, until) if until else 0)
    if wanted > len(draw) and len(discard) > 1:
        pile = list(discard[:-1])
        shuffle(pile)
        events.append(Event("reshuffle", seat, count=len(pile)))
        draw, discard = draw + tuple(pile), discard[-1:]
        wanted = why.count + (_reach(draw, until) if until else 0)
    got = draw[:wanted]
    events.append(Event(why.kind, seat, why.card, why.colour, len(got), got))
    cards = with_cards(hand, seat, hand.held(seat) + got)
    exposed = None if got and hand.exposed == seat else hand.exposed
    return replace(hand, cards=cards, draw=draw[wanted:], discard=discard, exposed=exposed)


def _reach(pile: Cards, until: Container[Card]) -> int:
    """How many cards it takes to get one of them; more than the pile has, if none is in it."""
    return next((count for count, card in enumerate(pile, 1) if card in until), len(pile) + 1)
