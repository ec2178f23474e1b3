"""The record of the public messages that something has posted, so that they outlast a restart."""

import msgspec
from msgspec import Struct
from sqlalchemy import select

from bot.storage.db.database import Database
from bot.storage.db.rows import replaced, upsert
from bot.storage.db.schema import post_logs


class Posted(Struct, frozen=True, array_like=True):
    """A message, a thread or an event that Discord has confirmed."""

    id: int
    at: float
    key: str = ""  # which of the things that take turns under one name it is, such as the number of a hand


class Attempt(Struct, frozen=True, array_like=True):
    """A posting that has begun. Until it is confirmed, nobody knows whether it arrived."""

    channel: int
    at: float
    key: str = ""


class PostLog(Struct, frozen=True, omit_defaults=True):
    """All that one owner has posted, by name."""

    posted: dict[str, Posted] = {}
    attempts: dict[str, Attempt] = {}
    to_delete: tuple[int, ...] = ()

    def has_only_deleted_since(self, earlier: "PostLog") -> bool:
        same = (self.posted, self.attempts) == (earlier.posted, earlier.attempts)
        return same and set(self.to_delete) < set(earlier.to_delete)


class PostLogs:
    """Stores the logs of owners that do not keep theirs inside a saved value."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, guild: int, owner: str) -> PostLog:
        rows = await self._database.rows(select(post_logs.c.data).filter_by(guild=guild, owner=owner))
        return msgspec.json.decode(rows[0].data, type=PostLog) if rows else PostLog()

    async def save(self, guild: int, owner: str, log: PostLog) -> None:
        row = {"guild": guild, "owner": owner, "data": msgspec.json.encode(log)}
        await self._database.write(lambda db: upsert(db, post_logs, [row], replaced))

    async def delete(self, guild: int, owner: str) -> None:
        await self._database.write(
            lambda db: db.execute(post_logs.delete().filter_by(guild=guild, owner=owner))
        )
