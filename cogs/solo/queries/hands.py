"""Finished solo hands: what they count for, and what their last screen and their review need."""

from typing import NamedTuple

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import ledger_of
from bot.storage.crediting.roster import StoredSeat
from bot.storage.db.database import Database
from bot.storage.db.rows import from_row
from bot.storage.db.schema import (
    hands,
    solo_hands,
    solo_records,
)
from cogs.solo.queries.daily import day_report
from cogs.solo.queries.reports import LevelRecord, SoloReport


class SoloHands:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def report(self, match: int, person: int, guild: int) -> SoloReport | None:
        """None unless it is a finished hand of theirs. Its record and its day's board are that server's."""

        async def look(db: AsyncConnection) -> SoloReport | None:
            row = (await db.execute(solo_hands.select().filter_by(match=match, person=person))).first()
            if row is None:
                return None
            record = (await _records(db, guild, person)).get(row.level, LevelRecord())
            daily = await day_report(db, guild, row.day, person) if row.day else None
            return from_row(SoloReport, row, record=record, daily=daily)

        return await self._database.read(look)

    async def records(self, guild: int, person: int) -> dict[str, LevelRecord]:
        return await self._database.read(lambda db: _records(db, guild, person))

    async def set_shared(self, match: int, shared: bool) -> bool:
        """False if it was so already."""
        change = solo_hands.update().filter_by(match=match, shared=not shared).values(shared=shared)
        return bool((await self._database.write(lambda db: db.execute(change))).rowcount)


async def _records(db: AsyncConnection, guild: int, person: int) -> dict[str, LevelRecord]:
    rows = await db.execute(solo_records.select().filter_by(ledger=ledger_of(guild), person=person))
    return {row.level: from_row(LevelRecord, row) for row in rows}


class Replay(NamedTuple):
    position: str
    unchosen: frozenset[int]  # the moves that were made in a person's name


class Replays:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def secret(self, guild: int, match: int, number: int) -> Replay | None:
        """It names every card, so show only what is derived from one seat's views of it."""
        query = select(hands).filter_by(ledger=ledger_of(guild), match=match, number=number)
        for row in await self._database.rows(query):
            seats = msgspec.json.decode(row.seats, type=list[StoredSeat])
            return Replay(row.position, frozenset(move for seat in seats for move in seat.unchosen))
        return None
