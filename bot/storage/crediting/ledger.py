"""A server's ledger: the row that all its figures hang from, and that writers take turns on.

Figures are keyed by ledger and not by server, so that a wipe takes effect in one small write however
long the deleting takes.
"""

import secrets
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ScalarSelect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.months import month_of
from bot.storage.db.rows import Values, from_row, upsert, upserting
from bot.storage.db.schema import ledgers, races, seasons

RACE_TARGET = 500


class Ledger(Struct):
    """The state of one server's or chat's standings: its race, its season and their settings."""

    ledger: int
    guild: int
    race: int = 1
    race_started: float = 0.0  # when its first points were taken
    race_hands: int = 0
    matches: int = 0  # how many are over
    season: str = ""  # the latest to have begun
    # `SeasonSettings` are kept here, so that scoring reads them with no statement of their own.
    channel: int | None = None
    role: int | None = None
    time_zone: str = "UTC"
    guard: bool = False
    language: str = "en"

    @property
    def race_key(self) -> str:
        return f"{self.ledger}.{self.race}"

    def season_at(self, at: float) -> str:
        """Seasons never go back, so one that has ended takes no more points."""
        return max(self.season, month_of(at, self.time_zone))


def ledger_of(guild: int) -> ScalarSelect[int]:
    return select(ledgers.c.ledger).filter_by(guild=guild).scalar_subquery()


async def find_ledger(db: AsyncConnection, guild: int) -> Ledger:
    """For reading. A server that has none gets one that no row belongs to."""
    row = (await db.execute(ledgers.select().filter_by(guild=guild))).first()
    return from_row(Ledger, row) if row else Ledger(0, guild)


async def take_ledger(db: AsyncConnection, guild: int) -> Ledger:
    """For writing: made if need be, and locked until the transaction ends."""
    take = upserting(db.dialect.name, ledgers, _unchanged, key="guild")
    taken = await db.execute(take.returning(ledgers), asdict(Ledger(1 + secrets.randbits(62), guild)))
    return from_row(Ledger, taken.one())


async def save_ledger(db: AsyncConnection, ledger: Ledger) -> None:
    await db.execute(ledgers.update().filter_by(ledger=ledger.ledger), asdict(ledger))


async def end_race(db: AsyncConnection, ledger: Ledger, at: float) -> None:
    race = {"started": ledger.race_started, "ended": at, "hands": ledger.race_hands}
    await db.execute(races.insert().values(ledger=ledger.ledger, race=ledger.race, **race))
    ledger.race += 1
    ledger.race_hands = 0
    await save_ledger(db, ledger)


async def turn_season(db: AsyncConnection, ledger: Ledger, at: float) -> None:
    if (season := ledger.season_at(at)) != ledger.season:
        ledger.season = season
        await upsert(db, seasons, [{"ledger": ledger.ledger, "season": season, "told": False}], None)
        await save_ledger(db, ledger)


def _unchanged(_new: Any) -> Values:
    return {"race": ledgers.c.race}
