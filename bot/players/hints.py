"""The move that `hard` would make from a seat's view, and a reason for it."""

from random import Random
from typing import NamedTuple

from bot.engine.moves import Move
from bot.engine.view import View
from bot.players import normal
from bot.players.levels import rank
from bot.players.ranking import Ranked
from bot.players.reasons import Reason, reason_for


class Hint(NamedTuple):
    """The move to suggest to a player, and why."""

    move: Move | None  # None where it would let a chance to jump in go by
    reason: Reason


class _EvenOdds(Random):
    """Makes a player take the likelier side of whatever it leaves to chance."""

    def random(self) -> float:
        return 0.5


def likeliest(view: View) -> list[Ranked]:
    """The ranking of `hard`, with chance taken out."""
    return rank("hard", view, _EvenOdds(0))


def hint(view: View) -> Hint:
    """The hint for a seat, which must have a legal move."""
    if view.turn != view.seat and not normal.worth_jumping(view):
        return Hint(None, Reason("stays_out"))
    move, *rest = (each.move for each in likeliest(view))
    reason = reason_for(view, move, _rivals(move, rest))
    alone = move.card and all(other.card in (None, move.card) for other in rest)
    return Hint(move, Reason("only_card") if alone and reason.kind in ("sheds", "judgement") else reason)


def _rivals(move: Move, ranking: list[Move]) -> list[Move]:
    """The moves to compare it with: each other card at its best, and a draw only if there is none."""
    if move.card is None:
        return ranking
    rivals: list[Move] = []
    for other in ranking:
        if other.card and (other.card == move.card or all(other.card != each.card for each in rivals)):
            rivals.append(other)
    if all(other.card == move.card for other in rivals):
        rivals += [other for other in ranking if other.card is None]
    return rivals
