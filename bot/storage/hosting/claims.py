"""Claims on shards, and the file locks that hold them beside an SQLite database."""

import asyncio
import os
import secrets
import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from bot.storage.db.sqlite import code_of
from bot.storage.errors import Unavailable, one_line


class Claim(NamedTuple):
    shard_count: int  # 0 for all shards
    shards: frozenset[int]

    @classmethod
    def of(cls, shard_count: int | None, shard_ids: Collection[int] | None) -> Self:
        if shard_count is None or shard_ids is None:
            return cls(0, frozenset([0]))
        return cls(shard_count, frozenset(shard_ids))

    def overlaps(self, shard_count: int, shard: int) -> bool:
        return shard_count != self.shard_count or shard in self.shards


class Lock(Protocol):
    async def take(self) -> bool:
        """False if another process has an overlapping claim."""

    async def dropped(self) -> None:
        """Returns when a lock that was taken is held no more."""

    async def release(self) -> None: ...


class FileLock:
    """Each holder has a tiny SQLite file that lists its shards, and keeps a write transaction open on it.

    SQLite's locks work on every system, die with their process, and leave the list readable meanwhile.
    """

    def __init__(self, database: Path, claim: Claim) -> None:
        self._database = database
        self._claim = claim
        self._held: tuple[sqlite3.Connection, Path] | None = None

    async def take(self) -> bool:
        try:
            check_locks(self._database)
            folder = _folder(self._database)
            folder.mkdir(parents=True, exist_ok=True)
            # One process at a time looks and claims.
            with closing(_connect(folder / "gate")) as gate:
                while not _lock(gate):
                    await asyncio.sleep(0.01)
                if any(self._is_in_the_way(path) for path in folder.glob("*.claim")):
                    return False
                self._stake(folder / f"{secrets.token_hex(8)}.claim")
                return True
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(
                f"Cannot use the database {self._database}: {one_line(error)}. "
                "Name a file in a writable folder in DATABASE_URL."
            ) from None

    async def dropped(self) -> None:
        await asyncio.Event().wait()

    async def release(self) -> None:
        if self._held:
            connection, path = self._held
            self._held = None
            connection.close()
            with suppress(OSError):
                path.unlink()

    def _is_in_the_way(self, path: Path) -> bool:
        # A claim that vanishes meanwhile is made anew here, found unlocked, and removed again.
        with closing(_connect(path)) as other:
            try:
                if not _lock(other):
                    return any(self._claim.overlaps(*row) for row in other.execute("SELECT * FROM claim"))
            except sqlite3.DatabaseError as error:
                if code_of(error) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):  # by a power cut
                    raise
        with suppress(OSError):
            path.unlink()
        return False

    def _stake(self, path: Path) -> None:
        connection = _connect(path)
        try:
            connection.executescript("PRAGMA synchronous=OFF; CREATE TABLE claim (shard_count, shard)")
            rows = [(self._claim.shard_count, shard) for shard in self._claim.shards]
            connection.executemany("INSERT INTO claim VALUES (?, ?)", rows)
            connection.execute("BEGIN IMMEDIATE")
        except BaseException:
            connection.close()
            raise
        self._held = connection, path


def check_locks(database: Path) -> None:
    """A trial run as another user leaves locks that this one cannot take."""
    folder = _folder(database)
    usable = os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK)
    gate = folder / "gate"
    if (os.path.exists(folder) and not usable) or (os.path.exists(gate) and not os.access(gate, os.W_OK)):
        raise Unavailable(
            f"Cannot use the database {database}: this user cannot write in {folder}. "
            "Stop any other copy of the bot, and delete that."
        )


def _folder(database: Path) -> Path:
    return Path(f"{database.resolve()}-locks")


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, timeout=0)


def _lock(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if code_of(error) != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
