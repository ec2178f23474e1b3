"""The three levels: how each ranks its moves, and how alert it is."""

from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from bot.engine.moves import Move
from bot.engine.view import View
from bot.players import easy, hard, normal
from bot.players.ranking import Ranked
from bot.players.seating import partner

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")


class Habits(NamedTuple):
    """How one level picks its moves, and how often and how soon it reacts."""

    rank: Callable[[View, Random], list[Ranked]]
    calls: float  # the chance of remembering UNO
    notices: float  # the chance of seeing a catch or a jump-in
    catch_seconds: tuple[float, float]
    jump_seconds: tuple[float, float]


_HABITS: dict[Level, Habits] = {
    "easy": Habits(easy.rank, 0.75, 0.35, (3.0, 3.8), (2.0, 3.5)),
    "normal": Habits(normal.rank, 0.97, 0.7, (2.6, 3.6), (1.5, 3.0)),
    "hard": Habits(hard.rank, 1.0, 0.95, (2.2, 3.0), (1.0, 2.2)),
}


def rank(level: Level, view: View, rng: Random) -> list[Ranked]:
    """Each of `view.legal`, the level's choice first. The view carries the whole hand's history."""
    if len(view.legal) < 2:
        return [Ranked(move, 0) for move in view.legal]
    return _HABITS[level].rank(view, rng)


def choose(level: Level, view: View, rng: Random) -> Move:
    """The first of `rank`. The seat must have a legal move."""
    return rank(level, view, rng)[0].move


def calls_uno(level: Level, rng: Random) -> bool:
    """Whether the seat remembers to call before its next-to-last card."""
    return rng.random() < _HABITS[level].calls


def catch_delay(level: Level, view: View, rng: Random) -> float | None:
    """The seconds after an exposure at which the seat catches, or None if it lets it go."""
    habits = _HABITS[level]
    if view.exposed in (None, view.seat, partner(view)) or rng.random() >= habits.notices:
        return None
    return rng.uniform(*habits.catch_seconds)


def jump_in(level: Level, view: View, rng: Random) -> tuple[float, Move] | None:
    """The seconds after which the seat plays out of turn, and the move, or None if it stays out."""
    habits = _HABITS[level]
    if not view.legal or rng.random() >= habits.notices:
        return None
    if level != "easy" and not normal.worth_jumping(view):
        return None
    return rng.uniform(*habits.jump_seconds), choose(level, view, rng)
