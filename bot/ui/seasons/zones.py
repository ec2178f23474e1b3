"""Time zones as people type them. The first call reads the zones' files, so call these off the event loop."""

from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

_REGIONS = (
    *("Africa/", "America/", "Antarctica/", "Arctic/", "Asia/"),
    *("Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/"),
)


def named(typed: str) -> str | None:
    return _zones().get(_folded(typed))


def near(typed: str, most: int) -> list[str]:
    """Those that have it in their name, a city's start first; or else those spelt most like it."""
    wanted, zones = _folded(typed), _zones()
    if holding := [key for key in zones if wanted in key]:
        holding.sort(key=lambda key: not _city(key).startswith(wanted))
        return [zones[key] for key in holding[:most]]
    cities = {_city(key): zone for key, zone in zones.items()}
    return [cities[city] for city in get_close_matches(_city(wanted), cities, most)]


@cache
def _zones() -> dict[str, str]:
    # The other names mislead: Etc/GMT+2 is two hours behind UTC, and EST has no summer time.
    places = sorted(zone for zone in available_timezones() if zone.startswith(_REGIONS))
    return {_folded(zone): zone for zone in ("UTC", *places)}


def _folded(name: str) -> str:
    return "_".join(name.casefold().split())


def _city(key: str) -> str:
    return key.rpartition("/")[2]
