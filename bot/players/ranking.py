"""A seat's legal moves in a player's order of preference."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.engine.moves import Move
from bot.engine.view import View


class Ranked(NamedTuple):
    """One legal move, and how much the player likes it."""

    move: Move
    preference: float  # not a chance of winning: compare it only within one ranking


def ranked(view: View, scores: Mapping[Move, float], choice: Move) -> list[Ranked]:
    """All the legal moves: `choice` first, even if chance picked it, then by score, then those with none."""
    best, unscored = max(scores.values(), default=0), min(scores.values(), default=0) - 1
    others = [Ranked(move, scores.get(move, unscored)) for move in view.legal if move != choice]
    return [Ranked(choice, best), *sorted(others, key=lambda each: -each.preference)]
