"""What the holder of a lease says of itself, for `uno-bot status` to read from another process."""

from typing import NamedTuple

import msgspec

RENEWED_EVERY = 1.0  # seconds


class Note(msgspec.Struct, frozen=True, array_like=True):
    """On PostgreSQL it is part of a connection's name, which has room for 63 bytes in all."""

    version: str
    started: int
    connected: bool
    servers: int


class Holder(NamedTuple):
    shard_count: int  # 0 for all shards
    shards: frozenset[int]
    note: Note | None  # None from a restore, or a version before 0.3.0
    silent_for: float  # seconds since the note was renewed


def written(note: Note | None) -> str:
    return msgspec.json.encode(note).decode()


def read(text: str) -> Note | None:
    try:
        return msgspec.json.decode(text, type=Note)
    except msgspec.DecodeError:
        return None
