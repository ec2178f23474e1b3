"""What `simulate` prints."""

import json
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.simulate.games import Simulation
from bot.simulate.tally import Tally

_Z = 1.96
_BAR = 30


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays within 0 and 1 however few the games."""
    middle = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - spread) / (games + _Z**2)), min(1, (middle + spread) / (games + _Z**2))


def as_json(simulation: Simulation, result: Tally) -> str:
    fields = {"hands": result.hands, "wins": result.wins, "moves": result.moves}
    matches = {"matches": result.games} if simulation.matches else {}
    return json.dumps({**matches, **fields, "seconds": round(result.seconds, 3)})


def as_table(simulation: Simulation, result: Tally) -> str:
    lines = [f"{'seat':<6}{'player':<8}{'wins':>9}{'rate':>8}   95% interval"]
    for seat, (name, wins) in enumerate(zip(simulation.players, result.wins, strict=True)):
        low, high = interval(wins, result.games)
        lines.append(f"{seat:<6}{name:<8}{wins:>9,}{wins / result.games:>8.1%}   {low:.1%} to {high:.1%}")
    matches = f"matches: {result.games:,}, " if simulation.matches else ""
    totals = f"{matches}hands: {result.hands:,}, moves: {result.moves:,}, seconds: {result.seconds:.1f}"
    return "\n".join([*lines, "", totals])


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    """A function to tell of the games done. It draws only on a terminal, so logs and pipes stay clean."""
    terminal, shown = sys.stderr.isatty(), ""

    def show(done: int) -> None:
        nonlocal shown
        line = f"[{'#' * (_BAR * done // games):<{_BAR}}] {100 * done // games}%"
        if terminal and line != shown:
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    show(0)
    try:
        yield show
    finally:
        if terminal:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
