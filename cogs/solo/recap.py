"""A finished solo hand, played through again for its final cards and the person's turns."""

from typing import NamedTuple

from bot.engine.cards import Cards
from bot.engine.events import Event
from bot.engine.position import read_position, set_up
from bot.engine.replay import stepped
from bot.engine.view import View, view
from bot.tables.solo import SEAT


class Turn(NamedTuple):
    """What the person did in one go. A challenge, or naming the first colour, is not `counted` as a turn."""

    before: View
    events: tuple[Event, ...]  # their own
    left: int  # cards
    counted: bool


class Recap(NamedTuple):
    """The course of a hand. It has only what the person could see."""

    dealt: Cards
    turns: list[Turn]
    end: View


def recap(line: str) -> Recap:
    """`line` is in the notation of `uno-bot replay`. The counted turns are those of `solo.turns`."""
    position = read_position(line)
    hand, _, steps = stepped(position)
    dealt, drew = view(set_up(position), SEAT).cards, False
    turns: list[Turn] = []
    for _, last, move, hand, events in steps:
        counted = move.kind in ("play", "draw", "pass")
        if move.seat == SEAT and (counted or move.kind in ("challenge", "colour")):
            before, own = view(last), tuple(event for event in events if event.seat == SEAT)
            if drew and counted:
                begun = turns.pop()
                before, own = begun.before, begun.events + own
            turns.append(Turn(before, own, len(hand.held(SEAT)), counted))
        if counted:
            drew = move.seat == SEAT and move.kind == "draw"
    return Recap(dealt, turns, view(hand))
