"""Removing people and servers. Each step can be repeated, so after Unavailable the cure is to call again."""

import logging
import secrets
from collections.abc import Collection
from functools import partial

import msgspec
from sqlalchemy import select, tuple_, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.chats import gone_quiet, left_empty
from bot.storage.db.database import Database
from bot.storage.db.rows import replaced, upsert
from bot.storage.db.schema import (
    LEDGER_TABLES,
    SERVER_TABLES,
    aliases,
    bans,
    challenges,
    chores,
    crowned,
    daily_boards,
    daily_players,
    daily_streaks,
    daily_tries,
    ladders,
    ledgers,
    members,
    nights,
    notified,
    post_logs,
    preferences,
    rated_groups,
    recent_challenges,
    removals,
    seated,
    set_aside,
    snapshots,
    solo_hands,
    spent_tries,
    takings,
)
from bot.storage.errors import Unavailable
from bot.storage.forgetting import forget_in
from bot.storage.hashes import hash_of, note_alias
from bot.storage.posts import PostLog
from bot.storage.shards import on_shards

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
_POST_LOGS_KEPT = 90 * 24 * 3600  # after the latest post
_LASTING_POST_LOGS = ("home", "greeting")  # without these, a message would be posted a second time
_DELETED_AT_ONCE = 1000
_PERSONAL_TABLES = (
    preferences,
    notified,
    solo_hands,
    daily_tries,
    daily_boards,
    daily_streaks,
    daily_players,
    ladders,
)
_DAY = 24 * 3600


class Privacy:
    """Deletes what is stored of a person or a server, when asked or when its time is up."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._scrubbed_for: set[str] = set()  # since the last purge

    async def roles_of(self, person: int) -> list[tuple[int, int]]:
        """Each server and champion's role that the bot has given them."""
        given = select(ledgers.c.guild, crowned.c.role).where(crowned.c.ledger == ledgers.c.ledger)
        rows = await self._database.rows(given.where(crowned.c.person == person))
        return [(row.guild, row.role) for row in rows if row.guild]

    async def servers_of(self, person: int) -> list[int]:
        """Where they are on a board."""
        played = select(ledgers.c.guild).where(
            members.c.ledger == ledgers.c.ledger, members.c.person == person
        )
        brought = select(daily_players.c.guild).filter_by(person=person)
        return [row.guild for row in await self._database.rows(played.union(brought)) if row.guild]

    async def keep_limits(self, person: int, alias: int, now: float) -> None:
        """Before they are forgotten, so that it gives no second daily try and nothing new to the guard."""

        async def keep(db: AsyncConnection) -> None:
            await _note_spent_tries(db, person, now)
            # They will leave under their alias, and what their cards give must count as theirs.
            playing = select(seated.c.match).filter_by(person=person)
            if await db.scalar(playing.where(seated.c.match == snapshots.c.match, snapshots.c.channel > 0)):
                await note_alias(db, person, alias, now)

        await self._database.write(keep)

    async def forget(self, person: int, alias: int, *, was_seated: bool = False) -> None:
        """Put the alias in the person's place in all but the saved matches and nights, on every server."""

        async def forget_the_rest(db: AsyncConnection) -> int:
            deleted = 0
            for table in _PERSONAL_TABLES:
                deleted += (await db.execute(table.delete().filter_by(person=person))).rowcount
            for chat in await left_empty(db, alias):
                await _wipe(db, chat)
            await db.execute(set_aside.delete().where((" " + set_aside.c.people + " ").like(f"% {person} %")))
            await _owe_scrub(db)  # even so: a lobby that they have left held their name too
            return deleted

        played_in = await self._database.rows(select(members.c.ledger).filter_by(person=person))
        for row in played_in:
            await self._database.write(partial(forget_in, ledger=row.ledger, person=person, alias=alias))
        if await self._database.write(forget_the_rest) or played_in or was_seated:
            await self._clear_up_after("a person")

    async def wipe(self, guild: int) -> None:
        """Delete a server's figures, history and settings. Its saved matches and night go on."""
        await self._database.write(partial(_wipe, guild=guild))
        await self._clear_up_after("a server")

    async def bot_removed(self, guild: int, at: float) -> None:
        await self._database.write(lambda db: _note_removals(db, [guild], at))

    async def bot_returned(self, guild: int) -> None:
        await self._database.write(lambda db: db.execute(removals.delete().filter_by(guild=guild)))

    async def reconcile(
        self,
        present_guilds: Collection[int],
        shard_count: int | None,
        shard_ids: Collection[int] | None,
        at: float,
    ) -> None:
        """Note the removals and returns on these shards that happened while the bot was offline."""
        present, ours = set(present_guilds), on_shards(shard_count, shard_ids)
        known = union(*(select(table.c.guild) for table in (ledgers, snapshots, nights, *SERVER_TABLES)))

        async def compare(db: AsyncConnection) -> None:
            absent = set(await db.scalars(select(removals.c.guild)))
            gone = set(await db.scalars(known)) - {None} - present - absent
            await _note_removals(db, [guild for guild in gone if guild > 0 and ours(guild)], at)
            await db.execute(removals.delete().where(removals.c.guild.in_(absent & present)))

        await self._database.write(compare)

    async def purge(self, now: float) -> list[int]:
        """Delete everything of the servers that removed the bot 30 days ago, and say which they were.

        Chats that have gone quiet, and whatever else is kept only for a time, go too.
        """
        due = now - KEPT_AFTER_REMOVAL
        await self._database.write(partial(_drop_expired, now=now))
        purged = [
            row.guild
            for row in await self._database.rows(removals.select().where(removals.c.at <= due))
            if await self._database.write(partial(_purge, guild=row.guild, due=due))
        ]
        self._scrubbed_for.clear()
        await self._clear_up(scrub=True)
        return purged

    async def _clear_up_after(self, deleted: str) -> None:
        """A scrub rewrites the file, so only the first of its kind is done now. The purge does the rest."""
        first = deleted not in self._scrubbed_for
        self._scrubbed_for.add(deleted)
        await self._clear_up(scrub=first)

    async def _clear_up(self, *, scrub: bool) -> None:
        """The deletion stands whether or not this works. A backup under way, for one, holds it up."""
        try:
            for row in await self._database.rows(select(ledgers.c.ledger).filter_by(guild=None)):
                while await self._database.write(partial(_sweep_some, ledger=row.ledger)):
                    pass
            if scrub and (owed := await self._database.rows(chores.select().filter_by(name="scrub"))):
                await self._database.scrub()
                done = chores.delete().filter_by(name="scrub", ticket=owed[0].ticket)
                await self._database.write(lambda db: db.execute(done))
        except Unavailable as error:
            log.warning("Deleted data may be in the database's files, and will be cleared later: %s", error)


