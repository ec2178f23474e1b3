"""The hourly round's queries: noting when the bot was down, and dropping what is old."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.chats import is_chat
from bot.storage.daily.days import LONG_OUTAGE, day_at
from bot.storage.db.database import Database
from bot.storage.db.rows import replaced, upsert
from bot.storage.db.schema import (
    chats,
    daily_boards,
    daily_deals,
    daily_players,
    daily_servers,
    daily_tries,
    heartbeats,
    outages,
    solo_hands,
)
from bot.tables.solo import DAY

RESULTS_KEPT, _OUTAGES_KEPT = 7 * DAY, 365 * DAY


class Upkeep:
    """Queries for the hourly round."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def note_up(self, now: float, shard_count: int | None, shard_ids: Sequence[int] | None) -> None:
        """These shards can be reached now. A long time since that was last noted was an outage."""
        ours, count = (shard_ids, shard_count or 1) if shard_ids else ((0,), 1)

        async def note(db: AsyncConnection) -> None:
            last = await db.scalar(select(func.min(heartbeats.c.at)).where(heartbeats.c.shard.in_(ours)))
            if last is not None and now - last >= LONG_OUTAGE:
                await upsert(db, outages, [{"since": last, "until": now}], replaced)
            await upsert(db, heartbeats, [{"shard": shard, "at": now} for shard in ours], replaced)
            await db.execute(heartbeats.delete().where(heartbeats.c.shard >= count))

        await self._database.write(note)

    async def drop_old(self, now: float) -> None:
        """Settle the boards first, or their winners are never credited."""
        before = now - RESULTS_KEPT

        async def drop(db: AsyncConnection) -> None:
            await db.execute(solo_hands.delete().where(solo_hands.c.at < before))
            for table in (daily_boards, daily_tries, daily_deals):
                await db.execute(table.delete().where(table.c.day <= day_at(before)))
            await db.execute(outages.delete().where(outages.c.until < now - _OUTAGES_KEPT))
            # A chat to which results were only brought has no standings whose end would take these along.
            in_use = select(chats.c.guild).union(
                select(daily_boards.c.guild).where(is_chat(daily_boards.c.guild))
            )
            guild = daily_players.c.guild
            await db.execute(daily_players.delete().where(is_chat(guild), guild.not_in(in_use)))
            await _drop_empty_chats(db)

        await self._database.write(drop)

    async def drop_empty_chats(self) -> None:
        """A chat's key may be that of the direct messages of someone who has been forgotten."""
        await self._database.write(_drop_empty_chats)


async def _drop_empty_chats(db: AsyncConnection) -> None:
    guild, peopled = (
        daily_servers.c.guild,
        select(daily_players.c.guild).where(is_chat(daily_players.c.guild)),
    )
    await db.execute(daily_servers.delete().where(is_chat(guild), guild.not_in(peopled)))
