"""The three levels and the ladder's styles: how each ranks its moves, and how alert it is."""

from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from bot.engine.moves import Move
from bot.engine.view import View
from bot.players import characters, easy, hard, normal
from bot.players.ranking import Ranked
from bot.players.seating import partner

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")
Style = Literal[Level, "gentle", "hasty", "hoarder", "bluffer", "watchful", "flipper", "crusher"]


class Habits(NamedTuple):
    """How one style picks its moves, and how often and how soon it reacts."""

    rank: Callable[[View, Random], list[Ranked]]
    calls: float  # the chance of remembering UNO
    notices: float  # the chance of seeing a catch or a jump-in
    catch_seconds: tuple[float, float]
    jump_seconds: tuple[float, float]


_EASY = Habits(easy.rank, 0.75, 0.35, (3.0, 3.8), (2.0, 3.5))
_NORMAL = Habits(normal.rank, 0.97, 0.7, (2.6, 3.6), (1.5, 3.0))
_HARD = Habits(hard.rank, 1.0, 0.95, (2.2, 3.0), (1.0, 2.2))
_HABITS: dict[Style, Habits] = {
    "easy": _EASY,
    "normal": _NORMAL,
    "hard": _HARD,
    "gentle": _EASY._replace(rank=characters.gentle, calls=0.5, notices=0),
    "hasty": _EASY._replace(rank=characters.hasty),
    "hoarder": _EASY._replace(rank=characters.hoarder),
    "bluffer": _NORMAL._replace(rank=characters.bluffer),
    "watchful": _HARD._replace(rank=normal.rank, notices=1),
    "flipper": _NORMAL._replace(rank=characters.flipper),
    "crusher": _NORMAL._replace(rank=characters.crusher),
}


def rank(style: Style, view: View, rng: Random) -> list[Ranked]:
    """Each of `view.legal`, the style's choice first. The view carries the whole hand's history."""
    if len(view.legal) < 2:
        return [Ranked(move, 0) for move in view.legal]
    return _HABITS[style].rank(view, rng)


def choose(style: Style, view: View, rng: Random) -> Move:
    """The first of `rank`. The seat must have a legal move."""
    return rank(style, view, rng)[0].move


def calls_uno(style: Style, rng: Random) -> bool:
    """Whether the seat remembers to call before its next-to-last card."""
    return rng.random() < _HABITS[style].calls


def catch_delay(style: Style, view: View, rng: Random) -> float | None:
    """The seconds after an exposure at which the seat catches, or None if it lets it go."""
    habits = _HABITS[style]
    if view.exposed in (None, view.seat, partner(view)) or rng.random() >= habits.notices:
        return None
    return rng.uniform(*habits.catch_seconds)


def jump_in(style: Style, view: View, rng: Random) -> tuple[float, Move] | None:
    """The seconds after which the seat plays out of turn, and the move, or None if it stays out."""
    habits = _HABITS[style]
    if not view.legal or rng.random() >= habits.notices:
        return None
    if style != "easy" and not normal.worth_jumping(view):
        return None
    return rng.uniform(*habits.jump_seconds), choose(style, view, rng)
