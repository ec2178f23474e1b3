"""Keeps saved matches, standings and settings, on SQLite or PostgreSQL. See docs/storage.md."""

from bot.storage.bans import Ban
from bot.storage.errors import Conflict, StorageError, Unavailable
from bot.storage.hosting import lease
from bot.storage.hosting.inspection import Inspection, inspect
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
    UntoldSeason,
)
from bot.storage.solo.reports import DailyDeal, DailyEntry, DailyReport, LevelRecord, SoloReport
from bot.storage.standings.forgetting import new_alias
from bot.storage.standings.guard import limits
from bot.storage.standings.ledger import RACE_TARGET
from bot.storage.standings.sight import Sight, Thread
from bot.storage.store import Store

__all__ = [
    "RACE_TARGET",
    "Ban",
    "Board",
    "BoardName",
    "Change",
    "Conflict",
    "CurrentRace",
    "DailyDeal",
    "DailyEntry",
    "DailyReport",
    "Entry",
    "ExportRow",
    "Figures",
    "HandReport",
    "HandResult",
    "Inspection",
    "LevelRecord",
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
    "SoloReport",
    "SoloResult",
    "Stats",
    "StorageError",
    "Store",
    "Thread",
    "Unavailable",
    "UntoldSeason",
    "inspect",
    "lease",
    "limits",
    "new_alias",
]
