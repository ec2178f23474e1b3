"""Computer players: a seat's view in, its legal moves out, ranked."""

from bot.players.levels import LEVELS, Level, calls_uno, catch_delay, choose, jump_in, plays_as, rank
from bot.players.ranking import Ranked

__all__ = ["LEVELS", "Level", "Ranked", "calls_uno", "catch_delay", "choose", "jump_in", "plays_as", "rank"]
