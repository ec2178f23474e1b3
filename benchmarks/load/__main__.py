"""The real process under load, on a stand-in for Discord on loopback. Linux only."""

import argparse
import asyncio
import os
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.load import compare, memory, pair, play, start

# The full size and the quick one.
_TABLES, _HANDS, _MATCHES = (500, 200), (10_000, 100), (10_000, 1000)
_SECONDS = {"play": (120, 8), "compare": (40, 5), "pair": (90, 15), "start": (180, 8)}


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not between {least} and {most}")
        return int(text)

    return number


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    add = parser.add_argument
    add("mode", nargs="?", choices=("play", "compare", "pair", "memory", "start"), default="play")
    add("--tables", type=_between(1, 2000), help="play, pair: live tables (500)")
    # The floor repeats the run with tokens from before it, and a token lasts 15 minutes.
    add("--seconds", type=_between(5, 360), help="play, pair, start: how long to watch (120, 90, 180)")
    add(
        "--delay",
        type=_between(0, 1000),
        default=0,
        help="play, pair: mean milliseconds a request travels (0)",
    )
    add("--against", type=Path, metavar="FOLDER", help="compare: a checkout of 0.3.0")
    add("--hands", type=_between(4, 100_000), help="memory: hands to finish (10,000)")
    add("--matches", type=_between(2, 100_000), help="start: saved matches (10,000)")
    add("--postgres", action="store_true", help="in place of SQLite; run it under scripts/with-postgres")
    add("--quick", action="store_true", help="a small run that ends within 45 seconds")
    add("--json", action="store_true", help="print one JSON object in place of the table")
    args = parser.parse_args()
    if (args.postgres or args.mode == "pair") and not os.environ.get("TEST_POSTGRES_URL"):
        parser.error("PostgreSQL needs TEST_POSTGRES_URL: run it under scripts/with-postgres")
    if args.mode == "compare" and not (args.against and (args.against / "benchmarks/load").is_dir()):
        parser.error("compare needs --against, a folder that holds another checkout of this project")
    if sys.platform != "linux":
        parser.error("it reads CPU time and memory from /proc, so it needs Linux")

    database = "postgresql" if args.postgres else "sqlite"
    if args.mode == "memory":
        run = memory.measure(database, args.hands or _HANDS[args.quick])
    else:
        seconds = args.seconds or _SECONDS[args.mode][args.quick]
        tables = args.tables or _TABLES[args.quick]
        if args.mode == "start":
            run = start.measure(database, args.matches or _MATCHES[args.quick], seconds)
        elif args.mode == "compare":
            options = f"--tables {tables} --seconds {seconds} --delay {args.delay}".split()
            run = compare.measure(
                args.against, options + ["--postgres"] * args.postgres, 1 if args.quick else 3
            )
        elif args.mode == "pair":
            run = pair.measure(max(2, tables), seconds, args.delay / 1000)
        else:
            run = play.measure(database, tables, seconds, args.delay / 1000)
    report = asyncio.run(run)
    print(report.json() if args.json else report.table())
    return 0


if __name__ == "__main__":
    sys.exit(main())
