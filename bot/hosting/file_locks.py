"""Locks on shards for an SQLite database, as files in the folder `<database>-locks`.

Each holder locks a `.claim` file of its own. Beside it, `.shards` says what it plays and `.note` has its
heartbeat. One process at a time, the holder of `gate`, looks at the claims and adds its own.
"""

import asyncio
import logging
import os
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import msgspec
from filelock import ReadWriteLock, Timeout

from bot.hosting.claims import (
    RENEWED_EVERY,
    Heartbeat,
    LeaseHolder,
    ShardClaim,
    read_heartbeat,
    write_heartbeat,
)
from bot.storage.db.sqlite import code_of
from bot.storage.errors import Unavailable, one_line

log = logging.getLogger(__name__)

_FAULTS = (OSError, sqlite3.Error)


class FileShardLock:
    """A `ShardLock` for the processes of one machine."""

    def __init__(self, database: Path, claim: ShardClaim, heartbeat: Callable[[], Heartbeat | None]) -> None:
        self._database, self._claim, self._heartbeat = database, claim, heartbeat
        self._folder = _folder(database)
        self._file = self._folder / f"{secrets.token_hex(8)}.claim"
        self._lock: ReadWriteLock | None = None

    async def take(self) -> bool:
        if not os.path.exists(self._folder / "gate") and os.path.exists(f"{self._database.resolve()}-wal"):
            # The database is open and has no locks: they were deleted. Let their holder make them again.
            await asyncio.sleep(2 * RENEWED_EVERY)
        return await self._claim_if_free()

    async def keep(self) -> None:
        written = None
        while True:
            if not os.path.exists(self._file) and not await self._take_again():
                return
            note, text = self._file.with_suffix(".note"), write_heartbeat(self._heartbeat())
            with suppress(OSError):  # a heartbeat that is not renewed shows as stale, which is the truth
                if text == written and note.exists():
                    note.touch()
                else:
                    note.with_suffix(".draft").write_text(text)
                    note.with_suffix(".draft").replace(note)
                    written = text
            await asyncio.sleep(RENEWED_EVERY)

    async def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
            _remove(self._file)

    async def _take_again(self) -> bool:
        log.warning("The lock in %s was deleted; taking it again", self._folder)
        await self.release()
        try:
            return await self._claim_if_free()
        except Unavailable as error:
            log.error("%s", error)
            return False

    async def _claim_if_free(self) -> bool:
        try:
            check_locks(self._database)
            async with _locked(self._folder / "gate"):
                for file in self._folder.glob("*.claim"):
                    if not _is_held(file):
                        _remove(file)
                    elif self._claim.overlaps(_claim_of(file)):
                        return False
                self._file.with_suffix(".shards").write_bytes(msgspec.json.encode(self._claim))
                self._lock = _try_lock(self._file)
                return self._lock is not None
        except _FAULTS as error:
            raise Unavailable(
                f"Cannot use the database {self._database}: {one_line(error)}. "
                "Name a file in a writable folder in DATABASE_URL."
            ) from None


@asynccontextmanager
async def file_turn(database: Path, queue: int) -> AsyncIterator[None]:
    folder = _folder(database)
    try:
        async with _locked(folder / f"{queue}.turn"):
            yield
    except _FAULTS as error:
        raise Unavailable(f"Cannot use the locks in {folder}: {one_line(error)}.") from None


async def file_holders(database: Path) -> list[LeaseHolder]:
    folder = _folder(database)
    if not os.path.exists(folder / "gate"):
        return []
    if not os.access(folder / "gate", os.W_OK):
        raise Unavailable(f"This user cannot test the locks in {folder}. Run the command as the bot's user.")
    try:
        # Testing a claim locks it for a moment, which a process that is starting must not see.
        async with _locked(folder / "gate"):
            return [_holder_of(file) for file in folder.glob("*.claim") if _is_held(file)]
    except _FAULTS as error:
        raise Unavailable(f"Cannot test the locks in {folder}: {one_line(error)}.") from None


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


def _try_lock(file: Path) -> ReadWriteLock | None:
    """Of filelock's kinds, this one is SQLite's own lock, which every release of the bot heeds."""
    lock = ReadWriteLock(file, blocking=False, is_singleton=False)
    try:
        lock.acquire_write()
    except Timeout:
        lock.close()
        return None
    return lock


@asynccontextmanager
async def _locked(file: Path) -> AsyncIterator[None]:
    while (lock := _try_lock(file)) is None:
        await asyncio.sleep(0.05)
    with closing(lock):
        yield


def _is_held(claim: Path) -> bool:
    try:
        if (lock := _try_lock(claim)) is None:
            return True
        lock.close()
    except sqlite3.DatabaseError as error:
        if code_of(error) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):  # by a power cut
            raise
    return False


def _claim_of(file: Path) -> ShardClaim:
    """A holder that does not say which shards it plays is taken to play them all."""
    try:
        return msgspec.json.decode(file.with_suffix(".shards").read_bytes(), type=ShardClaim)
    except (FileNotFoundError, msgspec.DecodeError):
        return ShardClaim.of(None, None)


def _holder_of(file: Path) -> LeaseHolder:
    note = file.with_suffix(".note")
    try:
        heartbeat, age = read_heartbeat(note.read_text()), time.time() - note.stat().st_mtime
    except FileNotFoundError:
        heartbeat, age = None, 0
    return LeaseHolder(_claim_of(file), heartbeat, age)


def _remove(claim: Path) -> None:
    for suffix in (".note", ".draft", ".shards", ".claim"):
        with suppress(OSError):
            claim.with_suffix(suffix).unlink()
