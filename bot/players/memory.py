"""Read the hand's history into a guess at each seat's cards. Nothing is kept between moves."""

from collections.abc import Sequence
from typing import TypeVar

from bot.engine.cards import Card, Colour
from bot.engine.events import Event
from bot.engine.view import View
from bot.players.guess import Guess

# Bounds the work of a move. Few cards stay in a hand for longer.
REMEMBERED_EVENTS = 120

_GAINS = frozenset(("draw", "take", "penalty", "advice"))
_Held = TypeVar("_Held")


def recall(view: View) -> dict[int, Guess]:
    """A guess for each seat still in the hand."""
    events = view.history[-REMEMBERED_EVENTS:]
    guesses = {seat: Guess(size) for seat, size in _sizes_before(view, events).items()}
    # A seat's own cards need a guess only where they may end up with someone else.
    ignored = None if view.rules.seven_zero else view.seat
    top: Card | None = None
    colour: Colour | None = None
    drew: int | None = None
    for event in events:
        kind, guess = event.kind, guesses[event.seat] if event.seat != ignored else None
        if kind in ("play", "jump") and event.card:
            if guess and kind == "play" and colour:
                guess.saw_play(event.card, event.colour, colour, drew == event.seat)
            elif guess:
                guess.saw_go(event.card)
            top, colour, drew = event.card, event.colour, None
        elif kind in _GAINS:
            if kind == "draw":
                top, colour, drew = event.card, event.colour, event.seat
            if guess:
                _gain(guess, event)
        elif kind == "pass":
            if guess and top and colour and drew == event.seat:
                guess.saw_keep(top, colour)
            drew = None
        elif kind == "turned" and event.card:
            top, colour = event.card, view.deck.face(event.card).colour
        elif kind == "colour":
            colour = event.colour
        elif kind == "challenge" and event.secret and event.other is not None:
            shown = guesses[event.other]
            if len(shown.suits) == len(event.secret):
                shown.saw_cards(event.secret)
        elif kind in ("swap", "rotate"):
            guesses = _moved(guesses, event, event.count)
        elif kind == "leave":
            del guesses[event.seat]
    return guesses


def _gain(guess: Guess, event: Event) -> None:
    if event.kind == "draw" and event.card and event.colour:
        guess.saw_draw(event.card, event.colour, event.count)
    else:
        guess.saw_take(event.count)
    if event.secret:
        guess.saw_cards(event.secret)


def _sizes_before(view: View, events: Sequence[Event]) -> dict[int, int]:
    sizes = {seat: size for seat, size in enumerate(view.counts) if size is not None}
    for event in reversed(events):
        if event.kind in ("play", "jump"):
            sizes[event.seat] += 1
        elif event.kind in _GAINS:
            sizes[event.seat] -= event.count
        elif event.kind in ("swap", "rotate"):
            sizes = _moved(sizes, event, -event.count)
        elif event.kind == "leave":
            sizes[event.seat] = event.count
    return sizes


def _moved(held: dict[int, _Held], event: Event, direction: int) -> dict[int, _Held]:
    if event.other is not None:
        return held | {event.seat: held[event.other], event.other: held[event.seat]}
    seats = sorted(held)
    return {seats[(place + direction) % len(seats)]: held[seat] for place, seat in enumerate(seats)}
