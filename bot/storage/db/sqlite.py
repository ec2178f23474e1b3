"""SQLite through aiosqlite: one kept connection that writes, and one that reads."""

import asyncio
import sqlite3
import threading
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import aiosqlite
from sqlalchemy import URL, event, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.db.checkpoints import Checkpoints
from bot.storage.db.database import NO_ANSWER, PATIENCE, Database, T, Work
from bot.storage.db.files import create_private
from bot.storage.errors import StorageError, Unavailable, one_line

_BUSY = 0.1  # seconds that SQLite waits for a lock before we look whether the caller still cares
_REWRITE_UP_TO = 16 << 20  # bytes; rewriting a larger file would hold up play
_WRITING = """
    PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
    PRAGMA secure_delete=ON; PRAGMA journal_size_limit=16777216
"""

_TOO_SLOW = "Check whether the processor or the disk is overloaded"
_CURES = {
    sqlite3.SQLITE_BUSY: "Close the program that has it locked",
    sqlite3.SQLITE_FULL: "Free some disk space",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space",
    sqlite3.SQLITE_NOTADB: "Name another file in DATABASE_URL, or restore a backup",
    sqlite3.SQLITE_CORRUPT: "Restore a backup",
    sqlite3.SQLITE_ERROR: "Check that DATABASE_URL names this bot's own database",
    sqlite3.SQLITE_CANTOPEN: "Name a writable file in a writable folder in DATABASE_URL",
    sqlite3.SQLITE_READONLY: "Make the file and its folder writable, or change DATABASE_URL",
}


def code_of(error: BaseException) -> int:
    return int(getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)) & 0xFF


def reading_uri(path: Path) -> str:
    # On closing, "rw" would fold an existing log into the file, and "ro" would leave a new log behind.
    return f"{path.as_uri()}?mode={'ro' if Path(f'{path}-wal').exists() else 'rw'}"


class SQLite(Database):
    """A `Database` in one file."""

    kind = "sqlite"

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
            raise StorageError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed. "
                "Install a newer Python, or use PostgreSQL."
            )
        self._wrote = False
        self._idle_writer: aiosqlite.Connection | None = None
        self._checkpoints = Checkpoints(path)
        self._connections: WeakSet[aiosqlite.Connection] = WeakSet()
        self._threads: WeakSet[threading.Thread] = WeakSet()
        super().__init__(str(path), self._engine(path, writes=False), self._engine(path, writes=True))

    async def read(self, work: Work[T], patience: float | None = PATIENCE) -> T:
        async def begun(db: AsyncConnection) -> T:
            await db.exec_driver_sql("BEGIN")  # the driver begins none for SELECT
            return await work(db)

        return await super().read(begun, patience)

    async def write(self, work: Work[T], patience: float | None = PATIENCE) -> T:
        try:
            return await super().write(work, patience)
        finally:
            self._checkpoints.soon()

    async def write_at_once(self, sql: str, values: Sequence[object], patience: float) -> Iterable[Any]:
        """Run one statement as a transaction of its own, and give its rows. It must begin with WITH.

        Before such a statement the driver sends no BEGIN, so this takes one hop to SQLite's thread where
        `write` takes four. It gives no rows, and changes nothing, if it would have to wait or is refused.
        """
        connection = self._idle_writer
        if connection is None or self._closed or connection.in_transaction:
            return ()
        try:
            async with asyncio.timeout(patience):
                return await connection.execute_fetchall(sql, values)
        except (sqlite3.OperationalError, TimeoutError) as error:
            if code_of(error) == sqlite3.SQLITE_BUSY:
                return ()
            # It may be stored all the same. No other may queue behind it, to be stored when nobody waits.
            self._idle_writer = None
            raise self.explain(NO_ANSWER if isinstance(error, TimeoutError) else error) from None
        except (sqlite3.Error, OverflowError):
            return ()
        finally:
            self._checkpoints.soon()

    def _engine(self, path: Path, *, writes: bool) -> AsyncEngine:
        threads = self._threads

        class Prepared(sqlite3.Connection):
            def __init__(self, *_arguments: Any, **_options: Any) -> None:
                threads.add(threading.current_thread())
                if writes:
                    create_private(path)
                uri = path.as_uri() if writes else reading_uri(path)
                # The driver sends BEGIN IMMEDIATE with the first change, which saves three thread hops.
                super().__init__(uri, uri=True, timeout=_BUSY, isolation_level="IMMEDIATE")
                try:
                    self.executescript(_WRITING if writes else "PRAGMA query_only=ON")
                except sqlite3.Error:
                    self.close()
                    raise

        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            connect_args={"factory": Prepared},
            pool_size=1,
            max_overflow=0,
            pool_reset_on_return=None,
            hide_parameters=True,
        )

        @event.listens_for(engine.sync_engine, "connect", insert=True)
        def note(connection: Any, _record: Any) -> None:
            self._connections.add(connection.driver_connection)
            self._wrote |= writes

        @event.listens_for(engine.sync_engine, "reset")
        def roll_back(connection: Any, _record: Any, state: Any) -> None:
            # Needed only after a failed COMMIT; the pool's own reset would cost every move a hop.
            if state.asyncio_safe and connection.driver_connection.in_transaction:
                connection.rollback()

        if writes:

            @event.listens_for(engine.sync_engine, "checkout")
            def taken(*_arguments: Any) -> None:
                self._idle_writer = None

            @event.listens_for(engine.sync_engine, "checkin")
            def returned(connection: Any, _record: Any) -> None:
                self._idle_writer = connection and connection.driver_connection

        return engine

    async def scrub(self) -> None:
        async def rewrite(db: AsyncConnection) -> None:
            # secure_delete misses the copies that were left in a page's spare room when rows moved.
            size = text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            if await db.scalar(size) <= _REWRITE_UP_TO:
                await db.execute(text("VACUUM"))

        await self.write(rewrite)
        for _ in range(10):  # separate calls, so that moves are saved in between
            if not await self.write(lambda db: db.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)"))):
                return
        raise Unavailable(f"Another program is reading {self.name}, so its log cannot be cleared.")

    async def aclose(self) -> None:
        self._checkpoints.close(PATIENCE)
        try:
            await super().aclose()
        finally:
            # A cancellation can leave a connection outside the pool, and a thread must not outlive its loop.
            for connection in self._connections:
                connection.stop()
            for thread in list(self._threads):
                thread.join(PATIENCE)
            if self._wrote and Path(f"{self.name}-wal").exists():
                self._fold_log()

    def _fold_log(self) -> None:
        """A cancelled write closes its connection before the reader's, which cannot fold the log in."""
        self._wrote = False
        uri = f"{Path(self.name).as_uri()}?mode=rw"
        with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True, timeout=0)) as last:
            last.execute("PRAGMA schema_version")

    def explain(self, error: BaseException) -> Unavailable:
        code = sqlite3.SQLITE_CANTOPEN if isinstance(error, OSError) else code_of(error)
        cause = "it is locked" if code == sqlite3.SQLITE_BUSY else one_line(error)
        cure = _TOO_SLOW if isinstance(error, TimeoutError) else _CURES.get(code, "Try again")
        return Unavailable(f"Cannot use the database {self.name}: {cause}. {cure}.")

    def _may_pass(self, error: DBAPIError, tries: int) -> bool:
        return code_of(error) == sqlite3.SQLITE_BUSY
