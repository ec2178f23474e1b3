"""Finished solo hands: what they count for, and what their last screen and their review need."""

from typing import Any

from msgspec.structs import asdict
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.chats import note_play
from bot.storage.db.database import Database
from bot.storage.db.rows import Values, from_row, storable, upsert
from bot.storage.db.schema import (
    daily_boards,
    daily_deals,
    daily_tries,
    solo_hands,
    solo_records,
    spent_tries,
)
from bot.storage.hashes import hash_of
from bot.storage.records import Snapshot, SoloResult
from bot.storage.solo.daily import day_report
from bot.storage.solo.reports import LevelRecord, SoloReport
from bot.storage.standings.credit import count_hand
from bot.storage.standings.ledger import ledger_of, take_ledger
from bot.storage.standings.ranking import add_points
from bot.storage.standings.roster import add_figures, add_members

_DAY = 24 * 3600
SOLO_RESULTS_KEPT = 7 * _DAY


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


async def note_spent_try(db: AsyncConnection, person: int, now: float) -> None:
    """Before they are forgotten: keep that they had this day's try, if they did."""
    day = int(now // _DAY)
    if (await db.execute(daily_tries.select().filter_by(day=day, person=person))).first():
        await upsert(db, spent_tries, [{"day": day, "person": await hash_of(db, person)}], None)


async def drop_old(db: AsyncConnection, now: float) -> None:
    """A streak lives on in its latest try."""
    before = now - SOLO_RESULTS_KEPT
    await db.execute(solo_hands.delete().where(solo_hands.c.at < before))
    for table in (daily_boards, daily_tries, daily_deals):
        await db.execute(table.delete().where(table.c.day <= int(before // _DAY)))
    await db.execute(spent_tries.delete().where(spent_tries.c.day < int(now // _DAY)))


async def close_solo(db: AsyncConnection, snapshot: Snapshot, result: SoloResult) -> None:
    if result.person < 0:  # they have asked to be forgotten
        return
    hand = result.hand
    own = [seat for seat in hand.seats if not seat.computer] if hand else []
    practice = sum(seat.practice for seat in own)
    row = asdict(result) | {"match": snapshot.match, "at": snapshot.at, "practice": practice, "shared": False}
    row["position"] = storable(hand.position) if hand else None
    await upsert(db, solo_hands, [{column.name: row[column.name] for column in solo_hands.c}], None)
    if not result.turns:
        return
    ledger = (await take_ledger(db, snapshot.guild)).ledger
    await note_play(db, snapshot)
    await add_members(db, ledger, {result.person: result.name})
    record = {"ledger": ledger, "person": result.person, "level": result.level}
    await upsert(db, solo_records, [record | {"hands": 1, "won": int(result.won)}], _added)
    if hand:
        await count_hand(db, ledger, hand, own)
    else:
        lost = {"ledger": ledger, "person": result.person, "with_computers": True, "hands": 1}
        await add_figures(db, [lost])
    await add_points(db, ledger, [("practice", result.person, practice)] if practice else [])


async def _records(db: AsyncConnection, guild: int, person: int) -> dict[str, LevelRecord]:
    rows = await db.execute(solo_records.select().filter_by(ledger=ledger_of(guild), person=person))
    return {row.level: from_row(LevelRecord, row) for row in rows}


def _added(new: Any) -> Values:
    return {name: solo_records.c[name] + new[name] for name in ("hands", "won")}
