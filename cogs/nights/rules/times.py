"""Days and times as organisers give them, on the clocks of their server's time zone."""

import contextlib
import re
import unicodedata
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# strptime does the reading. Babel's parse_time would take "8 p.m." for 08:00, and "in 20 minutes" for 20:00.
_TYPED = re.compile(r"(\d\d?)(?:[:.,h]?(\d\d))?(?:([ap])\.?m?\.?|h|uhr|ч\.?)?")


def read_time(typed: str) -> list[time]:
    """What it can mean: nothing, one time, or for the likes of `8` and `8:30` a morning and an evening."""
    squeezed = "".join(unicodedata.normalize("NFKC", typed).lower().split())
    if not (parts := _TYPED.fullmatch(squeezed)):
        return []
    hour, minute, half = parts.groups()
    if half:
        halves = [half]
    elif not hour.startswith("0") and (int(hour) < 12 or squeezed == "12"):
        halves = ["a", "p"]
    else:
        halves = []
    digits = f"{hour}:{minute or 0}"
    with contextlib.suppress(ValueError):
        if halves:
            return [datetime.strptime(f"{digits}{each}m", "%I:%M%p").time() for each in halves]
        return [datetime.strptime(digits, "%H:%M").time()]
    return []


def on_clocks(at: float, time_zone: str) -> datetime:
    """What the clocks there show at that instant."""
    return datetime.fromtimestamp(at, ZoneInfo(time_zone)).replace(tzinfo=None)


def instant(local: datetime, time_zone: str) -> float:
    """A time that the clocks skip comes that much later. Of one that they show twice, it is the first."""
    return local.replace(tzinfo=ZoneInfo(time_zone)).timestamp()


def next_day(weekday: int | None, now: float, time_zone: str) -> date:
    """The next such weekday, which may be today."""
    today = on_clocks(now, time_zone).date()
    return today if weekday is None else today + timedelta((weekday - today.weekday()) % 7)


def next_time(weekday: int | None, at: time, now: float, time_zone: str) -> datetime:
    """The next time that the clocks show it, on that weekday or on any."""
    local = datetime.combine(next_day(weekday, now, time_zone), at)
    return local if instant(local, time_zone) > now else local + timedelta(1 if weekday is None else 7)