async def _note_removals(db: AsyncConnection, guilds: list[int], at: float) -> None:
    await upsert(db, removals, [{"guild": guild, "at": at} for guild in guilds], None)


async def _drop_expired(db: AsyncConnection, now: float) -> None:
    for table in (bans, takings, rated_groups, aliases, challenges, recent_challenges):
        await db.execute(table.delete().where(table.c.until <= now))
    await _drop_old_post_logs(db, now)
    await db.execute(spent_tries.delete().where(spent_tries.c.day < _oldest_open_day(now)))
    for chat in await gone_quiet(db, now):
        await _wipe(db, chat)


async def _drop_old_post_logs(db: AsyncConnection, now: float) -> None:
    """One with a posting that is still in doubt, or a message still to delete, stays."""
    for row in await db.execute(post_logs.select().where(post_logs.c.owner.not_in(_LASTING_POST_LOGS))):
        kept = msgspec.json.decode(row.data, type=PostLog)
        recent = any(posted.at > now - _POST_LOGS_KEPT for posted in kept.posted.values())
        if not (recent or kept.attempts or kept.to_delete):
            await db.execute(post_logs.delete().filter_by(guild=row.guild, owner=row.owner))


async def _wipe(db: AsyncConnection, guild: int) -> None:
    await db.execute(ledgers.update().filter_by(guild=guild).values(guild=None))
    for table in SERVER_TABLES:
        await db.execute(table.delete().filter_by(guild=guild))
    await _owe_scrub(db)


async def _owe_scrub(db: AsyncConnection) -> None:
    """The ticket is new each time, so that a scrub which is under way does not settle it."""
    await upsert(db, chores, [{"name": "scrub", "ticket": secrets.randbits(62)}], replaced)


async def _purge(db: AsyncConnection, guild: int, due: float) -> bool:
    if not (await db.execute(removals.delete().filter_by(guild=guild).where(removals.c.at <= due))).rowcount:
        return False  # the bot has just come back
    await db.execute(
        seated.delete().where(seated.c.match.in_(select(snapshots.c.match).filter_by(guild=guild)))
    )
    await db.execute(snapshots.delete().filter_by(guild=guild))
    await db.execute(nights.delete().filter_by(guild=guild))
    await _wipe(db, guild)
    return True


async def _sweep_some(db: AsyncConnection, ledger: int) -> bool:
    """Delete a few rows of a wiped ledger, so that moves are saved in between. True if more is left."""
    deleted = 0
    for table in LEDGER_TABLES:
        some = select(*table.alias().primary_key).filter_by(ledger=ledger).limit(_DELETED_AT_ONCE)
        deleted += (await db.execute(table.delete().where(tuple_(*table.primary_key).in_(some)))).rowcount
        if deleted >= _DELETED_AT_ONCE:
            return True
    await db.execute(ledgers.delete().filter_by(ledger=ledger))
    return False


async def _note_spent_tries(db: AsyncConnection, person: int, now: float) -> None:
    """Before they are forgotten: keep the dates, still open somewhere, on which they have had their try."""
    tried = (
        select(daily_tries.c.day).filter_by(person=person).where(daily_tries.c.day >= _oldest_open_day(now))
    )
    if days := list(await db.scalars(tried)):
        hashed = await hash_of(db, person)
        await upsert(db, spent_tries, [{"day": day, "person": hashed} for day in days], None)


def _oldest_open_day(now: float) -> int:
    """Yesterday's date by UTC is still today's in the zones furthest west."""
    return int(now // _DAY) - 1
