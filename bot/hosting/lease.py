"""The right to play a set of shards, so that of two processes overlapping in a deploy only one does."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager, suppress
from pathlib import Path

from bot.hosting.claims import POLL, Heartbeat, LeaseHolder, ShardClaim, ShardLock
from bot.hosting.file_locks import FileShardLock, file_holders, file_turn
from bot.storage.db.address import locate
from bot.storage.db.opening import database_at
from bot.storage.errors import Unavailable

# postgres_locks is imported late, after `database_at`: it needs the driver, and that names a missing one.


class Lease:
    """A lock on some shards that this process holds."""

    def __init__(self, keeper: asyncio.Task[None]) -> None:
        self._keeper = keeper

    async def lost(self) -> None:
        """Returns if the lock was dropped and cannot be taken again. The process must then stop playing."""
        await asyncio.shield(self._keeper)


@asynccontextmanager
async def hold(
    url: str,
    shard_count: int | None,
    shard_ids: Collection[int] | None,
    on_wait: Callable[[], object] | None = None,
    heartbeat: Callable[[], Heartbeat | None] = lambda: None,
) -> AsyncIterator[Lease]:
    """Wait until no other process plays these shards, calling `on_wait` once if one does.

    None stands for all shards. Raises StorageError if the database cannot be reached at the first try.
    """
    lock = _lock(url, ShardClaim.of(shard_count, shard_ids), heartbeat)
    try:
        taken = await lock.take()
        if not taken and on_wait:
            on_wait()
        while not taken:
            await asyncio.sleep(POLL)
            with suppress(Unavailable):
                taken = await lock.take()
        keeper = asyncio.create_task(lock.keep(), name="lease")
        try:
            yield Lease(keeper)
        finally:
            keeper.cancel()
            await asyncio.wait([keeper])
    finally:
        await lock.release()


async def holders(url: str) -> list[LeaseHolder]:
    """The processes that hold a lease now. It takes none, and makes no file."""
    place = locate(url)
    if isinstance(place, Path):
        return await file_holders(place)
    async with aclosing(database_at(place)) as database:
        from bot.hosting.postgres_locks import advisory_holders

        return await advisory_holders(database)


def turn(url: str, queue: int) -> AbstractAsyncContextManager[None]:
    """Waits until no other process has the turn in this queue. Raises StorageError if it cannot ask."""
    place = locate(url)
    if isinstance(place, Path):
        return file_turn(place, queue)
    from bot.hosting.postgres_locks import advisory_turn

    return advisory_turn(place, queue)


def _lock(url: str, claim: ShardClaim, heartbeat: Callable[[], Heartbeat | None]) -> ShardLock:
    place = locate(url)
    if isinstance(place, Path):
        return FileShardLock(place, claim, heartbeat)
    database = database_at(place)
    from bot.hosting.postgres_locks import AdvisoryShardLock
    from bot.storage.db.postgres import Postgres

    assert isinstance(database, Postgres)
    return AdvisoryShardLock(database, claim, heartbeat)
