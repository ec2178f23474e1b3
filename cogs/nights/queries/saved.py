"""Saving nights, and finding them again."""

from collections.abc import Collection

from msgspec.structs import asdict
from sqlalchemy import LargeBinary, cast, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.database import Database
from bot.storage.db.rows import from_row, join_ids, split_ids, storable, upserting
from bot.storage.db.schema import LIVE, nights, set_aside
from bot.storage.errors import Conflict
from bot.storage.records import NightResult, SavedNight
from bot.storage.shards import on_shards
from cogs.nights.queries.past import close_night

_n = nights.c
# The cast is for SQLite, where a damaged row can hold any type.
_WHOLE = select(_n.night, _n.guild, _n.state, _n.version, _n.people, _n.weekly, cast(_n.data, LargeBinary))


class SavedNights:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def commit(self, *saved: SavedNight, result: NightResult | None = None) -> None:
        """All in one transaction, or raise Conflict or Unavailable. The `result` is that of the first."""

        async def write(db: AsyncConnection) -> None:
            for each in saved:
                await _save(db, each)
            if result:
                await close_night(db, saved[0].guild, result)

        await self._database.write(write)

    async def load(self, night: int) -> SavedNight | None:
        rows = await self._database.rows(_WHOLE.where(_n.night == night))
        return next((from_row(SavedNight, row, people=split_ids(row.people)) for row in rows), None)

    async def live_in(self, guild: int) -> int | None:
        rows = await self._database.rows(select(_n.night).filter_by(guild=guild).where(LIVE))
        return next((row.night for row in rows), None)

    async def of_person(self, person: int) -> list[int]:
        query = select(_n.night).where((" " + _n.people + " ").like(f"% {person} %"))
        return [row.night for row in await self._database.rows(query)]

    async def unfinished(
        self, shard_count: int | None, shard_ids: Collection[int] | None
    ) -> list[tuple[int, int]]:
        """The night and server of each on these shards."""
        ours = on_shards(shard_count, shard_ids)
        rows = await self._database.rows(select(_n.night, _n.guild))
        return [(row.night, row.guild) for row in rows if ours(row.guild)]

    async def delete(self, night: int) -> None:
        """Its places stay in the history."""
        await self._database.write(lambda db: db.execute(nights.delete().filter_by(night=night)))

    async def set_aside(self, night: int, reason: str, at: float) -> None:
        """Move an unreadable night out of the way, keeping its bytes beside those of such matches."""
        kept = {"match": _n.night, "guild": _n.guild, "people": _n.people, "data": _n.data}
        added = {"channel": literal(0), "reason": literal(storable(f"night: {reason}")), "at": literal(at)}
        row = select(*kept.values(), *added.values()).where(_n.night == night)

        async def move(db: AsyncConnection) -> None:
            await db.execute(set_aside.insert().from_select([*kept, *added], row))
            await db.execute(nights.delete().filter_by(night=night))

        await self._database.write(move)


async def _save(db: AsyncConnection, saved: SavedNight) -> None:
    previous = saved.version - 1
    rewrite = nights.update().filter_by(night=saved.night, version=previous)
    write = rewrite if previous else upserting(db.dialect.name, nights)
    if not (await db.execute(write, asdict(saved) | {"people": join_ids(saved.people)})).rowcount:
        raise Conflict(f"Night {saved.night} is not stored at version {previous}, or its server has another.")
