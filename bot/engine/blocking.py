"""A hand that cannot go on, because no card is left to draw and nobody plays one."""

from collections.abc import Sequence

from bot.engine.events import BLUFFS, Event
from bot.engine.hand import Hand


def blocked(hand: Hand, events: Sequence[Event]) -> bool:
    """Whether every seat in the hand, one after another, has ended a turn with no card played or drawn."""
    waiting = set(hand.seats)
    for event in reversed(events):
        # An event with a count moved cards.
        if event.count or event.kind in ("play", "jump", "win"):
            return False
        if event.kind in ("draw", "take", "roulette") or (
            event.kind == "challenge" and event.verdict not in BLUFFS
        ):
            waiting.discard(event.seat)
        if not waiting:
            return True
    return False
