"""Plays a simulation's games on every core, and adds up the results."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

from bot.simulate.games import Game, Simulation, play_game

# About as many hands as can be played in the time that a process takes to start.
_HANDS_PER_PROCESS = 200
_HANDS_PER_MATCH = 10


class Tally(NamedTuple):
    """The totals of a simulation. `wins` has a count for each player."""

    games: int
    hands: int
    wins: list[int]
    moves: int
    seconds: float


def tally(simulation: Simulation, games: int, progress: Callable[[int], None]) -> Tally:
    """Play that many games, and call `progress` with the number done after each."""
    start = time.perf_counter()
    wins, hands, moves = [0] * len(simulation.players), 0, 0
    for done, game in enumerate(_play(simulation, games), 1):
        for winner in game.winners:
            wins[winner] += 1
        hands += game.hands
        moves += game.moves
        progress(done)
    return Tally(games, hands, wins, moves, time.perf_counter() - start)


def _play(simulation: Simulation, games: int) -> Iterator[Game]:
    hands = games * (_HANDS_PER_MATCH if simulation.matches else 1)
    processes = min(_cores(), hands // _HANDS_PER_PROCESS)
    play = partial(play_game, simulation)
    if processes < 2:
        yield from map(play, range(games))
        return
    # Ctrl-C reaches every process; only this one should answer it.
    with get_context("spawn").Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(play, range(games), chunksize=2 if simulation.matches else 20)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
