"""Keeps saved matches, standings and settings, on SQLite or PostgreSQL. See docs/storage.md."""

from bot.storage.bans import Ban
from bot.storage.errors import Conflict, StorageError, Unavailable
from bot.storage.hosting import lease
from bot.storage.hosting.inspection import Inspection, inspect
from bot.storage.records import (
    Change,
    HandResult,
    MatchResult,
    Place,
    Preferences,
    SeatResult,
    ServerSettings,
    Snapshot,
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
    Stats,
)
from bot.storage.standings.forgetting import new_alias
from bot.storage.standings.ledger import RACE_TARGET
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
    "Inspection",
    "MatchReport",
    "MatchResult",
    "MatchSummary",
    "Page",
    "Place",
    "PlaceReport",
    "Preferences",
    "RaceReport",
    "Rivalry",
    "SeatResult",
    "ServerSettings",
    "Snapshot",
    "Stats",
    "StorageError",
    "Store",
    "Unavailable",
    "inspect",
    "lease",
    "new_alias",
]
