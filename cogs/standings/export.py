"""The files that the bot hands out. Making one blocks, so do it off the event loop."""

import calendar
import csv
import io
import re
import zipfile
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import astuple

from bot.storage import ExportRow, Figures, HandReport
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names

T = TypeVar("T")

_COLUMNS = (
    *("id", "name", "race_points", "titles", "all_time_points", "month_points", "practice_points"),
    *("rating", "provisional"),
    *Figures.__struct_fields__,
    *(f"{figure}_with_computers" for figure in Figures.__struct_fields__),
    "nights_won",
)
_MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
# Where a spreadsheet would start a formula, a number, a date, an error or a truth value. In much of the world
# it also starts a new cell at a semicolon.
_NOT_TEXT = re.compile(
    r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])"
    rf"|^(?=[.($€£]?\d|['#]|(?:true|false)$|(?:{_MONTHS})[ ./-]*\d)",
    re.IGNORECASE,
)


class File(NamedTuple):
    name: str
    data: bytes
    kept: int  # how many of the rows fit


def standings_file(fmt: Formatter, rows: Sequence[ExportRow], limit: int) -> File:
    seasons = sorted({season for row in rows for season in row.seasons})
    columns = (*_COLUMNS, *(f"season_{season}" for season in seasons))

    def written(kept: Sequence[ExportRow]) -> bytes:
        sheet = io.StringIO()
        csv.writer(sheet).writerows([columns, *(_cells(fmt, row, seasons) for row in kept)])
        # Excel reads a file with no byte-order mark in the system's own encoding.
        return sheet.getvalue().encode("utf-8-sig")

    return _fitted("uno-standings.csv", rows, written, limit)


def hands_file(fmt: Formatter, hands: Sequence[HandReport], positions: Sequence[str], limit: int) -> File:
    """A line a hand. Its `name`, which `uno-bot replay` ignores, says who sat where."""
    lines = []
    for hand, position in zip(hands, positions, strict=True):
        name = fmt.say(
            "Hand {number}: {seats}", number=hand.number, seats=seating(hand, Names(fmt, hand.names).label)
        )
        lines.append(msgspec.json.encode({"name": name} | msgspec.json.decode(position)) + b"\n")
    return _fitted(f"uno-match-{hands[0].match}.jsonl", lines, b"".join, limit)


def seating(hand: HandReport, shown: Callable[[int], str]) -> str:
    """Such as `0 Ann, 1 Bob → Chip`, where a computer took Bob's seat during the hand."""
    seats: dict[int, list[str]] = {}
    for player, seat in hand.seats.items():
        seats.setdefault(seat, []).append(shown(player))
    return ", ".join(f"{seat} {' → '.join(names)}" for seat, names in sorted(seats.items()))


def _cells(fmt: Formatter, row: ExportRow, seasons: Sequence[str]) -> tuple[object, ...]:
    return (
        # As a number, an id would keep only 15 of its digits.
        f"'{row.id}" if row.id > 0 else "",
        _NOT_TEXT.sub("'", fmt.label(row.name)),
        *(row.race_points, row.titles, row.points, row.month_points, row.practice),
        *(("", "") if row.rating is None else (row.rating, int(row.provisional))),
        *astuple(row.people),
        *astuple(row.computers),
        row.nights,
        *(row.seasons.get(season, 0) for season in seasons),
    )


def _fitted(name: str, rows: Sequence[T], written: Callable[[Sequence[T]], bytes], limit: int) -> File:
    """Over the limit it is zipped, and if that is not enough the last rows are left out."""
    data = written(rows)
    if len(data) <= limit:
        return File(name, data, len(rows))
    while len(packed := _zipped(name, data)) > limit and rows:
        rows = rows[: int(0.95 * len(rows) * limit / len(packed))]
        data = written(rows)
    return File(f"{name}.zip", packed, len(rows))


def _zipped(name: str, data: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return packed.getvalue()
