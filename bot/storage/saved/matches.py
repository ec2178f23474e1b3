"""Saving matches, and finding them again."""

from collections.abc import Collection

from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.chats import is_chat
from bot.storage.db.database import Database
from bot.storage.db.schema import seated, snapshots
from bot.storage.records import Change, Snapshot
from bot.storage.saved.commits import Commits
from bot.storage.saved.rows import SavedRows
from bot.storage.saved.snapshots import delete
from bot.storage.shards import on_shards

_s = snapshots.c
_NEWEST_FIRST = (_s.at.desc(), _s.match)
_SOLO = _s.channel < 0
_WAITING = or_(_s.state == "paused", is_chat(_s.guild), _SOLO)


class Matches(SavedRows[Snapshot]):
    """The saved matches. Those who are in each have an index of their own, `seated`."""

    def __init__(self, database: Database, commits: Commits) -> None:
        super().__init__(database, snapshots, Snapshot)
        self._commits = commits

    async def commit(self, change: Change) -> None:
        """Store the change durably, or raise Conflict or Unavailable.

        If the fault or a cancellation comes during COMMIT itself, the change may be stored all the same.
        The next commit then raises Conflict, and `load` gives the truth.
        """
        await self._commits.submit(change)

    async def in_channel(self, channel: int) -> list[Snapshot]:
        """The most recently saved first."""
        return await self.where(_s.channel == channel, *_NEWEST_FIRST)

    async def unfinished(
        self, shard_count: int | None = None, shard_ids: Collection[int] | None = None
    ) -> list[tuple[int, int]]:
        """The match and channel of all that are not paused, the most recently saved first.

        Solo hands and private chats are left out: they can say nothing until someone taps.
        """
        ours = on_shards(shard_count, shard_ids)
        query = select(_s.guild, _s.match, _s.channel).where(~_WAITING).order_by(*_NEWEST_FIRST)
        return [(row.match, row.channel) for row in await self._database.rows(query) if ours(row.guild)]

    async def of_person(self, person: int) -> list[int]:
        query = select(seated.c.match).filter_by(person=person).order_by(seated.c.match)
        return [row.match for row in await self._database.rows(query)]

    async def of_guild(self, guild: int) -> list[int]:
        query = select(_s.match).filter_by(guild=guild).order_by(_s.match)
        return [row.match for row in await self._database.rows(query)]

    async def live_in(self, guild: int) -> list[int]:
        """The lobbies and matches in play in that server's channels."""
        query = select(_s.match).filter_by(guild=guild, state="live").where(~_SOLO).order_by(*_NEWEST_FIRST)
        return [row.match for row in await self._database.rows(query)]

    async def solo_of(self, person: int, since: float) -> list[int]:
        theirs = _s.match.in_(select(seated.c.match).filter_by(person=person))
        query = select(_s.match).where(theirs, _SOLO, _s.at >= since).order_by(*_NEWEST_FIRST)
        return [row.match for row in await self._database.rows(query)]

    async def waiting(
        self,
        before: float,
        solo_before: float,
        shard_count: int | None = None,
        shard_ids: Collection[int] | None = None,
    ) -> list[int]:
        """Those that are paused or wait for a tap, and were last saved before that time."""
        ours, old = on_shards(shard_count, shard_ids), or_(_s.at < before, _SOLO & (_s.at < solo_before))
        query = select(_s.guild, _s.match).where(_WAITING, old).order_by(_s.at)
        return [row.match for row in await self._database.rows(query) if ours(row.guild)]

    async def _delete(self, db: AsyncConnection, key: int) -> None:
        await delete(db, key)
