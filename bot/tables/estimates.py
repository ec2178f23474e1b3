"""Roughly how long a match will take. The figures are from `benchmarks.lengths`."""

from typing import NamedTuple

from bot.engine.decks import DeckName
from bot.engine.rules import MIN_PLAYERS, Mode, Rules
from bot.tables.clocks import COMPUTER_PAUSE
from bot.tables.options import Options

TURN = 4.0  # seconds that a person is taken to need
_PLAYERS = (2, 4, 6, 10)
# What one card more, or fewer, than the usual deal adds, as a share:
_TIME_PER_CARD = (0.085, 0.135, 0.15, 0.165)  # of a hand's time, for each of `_PLAYERS`
_POINTS_PER_CARD = 0.055  # of its points
_TURNS_PER_PLACE = 22  # that `play_on` adds for each player beyond two


class _Measured(NamedTuple):
    """Minutes, for each number of `_PLAYERS` that the deck seats, all of them people."""

    points_left: int  # with each loser of a hand
    a_hand: tuple[float, ...]
    to_target: dict[Mode, tuple[float, ...]]  # the deck's usual one
    deal_matters: float = 1  # how much of `_TIME_PER_CARD` holds
    with_multiples: float = 0.9  # the share of the time that is left


_MEASURED: dict[DeckName, _Measured] = {
    "standard": _Measured(
        33,
        (2.2, 3.4, 4.3, 5.8),
        {"classic": (30, 37, 30, 22), "pairs": (36, 36, 32, 20), "elimination": (31, 66, 80, 102)},
    ),
    "flip": _Measured(
        45,
        (2.4, 3.3, 4.1, 6.0),
        {"classic": (39, 27, 18, 14), "pairs": (23, 23, 22, 10), "elimination": (38, 46, 60, 78)},
    ),
    "no_mercy": _Measured(
        160, (2.2, 5.2, 6.4), {"classic": (16, 19, 13)}, deal_matters=0.45, with_multiples=1
    ),
}


def minutes(options: Options, people: int, computers: int) -> int:
    players = max(MIN_PLAYERS, people + computers)
    pace = 1 - computers / players * (1 - COMPUTER_PAUSE / TURN)
    rules, measured = options.rules, _MEASURED[options.rules.deck]
    a_hand, in_full = _between(measured.a_hand, players), _between(measured.to_target[rules.mode], players)
    more_cards = rules.hand_size - Rules().hand_size
    # A target that one hand is worth takes one hand, and the usual one takes what was measured.
    worth = measured.points_left * (1 if rules.mode == "elimination" else players - 1)
    target = rules.target / (1 + more_cards * _POINTS_PER_CARD)
    beyond = (in_full - a_hand) * max(0, target - worth) / (rules.cards.target - worth)
    total = a_hand * max(1, options.hand_limit) + beyond
    total *= 1 + more_cards * _between(_TIME_PER_CARD, players) * measured.deal_matters
    if options.plays_for_places:
        total += (players - 2) * _TURNS_PER_PLACE * TURN / 60
    if rules.multiples:
        total *= measured.with_multiples
    return options.minutes or max(1, round(pace * total))


def _between(measured: tuple[float, ...], players: int) -> float:
    above = max(1, next(index for index, count in enumerate(_PLAYERS) if count >= players))
    share = (players - _PLAYERS[above - 1]) / (_PLAYERS[above] - _PLAYERS[above - 1])
    return measured[above - 1] + share * (measured[above] - measured[above - 1])
