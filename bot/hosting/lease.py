"""The right to play a set of shards, so that of two processes overlapping in a deploy only one does."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import aclosing, asynccontextmanager, suppress
from pathlib import Path

from bot.hosting.claims import Claim, FileLock, Lock, file_holders
from bot.hosting.notes import Holder, Note
from bot.storage.db.address import Server, locate
from bot.storage.db.opening import database_at
from bot.storage.errors import Unavailable

_POLL = 0.25  # seconds


class Lease:
    def __init__(self, lock: Lock) -> None:
        self._lock = lock
        self._lost = asyncio.Event()

    async def lost(self) -> None:
        """Returns if the database dropped the lease and another process took it first."""
        await self._lost.wait()

    async def _keep(self) -> None:
        while True:
            await self._lock.dropped()
            while True:
                with suppress(Unavailable):
                    if await self._lock.take():
                        break
                    self._lost.set()
                    return
                await asyncio.sleep(_POLL)


@asynccontextmanager
async def hold(
    url: str,
    shard_count: int | None,
    shard_ids: Collection[int] | None,
    on_wait: Callable[[], object] | None = None,
    note: Callable[[], Note | None] = lambda: None,
) -> AsyncIterator[Lease]:
    """Wait until no other process plays these shards, calling `on_wait` once if one does.

    None stands for all shards. Raises StorageError if the database cannot be reached at the first try.
    """
    claim = Claim.of(shard_count, shard_ids)
    place = locate(url)
    lock = FileLock(place, claim, note) if isinstance(place, Path) else _advisory_lock(place, claim, note)
    try:
        taken = await lock.take()
        if not taken and on_wait:
            on_wait()
        while not taken:
            await asyncio.sleep(_POLL)
            with suppress(Unavailable):
                taken = await lock.take()
        lease = Lease(lock)
        keeper = asyncio.create_task(lease._keep(), name="lease")
        try:
            yield lease
        finally:
            keeper.cancel()
            await asyncio.wait([keeper])
    finally:
        await lock.release()


async def holders(url: str) -> list[Holder]:
    """The processes that hold a lease now. It takes none, and makes no file."""
    place = locate(url)
    if isinstance(place, Path):
        return await file_holders(place)
    async with aclosing(database_at(place)) as database:
        from bot.hosting.advisory import advisory_holders

        return await advisory_holders(database)


def _advisory_lock(server: Server, claim: Claim, note: Callable[[], Note | None]) -> Lock:
    database = database_at(server)  # first, as it is what reports a missing driver
    from bot.hosting.advisory import AdvisoryLock
    from bot.storage.db.postgres import Postgres

    assert isinstance(database, Postgres)
    return AdvisoryLock(database, claim, note)
