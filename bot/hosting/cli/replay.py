"""`uno-bot replay`: positions in, results out, a line for a line."""

import argparse
import io
import json
import random
from collections.abc import Iterator

from bot.config import ConfigError
from bot.engine.position import BadPosition, read_position
from bot.engine.replay import replay
from bot.hosting.cli.text import as_text

MAX_LINE = 1_000_000
MAX_MOVES = 20_000


def run(args: argparse.Namespace) -> int:
    name = "standard input" if args.file == "-" else args.file
    for number, line in enumerate(_lines(args.file), start=1):
        try:
            result = _result(line)
        except BadPosition as error:
            cause = " ".join(str(error).split())[:300]
            raise ConfigError(f"{name}, line {number}: {cause}") from None
        if result is not None:
            print(json.dumps(result))
    return 0


def _result(line: str) -> dict[str, object] | None:
    if len(line.rstrip("\n")) > MAX_LINE:
        raise BadPosition(f"longer than the limit of {MAX_LINE:,} characters; put one position on each line")
    # Files joined with `cat` keep their byte-order marks, and DOS ended a file with Ctrl-Z.
    text = line.replace("\ufeff", "").replace("\xa0", " ").strip().rstrip("\x1a")
    if not text:
        return None
    if text.startswith(("`", "~~~")):
        raise BadPosition(
            "this is a Markdown fence, copied with the position; remove the backticks around it"
        )
    if text == "{" or text.startswith("["):
        raise BadPosition("not a whole JSON object; put each position on one line, with no list around them")
    position = read_position(text)
    if len(position.moves) > MAX_MOVES:
        raise BadPosition(f"{len(position.moves):,} moves, and the limit is {MAX_MOVES:,}")
    # Seeded, so that a bug report gives everyone the same result.
    return replay(position, random.Random(0).shuffle)


def _lines(path: str) -> Iterator[str]:
    try:
        with io.BufferedReader(io.FileIO(0 if path == "-" else path), MAX_LINE) as file:
            if (text := as_text(file)) is None:
                raise ConfigError(f"{path} is not plain text: save it again as plain text, in UTF-8")
            yield from iter(lambda: text.readline(MAX_LINE + 1), "")
    except OSError as error:
        raise ConfigError(f"cannot read {path}: {error.strerror}") from None
