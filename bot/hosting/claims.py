"""Which shards a process claims, what it reports while it plays them, and what a lock on them must do."""

from collections.abc import Collection
from typing import NamedTuple, Protocol, Self

import msgspec

RENEWED_EVERY = 1.0  # seconds between a holder's heartbeats
POLL = 0.25  # seconds between tries at a lock


class ShardClaim(NamedTuple):
    """The shards that one process plays."""

    shard_count: int  # 0 for all shards
    shards: frozenset[int]

    @classmethod
    def of(cls, shard_count: int | None, shard_ids: Collection[int] | None) -> Self:
        if shard_count is None or shard_ids is None:
            return cls(0, frozenset([0]))
        return cls(shard_count, frozenset(shard_ids))

    def overlaps(self, other: "ShardClaim") -> bool:
        return other.shard_count != self.shard_count or not self.shards.isdisjoint(other.shards)


class Heartbeat(msgspec.Struct, frozen=True, array_like=True):
    """What a running bot says of itself, for `uno-bot status` to read from another process.

    On PostgreSQL it is part of a connection's name, which has room for 63 bytes in all.
    """

    version: str
    started: int
    connected: bool
    servers: int


class LeaseHolder(NamedTuple):
    """A process that holds a lease, as another process sees it."""

    claim: ShardClaim
    heartbeat: Heartbeat | None  # None from a restore, or a version before 0.3.0
    silent_for: float  # seconds since its last heartbeat


class ShardLock(Protocol):
    """A lock on a claim, which dies with its process."""

    async def take(self) -> bool:
        """False if another process has an overlapping claim."""

    async def keep(self) -> None:
        """Renews the heartbeat, and takes the lock again if it drops. Returns once it is lost for good."""

    async def release(self) -> None: ...


def write_heartbeat(heartbeat: Heartbeat | None) -> str:
    return msgspec.json.encode(heartbeat).decode()


def read_heartbeat(text: str) -> Heartbeat | None:
    try:
        return msgspec.json.decode(text, type=Heartbeat)
    except msgspec.DecodeError:
        return None
