"""Transactions that end in time, and fail in one line with a cure, on either kind of database."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from sqlalchemy import Executable, Row
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.errors import Unavailable

T = TypeVar("T")
Kind = Literal["sqlite", "postgresql"]
Work = Callable[[AsyncConnection], Awaitable[T]]  # it may be run again after a rollback

PATIENCE = 2.0  # seconds; Discord wants a tap answered in three
NO_ANSWER = TimeoutError("it does not answer")


class Database(ABC):
    """Runs functions in read or write transactions, each with a time limit."""

    kind: Kind
    faults: tuple[type[Exception], ...] = (DBAPIError, OSError)

    def __init__(self, name: str, reader: AsyncEngine, writer: AsyncEngine) -> None:
        """Two engines, so that no number of slow reads keeps a move from being saved."""
        self.name = name  # safe to show
        self._reader, self._writer = reader, writer
        self._running: set[asyncio.Task[Any]] = set()
        self._setbacks: dict[AsyncEngine, DBAPIError] = {}  # the latest after which work was tried again
        self._closed = False

    async def read(self, work: Work[T], patience: float | None = PATIENCE) -> T:
        """Run the work on one unchanging view of the database."""
        return await self._in_time(self._reader, work, patience)

    async def write(self, work: Work[T], patience: float | None = PATIENCE) -> T:
        """Run the work in one transaction, durable on return."""
        return await self._in_time(self._writer, work, patience)

    async def rows(self, query: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Row[Any]]:
        """For a read that is one statement."""
        return (await self._in_time(self._reader, lambda db: db.execute(query, values), PATIENCE)).all()

    async def aclose(self) -> None:
        self._closed = True
        try:
            for task in self._running:
                _give_up(task)
            if self._running:
                await asyncio.wait(self._running, timeout=PATIENCE)
            await self._reader.dispose()
        finally:
            await self._writer.dispose()  # last, as it is the one that folds SQLite's log into the file

    @abstractmethod
    async def scrub(self) -> None:
        """Clear what was deleted out of the database's files, where that is in our hands."""

    @abstractmethod
    def explain(self, error: BaseException) -> Unavailable: ...

    @abstractmethod
    def _may_pass(self, error: DBAPIError, tries: int) -> bool:
        """Whether to try again at once."""

    async def _in_time(self, engine: AsyncEngine, work: Work[T], patience: float | None) -> T:
        if self._closed:
            raise Unavailable("The database has been closed.")
        earlier = self._setbacks.get(engine)
        # A task of its own, because once cancelled it waits for its connection to close, however stuck.
        task = asyncio.create_task(self._transact(engine, work), name="storage transaction")
        self._running.add(task)
        task.add_done_callback(self._ended)
        try:
            await asyncio.wait([task], timeout=patience)
        finally:
            _give_up(task)
        if task.cancelled():
            raise Unavailable("The database has been closed.")
        if not task.done():
            # Work that never got a connection was held up by whatever held up the work ahead of it.
            setback = self._setbacks.get(engine)
            raise self.explain(NO_ANSWER if setback is None or setback is earlier else setback)
        try:
            return task.result()
        except self.faults as error:
            raise self.explain(error) from None

    async def _transact(self, engine: AsyncEngine, work: Work[T]) -> T:
        tries = 0
        while True:
            tries, committing = tries + 1, False
            try:
                # Not `async with`: it closes in a task of its own, and if that is cancelled the connection
                # never returns to the pool.
                db = await engine.connect()
                try:
                    result = await work(db)
                    committing = True
                    await db.commit()
                    return result
                finally:
                    await db.close()
            except DBAPIError as error:
                if committing or not self._may_pass(error, tries):
                    raise
                self._setbacks[engine] = error

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # or asyncio would log one that came after its caller gave up


def _give_up(task: asyncio.Task[Any]) -> None:
    if not task.cancelling():  # a second time would interrupt the closing of its connection
        task.cancel()
