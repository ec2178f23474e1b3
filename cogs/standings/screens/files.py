"""The messages that carry a file."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from bot.delivery.screen import Screen
from bot.storage import HandReport
from bot.ui.components import SLATE, Item, attachment, panel, small, text
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from cogs.standings.files import File, seating

_MOST_SEATINGS = 4


def hands(fmt: Formatter, played: Sequence[HandReport], file: File) -> Screen:
    seatings = []
    for seats, same in groupby(
        played, lambda hand: seating(hand, partial(Names(fmt, hand.names).name, longest=16))
    ):
        first, *later = (hand.number for hand in same)
        if later:
            seatings.append(
                fmt.say("Hands {first} to {last}: {seats}", first=first, last=later[-1], seats=seats)
            )
        else:
            seatings.append(fmt.say("Hand {number}: {seats}", number=first, seats=seats))
    more = fmt.say("The file names the seats of every hand.") if len(seatings) > _MOST_SEATINGS else ""
    return _carrying(
        fmt,
        [file],
        len(played),
        "### " + fmt.say("Hands as a file"),
        fmt.say("Each line has the cards and moves of a hand. `uno-bot replay` plays it to the same scores."),
        f"**{fmt.say('Seats')}**",
        *seatings[:_MOST_SEATINGS],
        small(more),
    )


def standings(fmt: Formatter, members: int, files: Sequence[File]) -> Screen:
    return _carrying(
        fmt,
        files,
        members,
        "### " + fmt.say("This server’s figures"),
        fmt.plural("{n} member has played here.", "{n} members have played here.", members),
        small(fmt.say("Both files have the same figures. The second is for Excel and its like.")),
        small(fmt.say("In the CSV, an apostrophe keeps ids, and names that look like formulas, as text.")),
    )


def _carrying(fmt: Formatter, files: Sequence[File], rows: int, *lines: str) -> Screen:
    parts: list[Item | None] = [text(*lines)]
    for file in files:
        cut = fmt.say(
            "Discord limits a file’s size, so this has the first {kept} of {rows}.", kept=file.kept, rows=rows
        )
        parts += [text(cut) if file.kept < rows else None, attachment(file.name)]
    return panel(SLATE, *parts, files=tuple((file.name, file.data) for file in files))
