"""Time zones as people type them. The first call reads the zones' files, so call these off the event loop."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

_REGIONS = (
    *("Africa/", "America/", "Antarctica/", "Arctic/", "Asia/"),
    *("Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/"),
)
# Whoever types EST means New York's clocks all year. The zone of that name has no summer time.
_SHORT_NAMES = {
    "UTC": "gmt z",
    "America/New_York": "est edt et est5edt eastern us usa",
    "America/Chicago": "cst cdt ct cst6cdt central us usa",
    "America/Denver": "mst mdt mt mst7mdt mountain us usa",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pst pdt pt pst8pdt pacific us usa la",
    "America/Anchorage": "akst akdt",
    "America/Halifax": "ast adt atlantic",
    "America/St_Johns": "nst ndt",
    "America/Sao_Paulo": "brt",
    "America/Argentina/Buenos_Aires": "art",
    "Europe/London": "bst uk england",
    "Europe/Lisbon": "wet west",
    "Europe/Berlin": "cet cest met mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Istanbul": "trt",
    "Europe/Moscow": "msk",
    "Africa/Lagos": "wat",
    "Africa/Maputo": "cat",
    "Africa/Nairobi": "eat",
    "Africa/Johannesburg": "sast",
    "Asia/Riyadh": "ast",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist",
    "Asia/Jerusalem": "ist idt",
    "Europe/Dublin": "ist",
    "Asia/Jakarta": "wib",
    "Asia/Makassar": "wita",
    "Asia/Jayapura": "wit",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Shanghai": "cst",
    "Asia/Manila": "pht",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Sydney": "aest aedt",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst nzdt",
    "Pacific/Honolulu": "hst",
}
# Any looser, and Delhi would be taken for Dili.
_ALIKE, _ALIKE_IN_REGION = 0.85, 0.75


def named(typed: str, language: str) -> str | None:
    """The zone, if only one can be meant."""
    meant = _meanings(language).get(_folded(typed), [])
    return meant[0] if len(meant) == 1 else None


def near(typed: str, language: str, most: int) -> list[str]:
    """Those that it can mean; or else those with a name that begins so; or else a city that is misspelt."""
    wanted, meanings = _folded(typed), _meanings(language)
    if wanted in meanings:
        return meanings[wanted][:most]
    if re.fullmatch("[A-Z]{2,3}T", typed.strip()):  # the short name of some zone, and no city's start
        return []
    begun = (zone for name, zones in meanings.items() if name.startswith(wanted) for zone in zones)
    later_word = (zone for zone in _places() if f"_{wanted}" in _city(zone))
    return (list(dict.fromkeys((*begun, *later_word))) or _misspelt(wanted))[:most]


def _misspelt(wanted: str) -> list[str]:
    region, _, city = wanted.rpartition("/")
    cities = {_city(zone): zone for zone in _places() if _folded(zone).startswith(region)}
    alike = get_close_matches(city, cities, cutoff=_ALIKE_IN_REGION if region else _ALIKE)
    return [cities[name] for name in alike]


@cache
def _meanings(language: str) -> dict[str, list[str]]:
    """Each name that people use, and its zones. Of two kinds of name that clash, the earlier counts."""
    places = _places()
    renamed = {**get_global("zone_aliases"), "UTC": "UTC"}
    locales = Locale.parse(language), Locale("en")
    windows = get_global("windows_zone_mapping")
    well_known = {renamed.get(zone, zone) for zone in windows.values()}
    kinds: list[list[tuple[str | None, str]]] = [
        [(zone, zone) for zone in places],
        [(name, zone) for zone, names in _SHORT_NAMES.items() for name in names.split()],
        [(_city(zone), zone) for zone in places if zone not in renamed],
        [(names.get("city"), zone) for each in locales for zone, names in each.time_zones.items()],
        [
            (each.territories.get(country), zone)
            for each in locales
            for country, zones in get_global("territory_zones").items()
            for zone in sorted(zones, key=lambda zone: (zone not in _SHORT_NAMES, zone not in well_known))
        ],
        [(old, "UTC" if new in ("Etc/UTC", "Etc/GMT") else new) for old, new in renamed.items()],
        [("Etc/UTC", "UTC"), ("Etc/GMT", "UTC"), *windows.items()],
        [(_city(zone), zone) for zone in places],
    ]
    meanings: dict[str, list[str]] = {}
    for kind in kinds:
        found: dict[str, list[str]] = {}
        for name, zone in kind:
            if name and (today := zone if name == zone else renamed.get(zone, zone)) in places:
                found.setdefault(_folded(name), []).append(today)
        for name, zones in found.items():
            meanings.setdefault(name, list(dict.fromkeys(zones)))
    return meanings


@cache
def _places() -> dict[str, None]:
    # The other names mislead: Etc/GMT+2 is two hours behind UTC.
    return dict.fromkeys(
        ("UTC", *sorted(zone for zone in available_timezones() if zone.startswith(_REGIONS)))
    )


def _folded(name: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFD", name.casefold()) if not unicodedata.combining(c))
    return "_".join(plain.split()).removesuffix("_time")


def _city(zone: str) -> str:
    return _folded(zone.rpartition("/")[2])
