"""A server's calendar. A season is named for its month, as `2026-12`, so that names sort by time."""

from datetime import datetime
from zoneinfo import ZoneInfo


def month_of(at: float, time_zone: str) -> str:
    return datetime.fromtimestamp(at, ZoneInfo(time_zone)).strftime("%Y-%m")


def end_of(season: str, time_zone: str) -> float:
    year, month = map(int, season.split("-"))
    return datetime(year + month // 12, month % 12 + 1, 1, tzinfo=ZoneInfo(time_zone)).timestamp()


def day_of(at: float, time_zone: str) -> int:
    return datetime.fromtimestamp(at, ZoneInfo(time_zone)).toordinal()
