"""A seat's legal moves in a player's order of preference."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.engine.moves import Move
from bot.engine.view import View


class Ranked(NamedTuple):
    move: Move
    preference: float  # no chance of winning: it compares only with the others of one ranking


def ranked(view: View, scores: Mapping[Move, float], choice: Move) -> list[Ranked]:
    """The choice leads even where chance made it. Moves that were not worth a score come last."""
    best, unscored = max(scores.values(), default=0), min(scores.values(), default=0) - 1
    others = [Ranked(move, scores.get(move, unscored)) for move in view.legal if move != choice]
    return [Ranked(choice, best), *sorted(others, key=lambda each: -each.preference)]
