"""The daily deal's secret, each day's deal, and everyone's one try at it."""

import secrets
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import find_ledger
from bot.storage.db.database import Database
from bot.storage.db.rows import Values, from_row, storable, upsert
from bot.storage.db.schema import (
    daily_boards,
    daily_deals,
    daily_players,
    daily_servers,
    daily_tries,
    solo_hands,
    spent_tries,
)
from bot.storage.hashes import hash_of, kept_secret
from cogs.solo.queries.reports import DailyDeal


class Daily:
    """Queries for the deals and the tries."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def secret(self) -> bytes:
        return await self._database.write(lambda db: kept_secret(db, "daily"))

    async def zone(self, guild: int) -> str:
        """That of the server's seasons. A chat's is UTC."""
        return (await self._database.read(lambda db: find_ledger(db, guild))).time_zone

    async def deal(self, day: int) -> DailyDeal | None:
        rows = await self._database.rows(daily_deals.select().filter_by(day=day))
        return from_row(DailyDeal, rows[0]) if rows else None

    async def keep(self, deal: DailyDeal) -> DailyDeal:
        """Gives the one that stands, which may be another process's."""

        async def kept(db: AsyncConnection) -> DailyDeal:
            await upsert(db, daily_deals, [asdict(deal)], None)
            return from_row(DailyDeal, (await db.execute(daily_deals.select().filter_by(day=deal.day))).one())

        return await self._database.write(kept)

    async def enter(self, guild: int, day: int, person: int, name: str) -> int | None:
        """Put them on that server's board, and give the id of their one match of that day, anywhere.

        None if they had their try and were then forgotten.
        """

        async def entered(db: AsyncConnection) -> int | None:
            spent = spent_tries.select().filter_by(day=day, person=await hash_of(db, person))
            if (await db.execute(spent)).first():
                return None
            key, member = {"day": day, "person": person}, {"guild": guild, "name": storable(name)}
            await upsert(db, daily_tries, [key | {"match": 1 + secrets.randbits(61)}], None)
            await upsert(db, daily_players, [member | {"person": person, "won": 0, "since": 0}], _renamed)
            # A change of zone can bring back a day whose board is final.
            if day > (await db.scalar(select(daily_servers.c.settled).filter_by(guild=guild)) or 0):
                await upsert(db, daily_boards, [key | member | {"struck": False}], _renamed)
            return int((await db.execute(select(daily_tries.c.match).filter_by(**key))).scalar_one())

        return await self._database.write(entered)

    async def has_had_try(self, day: int, person: int) -> bool:
        """Whether their try at that day's deal is over."""
        return bool(await self._database.rows(select(solo_hands.c.match).filter_by(day=day, person=person)))


def _renamed(new: Any) -> Values:
    return {"name": new.name}
