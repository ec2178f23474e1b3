"""Moving cards from the piles to a seat. All drawing goes through `give`."""

from collections.abc import Container

from msgspec.structs import replace

from bot.engine.cards import Card, Cards, Shuffle
from bot.engine.events import Event
from bot.engine.hand import Hand


def with_cards(hand: Hand, seat: int, cards: Cards | None) -> tuple[Cards | None, ...]:
    """Every seat's cards, with this seat's replaced."""
    seats = list(hand.cards)
    seats[seat] = cards
    return tuple(seats)


def give(hand: Hand, why: Event, shuffle: Shuffle, events: list[Event], until: Container[Card] = ()) -> Hand:
    """The event's seat draws until one of `until` comes, and then the event's count.

    It stops when no card is left, or when it is knocked out. The caller moves the turn.
    """
    seat, deck = why.seat, hand.deck
    held = hand.cards[seat] or ()
    wanted = why.count + _draws_needed(hand.draw, until) if until else why.count
    if deck.knock_out:
        wanted = min(wanted, deck.knock_out - len(held))
    if wanted > len(hand.draw) and (len(hand.discard) > 1 or hand.aside):
        return give(_reshuffled(hand, seat, shuffle, events), why, shuffle, events, until)

    got = hand.draw[:wanted]
    faces = deck.ups(got)
    secret, shown = ((), faces) if why.kind == "roulette" else (faces, ())
    events.append(Event(why.kind, seat, why.card, why.colour, len(got), secret, None, None, shown))
    held += got
    hand = replace(hand, cards=with_cards(hand, seat, held), draw=hand.draw[wanted:])
    if hand.exposed == seat and got:
        hand = replace(hand, exposed=None)
    if deck.knock_out is None or len(held) < deck.knock_out:
        return hand
    events.append(Event("knocked_out", seat, count=len(held)))
    knocked_out = tuple(sorted((*hand.knocked_out, seat)))
    return replace(hand, cards=with_cards(hand, seat, None), aside=hand.aside + held, knocked_out=knocked_out)


def turned_over(hand: Hand, seat: int, events: list[Event]) -> Hand:
    """The other side up. The card uncovered sets the colour, and does nothing else."""
    side = "dark" if hand.side == "light" else "light"
    hand = replace(hand, side=side, draw=hand.draw[::-1], discard=hand.discard[::-1])
    colour = hand.deck.face(hand.top).colour
    events.append(Event("flip", seat, hand.deck.up(hand.top), colour))
    return replace(hand, colour=colour)


def _draws_needed(pile: Cards, until: Container[Card]) -> int:
    """How many cards it takes to get one of them; more than the pile has, if none is in it."""
    return next((count for count, card in enumerate(pile, 1) if card in until), len(pile) + 1)


def _reshuffled(hand: Hand, seat: int, shuffle: Shuffle, events: list[Event]) -> Hand:
    pile = [*hand.discard[:-1], *hand.aside]
    shuffle(pile)
    events.append(Event("reshuffle", seat, count=len(pile)))
    return replace(hand, draw=hand.draw + tuple(pile), discard=hand.discard[-1:], aside=())
