"""Locks on shards for PostgreSQL: advisory locks, one a shard, on a connection of their own."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy import text

from bot.hosting.claims import (
    POLL,
    RENEWED_EVERY,
    Heartbeat,
    LeaseHolder,
    ShardClaim,
    read_heartbeat,
    write_heartbeat,
)
from bot.storage.db.address import Server
from bot.storage.db.database import Database
from bot.storage.db.opening import STARTING_PATIENCE
from bot.storage.db.postgres import Postgres
from bot.storage.errors import Unavailable

_PATIENCE = 10.0  # seconds

# A lock's two keys are _BASE plus the shard count, and the shard.
_BASE = 0x55 << 24
_GATE = f"SELECT pg_advisory_xact_lock({_BASE - 1}, 0)"
_TURN = f"SELECT pg_try_advisory_lock({_BASE - 2}, $1)"
_HELD = f"""
    SELECT classid::bigint - {_BASE}, objid::bigint, pid, coalesce(application_name, ''),
        coalesce(extract(epoch FROM clock_timestamp() - state_change), 0)::float
    FROM pg_locks LEFT JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND objsubid = 2 AND granted AND classid::bigint >> 24 = {_BASE >> 24}
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
# The heartbeat follows the connection's own name, where every other connection can read it.
_RENAME = "SELECT set_config('application_name', $1, false)"
_TAKE = "SELECT pg_advisory_lock($1, shard) FROM unnest($2::int[]) AS shard"


class AdvisoryShardLock:
    """A `ShardLock` for processes on any machine."""

    def __init__(
        self, database: Postgres, claim: ShardClaim, heartbeat: Callable[[], Heartbeat | None]
    ) -> None:
        self._heartbeat = heartbeat
        self._database = database
        self._claim = claim
        self._name = f"uno-bot {secrets.token_hex(6)}"
        self._connection: Any = None

    async def take(self) -> bool:
        try:
            async with asyncio.timeout(_PATIENCE):
                if self._connection is None:
                    self._connection = await self._database.connect()
                    await self._beat()
                async with self._connection.transaction():
                    return await self._claim_if_free()
        except Postgres.faults as error:
            self._drop()
            raise self._database.explain(error) from None

    async def keep(self) -> None:
        while True:
            with suppress(*Postgres.faults):
                while True:
                    await asyncio.sleep(RENEWED_EVERY)
                    async with asyncio.timeout(_PATIENCE):
                        await self._beat()
            self._drop()
            if not await self._take_again():
                return

    async def release(self) -> None:
        try:
            if self._connection is not None:
                with suppress(*Postgres.faults):
                    await self._connection.close(timeout=1)
        finally:
            self._drop()

    async def _take_again(self) -> bool:
        """Waits for the server, without which no move is saved either."""
        while True:
            with suppress(Unavailable):
                return await self.take()
            await asyncio.sleep(POLL)

    async def _beat(self) -> None:
        await self._connection.execute(_RENAME, f"{self._name} {write_heartbeat(self._heartbeat())}")

    async def _claim_if_free(self) -> bool:
        await self._connection.execute(_GATE)
        for shard_count, shard, pid, name, _ in await self._connection.fetch(_HELD):
            if name.startswith(self._name):  # our last connection, which the server has not yet seen die
                await self._connection.execute("SELECT pg_terminate_backend($1)", pid)
            elif self._claim.overlaps(ShardClaim.of(shard_count, [shard])):
                return False
        await self._connection.execute(_TAKE, _BASE + self._claim.shard_count, sorted(self._claim.shards))
        return True

    def _drop(self) -> None:
        if self._connection is not None:
            self._connection.terminate()
            self._connection = None


@asynccontextmanager
async def advisory_turn(server: Server, queue: int) -> AsyncIterator[None]:
    database = Postgres(server)
    try:
        connection = await database.connect()
        try:
            while not await connection.fetchval(_TURN, queue, timeout=_PATIENCE):
                await asyncio.sleep(0.1)
            yield
        finally:
            connection.terminate()
    except Postgres.faults as error:
        raise database.explain(error) from None


async def advisory_holders(database: Database) -> list[LeaseHolder]:
    held = (await database.read(lambda db: db.execute(text(_HELD)), STARTING_PATIENCE)).all()
    return [
        LeaseHolder(
            ShardClaim.of(count, [row[1] for row in held if row[2] == pid]),
            read_heartbeat(name.split(" ")[-1]),
            age,
        )
        for count, _, pid, name, age in {row[2]: row for row in held}.values()
    ]
