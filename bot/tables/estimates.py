"""Roughly how long a match will take. The figures are from `benchmarks.lengths`."""

from bot.engine.rules import MIN_PLAYERS, Mode
from bot.tables.clocks import COMPUTER_PAUSE
from bot.tables.options import Options

TURN = 4.0  # seconds that a person is taken to need
_POINTS_LEFT = 33  # with each loser of a hand
# For 2, 4, 6 and 10 players who are all people, in minutes.
_PLAYERS = (2, 4, 6, 10)
_A_HAND = (2.2, 3.4, 4.3, 5.8)
_TO_500: dict[Mode, tuple[float, ...]] = {
    "classic": (30, 37, 30, 22),
    "pairs": (36, 36, 32, 20),
    "elimination": (31, 66, 80, 102),
}


def minutes(options: Options, people: int, computers: int) -> int:
    players = max(MIN_PLAYERS, people + computers)
    pace = 1 - computers / players * (1 - COMPUTER_PAUSE / TURN)
    a_hand, mode = _between(_A_HAND, players), options.rules.mode
    # A target that one hand is worth takes one hand, and 500 takes what was measured.
    worth = _POINTS_LEFT * (1 if mode == "elimination" else players - 1)
    beyond = (_between(_TO_500[mode], players) - a_hand) * max(0, options.goal - worth) / (500 - worth)
    return options.minutes or max(1, round(pace * (a_hand * max(1, options.hand_limit) + beyond)))


def _between(measured: tuple[float, ...], players: int) -> float:
    above = max(1, next(index for index, count in enumerate(_PLAYERS) if count >= players))
    share = (players - _PLAYERS[above - 1]) / (_PLAYERS[above] - _PLAYERS[above - 1])
    return measured[above - 1] + share * (measured[above] - measured[above - 1])
