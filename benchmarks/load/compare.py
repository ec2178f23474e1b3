"""This checkout and another, run in turn, since the same run can cost a third more a few minutes later."""

import asyncio
import json
import math
import os
import sys
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.load.report import Figure, Report
from benchmarks.load.rig import ROOT

_MOST_CPU = 0.7  # of 0.3.0's
_TIMES = {
    "answer_p99": "tap to answer, p99, ms",
    "to_next_hand_p95": "move to the next hand, p95, ms",
    "to_every_hand_p95": "move to each changed hand, p95, ms",
    "to_table_p95": "move to the table, p95, ms",
}


async def measure(against: Path, options: list[str], rounds: int) -> Report:
    ours, theirs = [], []
    for _ in range(rounds):
        theirs.append(await _run(against.resolve(), options))
        ours.append(await _run(ROOT, options))

    def both(label: str, key: str, scale: float = 1, *, per_move: bool = False, **target: float) -> Figure:
        medians = (
            median(_value(run["bot"], key, per_move) * scale for run in runs) for runs in (ours, theirs)
        )
        return Figure(label, *medians, **target)

    cpu = both("CPU per move, ms", "cpu_seconds", 1000, per_move=True, times=_MOST_CPU)
    figures = [
        cpu,
        both("requests per move", "requests", per_move=True),
        *(both(label, key, 1000) for key, label in _TIMES.items()),
        both("memory above idle, KB a table", "kb_per_table"),
        both("moves made", "moves"),
    ]
    problems = [
        f"run {number}: {line}"
        for number, run in enumerate(ours, 1)
        for line in (*(f"missed {label}" for label in run["missed"]), *run["problems"])
    ]
    details = {"ratio": cpu.ratio, "runs": ours, "other_runs": theirs}
    return Report(f"{ours[0]['run']}; medians of {rounds}", figures, problems, details, other="other")


async def _run(checkout: Path, options: list[str]) -> dict[str, Any]:
    """Each checkout runs its own benchmark, whose players know its screens."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "benchmarks.load", "--json", *options),
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await process.communicate()
    if process.returncode:
        raise SystemExit(f"The benchmark failed in {checkout}")
    return json.loads(output)


def _value(figures: dict[str, float | None], key: str, per_move: bool) -> float:
    value = figures[key]
    return math.inf if value is None else value / (max(1, figures["moves"]) if per_move else 1)
