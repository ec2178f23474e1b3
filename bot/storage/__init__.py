"""Keeps saved matches, standings and settings, on SQLite or PostgreSQL. See docs/storage.md."""

from bot.storage.bans import Ban
from bot.storage.crediting.guard import limits
from bot.storage.crediting.ledger import RACE_TARGET
from bot.storage.errors import Conflict, StorageError, Unavailable
from bot.storage.forgetting import new_alias
from bot.storage.records import (
    Change,
    HandResult,
    MatchResult,
    NightPlace,
    NightResult,
    Place,
    Preferences,
    SavedNight,
    SeasonSettings,
    SeatResult,
    ServerSettings,
    Snapshot,
    SoloResult,
)
from bot.storage.reports import (
    Board,
    BoardName,
    CurrentRace,
    Entry,
    ExportRow,
    Figures,
    HandReport,
    MatchReport,
    MatchSummary,
    Page,
    PlaceReport,
    RaceReport,
    Rivalry,
    Season,
    Stats,
)
from bot.storage.sight import Sight, Thread
from bot.storage.store import Store

__all__ = [
    "RACE_TARGET",
    "Ban",
    "Board",
    "BoardName",
    "Change",
    "Conflict",
    "CurrentRace",
    "Entry",
    "ExportRow",
    "Figures",
    "HandReport",
    "HandResult",
    "MatchReport",
    "MatchResult",
    "MatchSummary",
    "NightPlace",
    "NightResult",
    "Page",
    "Place",
    "PlaceReport",
    "Preferences",
    "RaceReport",
    "Rivalry",
    "SavedNight",
    "Season",
    "SeasonSettings",
    "SeatResult",
    "ServerSettings",
    "Sight",
    "Snapshot",
    "SoloResult",
    "Stats",
    "StorageError",
    "Store",
    "Thread",
    "Unavailable",
    "limits",
    "new_alias",
]
