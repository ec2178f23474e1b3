"""Computer players: a seat's view in, its legal moves out, ranked. Hints and reviews build on that."""

from bot.players.hints import Hint, hint
from bot.players.levels import LEVELS, Level, Style, calls_uno, catch_delay, choose, jump_in, rank
from bot.players.ranking import Ranked
from bot.players.reasons import Reason
from bot.players.reviews import Findings, Lesson, review

__all__ = [
    "LEVELS",
    "Findings",
    "Hint",
    "Lesson",
    "Level",
    "Ranked",
    "Reason",
    "Style",
    "calls_uno",
    "catch_delay",
    "choose",
    "hint",
    "jump_in",
    "rank",
    "review",
]
