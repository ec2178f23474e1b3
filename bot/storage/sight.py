"""Which of a server's past one member may see: what they played in, and what was in a channel they see."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, exists, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import find_ledger, ledger_of
from bot.storage.db.database import Database
from bot.storage.db.rows import replaced, upsert
from bot.storage.db.schema import entrants, matches, night_places, past_nights, threads


class Sight(NamedTuple):
    """A member, and the channels that they can see."""

    person: int
    channels: Collection[int]  # with their public threads
    moderated: Collection[int] = ()  # the channels whose private threads they see too


class Thread(NamedTuple):
    """A thread in which a match was played."""

    thread: int
    parent: int | None  # None if it is deleted, or the bot could not look at it
    private: bool = False


def matches_in(guild: int, sight: Sight) -> ColumnElement[bool]:
    played = select(entrants.c.match).filter_by(ledger=ledger_of(guild), person=sight.person)
    return or_(_sees(guild, sight, matches.c.channel), matches.c.match.in_(played))


def nights_in(guild: int, sight: Sight) -> ColumnElement[bool]:
    """A night that was stored without its channel has only its places, and is shown to all."""
    placed = select(night_places.c.night).filter_by(ledger=ledger_of(guild), person=sight.person)
    channel = past_nights.c.channel
    return or_(channel.is_(None), _sees(guild, sight, channel), past_nights.c.night.in_(placed))


def _sees(guild: int, sight: Sight, channel: Column[int]) -> ColumnElement[bool]:
    parent = threads.c.parent
    open_to_them = or_(parent.in_(sight.channels) & ~threads.c.private, parent.in_(sight.moderated))
    inside = select(threads.c.thread).filter_by(ledger=ledger_of(guild)).where(open_to_them)
    return or_(channel.in_(sight.channels), channel.in_(inside))


class Threads:
    """Where each thread with a past match is. Discord tells the bot only of those that are not archived."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def unknown(self, guild: int, channels: Collection[int], most: int) -> list[int]:
        """Where matches were played, but for these channels and the noted threads; the newest first."""
        used = select(matches.c.channel).filter_by(ledger=ledger_of(guild)).distinct()
        channel = used.subquery().c.channel
        noted = exists().where(threads.c.ledger == ledger_of(guild), threads.c.thread == channel)
        query = select(channel).where(channel.not_in(channels), ~noted).order_by(channel.desc()).limit(most)
        return [row.channel for row in await self._database.rows(query)]

    async def note(self, guild: int, found: Collection[Thread]) -> None:
        async def write(db: AsyncConnection) -> None:
            if ledger := (await find_ledger(db, guild)).ledger:
                await upsert(db, threads, [each._asdict() | {"ledger": ledger} for each in found], replaced)

        await self._database.write(write)

    async def note_deleted(self, guild: int, thread: int) -> None:
        gone = threads.update().filter_by(ledger=ledger_of(guild), thread=thread).values(parent=None)
        await self._database.write(lambda db: db.execute(gone))
