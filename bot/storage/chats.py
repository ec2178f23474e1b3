"""The stored keys of private chats and solo hands, and clearing out a chat's standings.

Nothing tells that a chat has ended, so its standings go once it has long been quiet.
"""

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.rows import replaced, upsert
from bot.storage.db.schema import chats, ledgers, members
from bot.storage.records import Snapshot

CHAT_KEPT = 90 * 24 * 3600


async def note_play(db: AsyncConnection, snapshot: Snapshot) -> None:
    if snapshot.guild < 0:
        await upsert(db, chats, [{"guild": snapshot.guild, "at": snapshot.at}], replaced)


async def gone_quiet(db: AsyncConnection, now: float) -> list[int]:
    return list(await db.scalars(select(chats.c.guild).where(chats.c.at <= now - CHAT_KEPT)))


async def left_empty(db: AsyncConnection, alias: int) -> list[int]:
    """Where that forgotten person was the last. Its id may be that of their own direct messages."""
    theirs = ledgers.c.ledger.in_(select(members.c.ledger).filter_by(person=alias))
    others = exists().where(members.c.ledger == ledgers.c.ledger, members.c.person > 0)
    return list(await db.scalars(select(ledgers.c.guild).where(is_chat(ledgers.c.guild), theirs, ~others)))


def standings_of_chat(channel: int) -> int:
    """A chat's standings are stored under a negative key, which is no server's."""
    return -channel


def is_chat(standings: ColumnElement[int]) -> ColumnElement[bool]:
    """For a query: whether that key of standings is a chat's, and so no server's."""
    return standings < 0


def channel_of_solo(match: int) -> int:
    """A solo hand holds no channel, so it is stored under a negative key of its own."""
    return -match
