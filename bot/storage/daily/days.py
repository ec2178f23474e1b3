"""The daily deal's calendar. A day is a date, counted from 1 January 1970, and begins when its zone says."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.schema import outages

FIRST_ZONE, LAST_ZONE = "Etc/GMT-14", "Etc/GMT+12"  # where a date begins first, and where it ends last
LONG_OUTAGE = 3 * 3600  # within one day
_EPOCH = date(1970, 1, 1)


def day_at(at: float, zone: str = "UTC") -> int:
    return (datetime.fromtimestamp(at, ZoneInfo(zone)).date() - _EPOCH).days


def date_of(day: int) -> date:
    return _EPOCH + timedelta(days=day)


def start_of(day: int, zone: str, hour: int = 0) -> float:
    """When the zone's clocks show that hour on that day."""
    return datetime.combine(date_of(day), time(hour), ZoneInfo(zone)).timestamp()


async def days_down(db: AsyncConnection, zone: str) -> frozenset[int]:
    """The days on which the bot was down for long."""
    down: defaultdict[int, float] = defaultdict(float)
    for since, until in await db.execute(
        outages.select().with_only_columns(outages.c.since, outages.c.until)
    ):
        for day in range(day_at(since, zone), day_at(until, zone) + 1):
            down[day] += min(until, start_of(day + 1, zone)) - max(since, start_of(day, zone))
    return frozenset(day for day, seconds in down.items() if seconds >= LONG_OUTAGE)
