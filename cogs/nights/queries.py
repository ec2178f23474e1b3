"""What nights keep in the database: those that are planned or under way, and the places of past ones."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import ledger_of, take_ledger
from bot.storage.crediting.ranking import add_points
from bot.storage.db.database import Database
from bot.storage.db.rows import from_row, storable, upsert
from bot.storage.db.schema import LIVE, members, night_places, nights, past_nights
from bot.storage.records import NightPlace, NightResult, SavedNight
from bot.storage.reports import Page, turn_to
from bot.storage.saved.rows import SavedRows
from bot.storage.shards import on_shards
from bot.storage.sight import Sight, nights_in


class SavedNights(SavedRows[SavedNight]):
    """The rows of the nights that still have something to do or to say."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, nights, SavedNight)

    async def commit(self, *saved: SavedNight, result: NightResult | None = None) -> None:
        """All in one transaction, or raise Conflict or Unavailable. The `result` is that of the first."""

        async def write(db: AsyncConnection) -> None:
            for each in saved:
                await self.save(db, each)
            if result:
                await close_night(db, saved[0].guild, result)

        await self._database.write(write)

    async def live_in(self, guild: int) -> list[int]:
        rows = await self._database.rows(select(nights.c.night).filter_by(guild=guild).where(LIVE))
        return [row.night for row in rows]

    async def unfinished(self, shard_count: int | None, shard_ids: Collection[int] | None) -> list[int]:
        """Those on these shards; first the ones that are over."""
        ours = on_shards(shard_count, shard_ids)
        query = select(nights.c.night, nights.c.guild).order_by(nights.c.state.desc())
        return [row.night for row in await self._database.rows(query) if ours(row.guild)]


async def close_night(db: AsyncConnection, guild: int, result: NightResult) -> None:
    ledger = (await take_ledger(db, guild)).ledger
    key = {"ledger": ledger, "night": result.id}
    facts = {name: getattr(result, name) for name in ("started", "rounds", "channel", "ranked")}
    await db.execute(past_nights.insert(), key | facts)
    await db.execute(night_places.insert(), [key | asdict(p) | {"person": p.id} for p in result.places])
    # Forgetting finds a person by this row, and not everyone who is placed has finished a hand.
    named = [{"ledger": ledger, "person": p.id, "name": storable(p.name), "rated": 0} for p in result.places]
    await upsert(db, members, named, None)
    if result.ranked:
        await add_points(db, ledger, [("nights", p.id, 1) for p in result.places if p.place == 1])


class PastNights:
    """The final places of the nights that were played."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def one(self, guild: int, night: int, sight: Sight | None = None) -> NightResult | None:
        query = _seen(guild, sight).filter_by(night=night)
        return next(iter(await self._database.read(lambda db: _results(db, query))), None)

    async def page(
        self, guild: int, page: int = 0, size: int = 10, sight: Sight | None = None
    ) -> Page[NightResult]:
        """The latest first."""
        played = _seen(guild, sight)

        async def look(db: AsyncConnection) -> Page[NightResult]:
            total = (await db.execute(played.with_only_columns(func.count()))).scalar_one()
            shown, pages = turn_to(page, size, total)
            some = played.order_by(past_nights.c.started.desc()).offset(shown * size).limit(size)
            return Page(await _results(db, some), shown, pages, total)

        return await self._database.read(look)


def _seen(guild: int, sight: Sight | None) -> Select[Any]:
    every = past_nights.select().filter_by(ledger=ledger_of(guild))
    return every.where(nights_in(guild, sight)) if sight else every


async def _results(db: AsyncConnection, query: Select[Any]) -> tuple[NightResult, ...]:
    p = night_places.c
    member = (members.c.ledger == p.ledger) & (members.c.person == p.person)
    named = select(night_places, members.c.name).join(members, member).order_by(p.place, p.person)
    results = []
    for row in await db.execute(query):
        placed = await db.execute(named.where(p.ledger == row.ledger, p.night == row.night))
        places = tuple(from_row(NightPlace, each, id=each.person) for each in placed)
        ranked = row.ranked is not False  # it is not known for a night from before 0.4.0
        results.append(NightResult(row.night, row.started, row.rounds, places, ranked, row.channel))
    return tuple(results)
