"""The files that the bot hands out: a server's figures, and a match's hands.

Making one blocks, so do it off the event loop.
"""

import calendar
import csv
import io
import re
import zipfile
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import msgspec
import xlsxwriter  # type: ignore[import-untyped]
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
    """A file to attach to a message."""

    name: str
    data: bytes
    kept: int  # how many of the rows fit


def spreadsheets(fmt: Formatter, rows: Sequence[ExportRow], limit: int) -> list[File]:
    """The same rows as CSV, and as a workbook, which opens alike whatever a reader's list separator is."""
    seasons = sorted({season for row in rows for season in row.seasons})
    columns = (*_COLUMNS, *(f"season_{season}" for season in seasons))

    def as_csv(kept: Sequence[ExportRow]) -> bytes:
        sheet = io.StringIO()
        writer = csv.writer(sheet)
        writer.writerow(columns)
        for row in kept:
            # As a number, an id would keep only 15 of its digits.
            text = f"'{row.id}" if row.id > 0 else "", _NOT_TEXT.sub("'", fmt.label(row.name))
            writer.writerow((*text, *_numbers(row, seasons)))
        # Excel reads a file with no byte-order mark in the system's own encoding.
        return sheet.getvalue().encode("utf-8-sig")

    def as_workbook(kept: Sequence[ExportRow]) -> bytes:
        data = io.BytesIO()
        with xlsxwriter.Workbook(data, {"constant_memory": True}) as book:
            sheet = book.add_worksheet("UNO")
            sheet.freeze_panes(1, 2)
            sheet.set_column(0, 1, 24)
            sheet.set_column(2, len(columns) - 1, 16)
            sheet.write_row(0, 0, columns, book.add_format({"bold": True, "text_wrap": True}))
            as_text = book.add_format({"num_format": "@"})
            for line, row in enumerate(kept, 1):
                sheet.write_string(line, 0, str(row.id) if row.id > 0 else "", as_text)
                sheet.write_string(line, 1, fmt.label(row.name), as_text)
                sheet.write_row(line, 2, _numbers(row, seasons))
        return data.getvalue()

    first = _fitted("uno-standings.csv", rows, as_csv, limit)
    return [first, _shortened("uno-standings.xlsx", rows, as_workbook, limit)]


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


def _numbers(row: ExportRow, seasons: Sequence[str]) -> tuple[int | None, ...]:
    return (
        *(row.race_points, row.titles, row.points, row.month_points, row.practice),
        *((None, None) if row.rating is None else (row.rating, int(row.provisional))),
        *astuple(row.people),
        *astuple(row.computers),
        row.nights,
        *(row.seasons.get(season, 0) for season in seasons),
    )


def _fitted(name: str, rows: Sequence[T], written: Callable[[Sequence[T]], bytes], limit: int) -> File:
    """Over the limit it is zipped, and if that is not enough the last rows are left out."""
    if len(data := written(rows)) <= limit:
        return File(name, data, len(rows))
    return _shortened(f"{name}.zip", rows, lambda kept: _zipped(name, written(kept)), limit)


def _shortened(name: str, rows: Sequence[T], written: Callable[[Sequence[T]], bytes], limit: int) -> File:
    while len(data := written(rows)) > limit and rows:
        rows = rows[: int(0.95 * len(rows) * limit / len(data))]
    return File(name, data, len(rows))


def _zipped(name: str, data: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return packed.getvalue()
