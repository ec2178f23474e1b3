"""The saved challenges, and the record of recent ones that keeps them from being a way to pester."""

from random import SystemRandom
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import now
from bot.storage.chats import is_chat
from bot.storage.crediting.ledger import ledger_of
from bot.storage.db.database import Database
from bot.storage.db.rows import join_ids, replaced, upsert
from bot.storage.db.schema import challenges, matches, recent_challenges, snapshots
from bot.storage.hashes import hashes_of
from bot.storage.saved.rows import SavedRows
from bot.tables.match import Moment
from bot.tables.saved import SavedValues
from cogs.challenges.challenge import Challenge, dealt

MOST_AN_HOUR = 5  # that one member sends, and that one member gets
_HOUR = 3600
_KEPT_AFTER_EXPIRY = 24 * _HOUR  # if its message could not be changed by then


class NoSuchChallenge(Exception):
    """It has ended, and is no longer stored."""


class Limit(NamedTuple):
    """Why a challenge may not be made now, and when that ends."""

    why: Literal["declined", "withdrawn twice", "sent too many", "got too many"]
    until: float


class _Row(Struct, frozen=True):
    challenge: int
    guild: int
    version: int
    people: tuple[int, ...]  # the challenger, then the friend
    until: float
    data: bytes


class SavedChallenges(SavedValues[Challenge, _Row]):
    """Every challenge that waits, or whose message is still to say how it ended."""

    def __init__(self, database: Database) -> None:
        super().__init__(SavedRows(database, challenges, _Row), lambda: Moment(now(), SystemRandom(), 0))
        self._database = database

    def read(self, row: _Row) -> Challenge:
        return msgspec.json.decode(row.data, type=Challenge)

    def gone(self) -> Exception:
        return NoSuchChallenge()

    async def write(self, old: Challenge | None, new: Challenge, at: Moment) -> None:
        people, until = (new.challenger.id, new.friend.id), new.expires + _KEPT_AFTER_EXPIRY
        row = _Row(new.id, new.guild, new.version, people, until, msgspec.json.encode(new))

        async def save(db: AsyncConnection) -> None:
            await self._rows.save(db, row)
            if old is None or (old.ending is None and new.ending in ("declined", "withdrawn")):
                await _note_recent(db, new, at.now)

        await self._database.write(save)

    async def current(self, key: int) -> Challenge | None:
        """As `get`, but one whose match exists is marked as dealt: a crash may have come in between.

        The match has the id of its challenge.
        """
        challenge = await self.get(key)
        if challenge is None or challenge.ending:
            return challenge
        in_play = select(snapshots.c.channel).filter_by(match=key)
        over = select(matches.c.channel).filter_by(ledger=ledger_of(challenge.guild), match=key)
        for row in await self._database.rows(in_play.union(over)):
            return await self.act(key, dealt, row.channel)
        return challenge

    async def delete(self, challenge: int) -> None:
        await self._rows.delete(challenge)

    async def of_person(self, person: int) -> list[Challenge]:
        return await self._load(await self._rows.of_person(person))

    async def on_servers(self) -> list[tuple[int, int]]:
        """Each that is not in a chat, and its server."""
        query = select(challenges.c.challenge, challenges.c.guild).where(~is_chat(challenges.c.guild))
        return [(row.challenge, row.guild) for row in await self._database.rows(query)]

    async def open_between(self, one: int, other: int) -> Challenge | None:
        """Whichever of them made it, and wherever."""
        pair = challenges.c.people.in_([join_ids((one, other)), join_ids((other, one))])
        rows = await self._database.rows(select(challenges.c.challenge).where(pair))
        found = await self._load([row.challenge for row in rows])
        return next((challenge for challenge in found if challenge.is_open(now())), None)

    async def limit(self, challenger: int, friend: int) -> Limit | None:
        """Of the limits that hold, the one that lasts longest. They hold across servers."""
        at, recent = now(), recent_challenges.c

        async def look(db: AsyncConnection) -> Limit | None:
            hashed = await hashes_of(db, (challenger, friend))
            sender, receiver = hashed[challenger], hashed[friend]
            theirs = or_(recent.challenger == sender, recent.friend == receiver)
            query = recent_challenges.select().where(theirs, recent.until > at).order_by(recent.at.desc())
            rows = (await db.execute(query)).all()
            limits = [
                Limit(row.ending, row.until)
                for row in rows
                if (row.challenger, row.friend) == (sender, receiver)
                and row.ending in ("declined", "withdrawn twice")
            ]
            sent = [row.at + _HOUR for row in rows if row.challenger == sender]
            got = [row.at + _HOUR for row in rows if row.friend == receiver]
            limits += [Limit("sent too many", until) for until in sent[MOST_AN_HOUR - 1 :]]
            limits += [Limit("got too many", until) for until in got[MOST_AN_HOUR - 1 :]]
            return max((limit for limit in limits if limit.until > at), key=lambda x: x.until, default=None)

        return await self._database.write(look)  # the key of the hashes is made when it is first needed

    async def _load(self, ids: list[int]) -> list[Challenge]:
        return [challenge for each in ids if (challenge := await self.current(each))]


async def _note_recent(db: AsyncConnection, challenge: Challenge, at: float) -> None:
    """It is counted by hash, so that being forgotten lifts no limit."""
    hashed = await hashes_of(db, (challenge.challenger.id, challenge.friend.id))
    pair = {"challenger": hashed[challenge.challenger.id], "friend": hashed[challenge.friend.id]}
    ending: str = challenge.ending or ""
    if ending == "withdrawn":
        earlier = recent_challenges.select().filter_by(**pair, ending=ending)
        if (await db.execute(earlier.where(recent_challenges.c.until > at))).first():
            ending = "withdrawn twice"
    row = pair | {"challenge": challenge.id, "at": challenge.made, "ending": ending, "until": at + _HOUR}
    await upsert(db, recent_challenges, [row], replaced)
