"""Reading a night that 0.3.0 saved, which noted its messages in `marks`."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.storage.posts import Attempt, Posted, PostLog
from cogs.nights.rules.night import News, Night


class _Marks(Struct):
    """What the night had made on Discord."""

    home: int = 0  # the board
    litter: int = 0  # the board before it, until that was deleted
    reminders: tuple[int, ...] = ()
    event: int | None = None  # 0 if there was to be none
    announced: bool = False
    tried: dict[str, float] = {}  # what had been asked of Discord and when, with no answer saved


class _OldNight(Struct):
    """The part of it that `Night` no longer has."""

    marks: _Marks | None = None


def upgraded(night: Night, data: bytes) -> Night:
    """`data` is what `night` was read from."""
    marks = msgspec.json.decode(data, type=_OldNight).marks
    if marks is None:
        return night
    posted = {f"news {page}": Posted(message, 0, "1") for page, message in enumerate(marks.reminders)}
    if marks.home:
        posted["board"] = Posted(marks.home, 0)
    if marks.event is not None:
        posted["event"] = Posted(marks.event, 0)
    if marks.announced:
        posted["end"] = Posted(0, 0)
    attempts = {}
    for name, at in marks.tried.items():
        kind, _, which = name.partition(" ")
        if kind == "home":
            attempts["board"] = Attempt(night.channel, at)
        elif kind == "reminder":
            attempts[f"news {which}"] = Attempt(night.channel, at, "1")
        else:
            threads = (table.thread for table in night.tables if name == f"call {table.match}")
            attempts[name] = Attempt(next(threads, night.channel), at)
    if any(name.startswith("news") for name in (*posted, *attempts)):
        keys = tuple(entrant.key for entrant in night.signed_up)
        night = replace(night, reminders=2, news=News(1, "soon", keys))
    return replace(night, posts=PostLog(posted, attempts, (marks.litter,) if marks.litter else ()))
