"""The recent events of a hand, and how they changed the sizes and the owners of the hands."""

from collections.abc import Sequence
from typing import TypeVar

from bot.engine.events import Event
from bot.engine.view import View

# Bounds the work of a move. Few cards stay in a hand for longer.
REMEMBERED_EVENTS = 120
# The events at which a seat gets `count` cards.
GAINS = frozenset(("draw", "take", "penalty", "advice", "roulette"))

_Held = TypeVar("_Held")


def remembered(view: View) -> Sequence[Event]:
    return view.history[-REMEMBERED_EVENTS:]


def sizes_before(view: View, events: Sequence[Event]) -> dict[int, int]:
    """How many cards each seat held before these events, which are the view's last."""
    sizes = {seat: size for seat, size in enumerate(view.counts) if size is not None}
    for event in reversed(events):
        if event.kind in ("play", "jump"):
            sizes[event.seat] += 1
        elif event.kind == "discard_all":
            sizes[event.seat] += event.count
        elif event.kind in GAINS:
            sizes[event.seat] -= event.count
        elif event.kind in ("swap", "rotate"):
            sizes = after_swap(sizes, event, -event.count)
        elif event.kind in ("leave", "knocked_out"):
            sizes[event.seat] = event.count
        elif event.kind == "out":
            sizes[event.seat] = 0
    return sizes


def after_swap(held: dict[int, _Held], event: Event, direction: int) -> dict[int, _Held]:
    """Who has what once a 7 has swapped two hands, or a 0 has moved them all in that direction."""
    if event.other is not None:
        return held | {event.seat: held[event.other], event.other: held[event.seat]}
    seats = sorted(held)
    return {seats[(place + direction) % len(seats)]: held[seat] for place, seat in enumerate(seats)}
