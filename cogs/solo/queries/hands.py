"""Finished solo hands: what they count for, and what their last screen and their review need."""

from typing import NamedTuple

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import clock
from bot.storage.crediting.ledger import find_ledger, ledger_of
from bot.storage.crediting.roster import StoredSeat
from bot.storage.daily.days import day_at, days_down
from bot.storage.daily.streaks import Streak, attendance_of
from bot.storage.db.database import Database
from bot.storage.db.rows import from_row
from bot.storage.db.schema import daily_players, hands, ladders, members, solo_hands, solo_records
from cogs.solo.queries.boards import board_of
from cogs.solo.queries.reports import LevelRecord, SoloReport


class SoloHands:
    """Queries for one person's solo play."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def report(self, match: int, person: int, guild: int) -> SoloReport | None:
        """None unless it is a finished hand of theirs. Its record and its day's board are that server's."""

        async def look(db: AsyncConnection) -> SoloReport | None:
            row = (await db.execute(solo_hands.select().filter_by(match=match, person=person))).first()
            if row is None:
                return None
            record = (await _records(db, guild, person)).get(row.level, LevelRecord())
            board, streak = None, Streak()
            if row.day:
                board = await board_of(db, guild, row.day, clock.now(), person)
                attendance = await attendance_of(db, person)
                if row.position and row.day <= attendance.last:
                    streak = attendance.streak_on(row.day)
            return from_row(SoloReport, row, record=record, board=board, streak=streak)

        return await self._database.read(look)

    async def records(self, guild: int, person: int) -> dict[str, LevelRecord]:
        return await self._database.read(lambda db: _records(db, guild, person))

    async def beaten(self, person: int) -> int:
        """How many of the ladder's opponents they have beaten."""
        rows = await self._database.rows(select(ladders.c.beaten).filter_by(person=person))
        return int(rows[0].beaten) if rows else 0

    async def streak(self, guild: int, person: int, now: float) -> tuple[Streak, int]:
        """Their running streak by that server's date, and their best."""

        async def look(db: AsyncConnection) -> tuple[Streak, int]:
            zone, attendance = (await find_ledger(db, guild)).time_zone, await attendance_of(db, person)
            return attendance.running(day_at(now, zone), await days_down(db, zone)), attendance.best

        return await self._database.read(look)

    async def has_played_on(self, guild: int, person: int) -> bool:
        played = select(members.c.person).filter_by(ledger=ledger_of(guild), person=person)
        brought = select(daily_players.c.person).filter_by(guild=guild, person=person)
        return bool(await self._database.rows(played.union(brought)))

    async def set_shared(self, match: int, shared: bool) -> bool:
        """False if it was so already."""
        change = solo_hands.update().filter_by(match=match, shared=not shared).values(shared=shared)
        return bool((await self._database.write(lambda db: db.execute(change))).rowcount)


async def _records(db: AsyncConnection, guild: int, person: int) -> dict[str, LevelRecord]:
    rows = await db.execute(solo_records.select().filter_by(ledger=ledger_of(guild), person=person))
    return {row.level: from_row(LevelRecord, row) for row in rows}


class Replay(NamedTuple):
    """A finished hand of a match, as a review needs it."""

    position: str
    unchosen: frozenset[int]  # the moves that were made in a person's name


class Replays:
    """Queries for the hands of matches in the history."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def secret(self, guild: int, match: int, number: int) -> Replay | None:
        """It names every card, so show only what is derived from one seat's views of it."""
        query = select(hands).filter_by(ledger=ledger_of(guild), match=match, number=number)
        for row in await self._database.rows(query):
            seats = msgspec.json.decode(row.seats, type=list[StoredSeat])
            return Replay(row.position, frozenset(move for seat in seats for move in seat.unchosen))
        return None
