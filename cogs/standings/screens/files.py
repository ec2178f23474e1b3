"""The messages that carry a file."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from bot.delivery.screen import Screen
from bot.storage import HandReport
from bot.ui.components import SLATE, attachment, panel, small, text
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from cogs.standings.export import File, seating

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
        file,
        len(played),
        "### " + fmt.say("Hands as a file"),
        fmt.say("Each line has the cards and moves of a hand. `uno-bot replay` plays it to the same scores."),
        f"**{fmt.say('Seats')}**",
        *seatings[:_MOST_SEATINGS],
        small(more),
    )


def standings(fmt: Formatter, members: int, file: File) -> Screen:
    return _carrying(
        fmt,
        file,
        members,
        "### " + fmt.say("This server’s figures"),
        fmt.plural("{n} member has played here.", "{n} members have played here.", members),
        small(fmt.say("An apostrophe keeps ids, and names that look like formulas or numbers, as text.")),
    )


def _carrying(fmt: Formatter, file: File, rows: int, *lines: str) -> Screen:
    cut = fmt.say(
        "Discord limits a file’s size, so this has the first {kept} of {rows}.", kept=file.kept, rows=rows
    )
    return panel(
        SLATE,
        text(*lines, cut if file.kept < rows else None),
        attachment(file.name),
        files=((file.name, file.data),),
    )
