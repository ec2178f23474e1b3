"""What matches ask the database: who wants to hear of a lobby, a host's last rules, and old pauses."""

import contextlib
from collections.abc import Collection

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import Store
from bot.storage.bans import banned
from bot.storage.crediting.ledger import ledger_of
from bot.storage.db.database import Database
from bot.storage.db.rows import upsert
from bot.storage.db.schema import entrants, matches, notified
from bot.tables.lobby import fitted
from bot.tables.match import Match
from bot.tables.options import Options
from bot.tables.public import PublicMatch
from bot.tables.saving import read, read_setup

MOST_PICKED = 20
REST = 30 * 60


class Notify:
    """Stores who asked, and when each was last mentioned."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def toggle(self, guild: int, person: int) -> bool:
        """Whether it is now on."""
        key = {"guild": guild, "person": person}

        async def switch(db: AsyncConnection) -> bool:
            if (await db.execute(notified.delete().filter_by(**key))).rowcount:
                return False
            await upsert(db, notified, [key | {"picked": 0}], None)
            return True

        return await self._database.write(switch)

    async def start(self, guild: int, person: int) -> None:
        row = {"guild": guild, "person": person, "picked": 0}
        await self._database.write(lambda db: upsert(db, notified, [row], None))

    async def everyone(self, guild: int, now: float) -> list[int]:
        """All who asked and are not banned, always in the same order. Nobody's rest begins."""
        person = notified.c.person
        query = select(person).where(notified.c.guild == guild, person.not_in(banned(guild, now)))
        return [row.person for row in await self._database.rows(query.order_by(person))]

    async def stop(self, guild: int, person: int) -> None:
        theirs = notified.delete().filter_by(guild=guild, person=person)
        await self._database.write(lambda db: db.execute(theirs))

    async def take_due(self, guild: int, now: float, but: Collection[int]) -> list[int]:
        """Pick those who have waited longest, in that order, and leave them in peace for a while."""
        person = notified.c.person
        rested = (notified.c.guild == guild) & (notified.c.picked <= now - REST)
        free = select(person).where(rested, person.not_in(but), person.not_in(banned(guild, now)))

        async def pick(db: AsyncConnection) -> list[int]:
            due = free.order_by(notified.c.picked, person).limit(MOST_PICKED)
            if not (waiting := list(await db.scalars(due))):
                return []
            # Asked again in the write, as another lobby may have picked them in between.
            mark = notified.update().where(rested, person.in_(waiting)).values(picked=now)
            marked = set(await db.scalars(mark.returning(person)))
            return [each for each in waiting if each in marked]

        return await self._database.write(pick)


class LastRules:
    """Finds the rules of the last match that someone played in a server or a chat."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, lobby: PublicMatch, person: int) -> Options | None:
        """As that lobby could have them."""
        theirs = entrants.c.person == person, entrants.c.ledger == ledger_of(lobby.venue.standings)
        same = (matches.c.ledger == entrants.c.ledger) & (matches.c.match == entrants.c.match)
        query = select(matches.c.setup).join(entrants, same).where(*theirs, matches.c.serial.is_not(None))
        rows = await self._database.rows(query.order_by(matches.c.serial.desc()).limit(1))
        return fitted(read_setup(rows[0].setup).options, thread=lobby.thread) if rows else None


async def paused_before(
    store: Store, shard_count: int | None, shard_ids: Collection[int] | None, time: float
) -> list[Match]:
    """The matches in those shards' channels that have been paused since before that time."""
    found = []
    for match in await store.matches.waiting(time, 0, shard_count if shard_ids else None, shard_ids):
        if (snapshot := await store.matches.load(match)) and snapshot.state == "paused":
            with contextlib.suppress(msgspec.DecodeError, ValueError):  # it is set aside when it expires
                found.append(read(snapshot))
    return [match for match in found if not match.only_tokens]
