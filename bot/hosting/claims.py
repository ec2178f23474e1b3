"""Claims on shards, and the file locks that hold them beside an SQLite database."""

import asyncio
import os
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from bot.hosting import notes
from bot.hosting.notes import Holder, Note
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
        """Keeps the note fresh, and returns when a lock that was taken is held no more."""

    async def release(self) -> None: ...


class FileLock:
    """Each holder has a tiny SQLite file that lists its shards, and keeps a write transaction open on it.

    SQLite's locks work on every system, die with their process, and leave the list readable meanwhile.
    """

    def __init__(self, database: Path, claim: Claim, note: Callable[[], Note | None]) -> None:
        self._database = database
        self._note = note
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
        assert self._held
        file, last = self._held[1].with_suffix(".note"), None
        while True:
            with suppress(OSError):  # a note that is not renewed shows as stale, which is the truth
                if (note := notes.written(self._note())) == last and file.exists():
                    file.touch()
                else:
                    file.with_suffix(".draft").write_text(note)
                    file.with_suffix(".draft").replace(file)
                    last = note
            await asyncio.sleep(notes.RENEWED_EVERY)

    async def release(self) -> None:
        if self._held:
            connection, path = self._held
            self._held = None
            connection.close()
            _remove(path)

    def _is_in_the_way(self, path: Path) -> bool:
        # A claim that vanishes meanwhile is made anew here, found unlocked, and removed again.
        if claim := _held_by(path):
            return any(self._claim.overlaps(claim.shard_count, shard) for shard in claim.shards)
        _remove(path)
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


@asynccontextmanager
async def file_turn(database: Path, queue: int) -> AsyncIterator[None]:
    folder = _folder(database)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(_connect(folder / f"{queue}.turn")) as turn:
            while not _lock(turn):
                await asyncio.sleep(0.1)
            yield
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"Cannot use the locks in {folder}: {one_line(error)}.") from None


async def file_holders(database: Path) -> list[Holder]:
    folder, found = _folder(database), []
    if not os.path.exists(folder / "gate"):
        return []
    if not os.access(folder / "gate", os.W_OK):
        raise Unavailable(f"This user cannot test the locks in {folder}. Run the command as the bot's user.")
    try:
        # Testing a claim locks it for a moment, which a process that is starting must not see.
        with closing(_connect(folder / "gate")) as gate:
            while not _lock(gate):
                await asyncio.sleep(0.01)
            for path in folder.glob("*.claim"):
                if claim := _held_by(path):
                    found.append(Holder(*claim, *_note_in(path.with_suffix(".note"))))
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"Cannot test the locks in {folder}: {one_line(error)}.") from None
    return found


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


def _held_by(path: Path) -> Claim | None:
    """None if its process has gone."""
    with closing(_connect(path)) as other:
        try:
            if not _lock(other) and (rows := other.execute("SELECT * FROM claim").fetchall()):
                return Claim(rows[0][0], frozenset(shard for _, shard in rows))
        except sqlite3.DatabaseError as error:
            if code_of(error) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):  # by a power cut
                raise
    return None


def _note_in(file: Path) -> tuple[Note | None, float]:
    try:
        return notes.read(file.read_text()), time.time() - file.stat().st_mtime
    except FileNotFoundError:
        return None, 0


def _remove(claim: Path) -> None:
    for suffix in (".note", ".draft", ".claim"):
        with suppress(OSError):
            claim.with_suffix(suffix).unlink()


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
