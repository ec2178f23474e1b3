"""Grouping the changes that arrive while a transaction is under way into the next one."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.chats import note_play
from bot.storage.crediting.credit import credit_hand
from bot.storage.crediting.results import close_match
from bot.storage.crediting.solo import close_solo
from bot.storage.db.database import PATIENCE, Database
from bot.storage.db.sqlite import SQLite
from bot.storage.errors import Conflict, Unavailable
from bot.storage.records import Change
from bot.storage.saved import snapshots

# Each is told the seconds that a change took, from being asked for until it was durable or had failed.
commit_timers: list[Callable[[float], None]] = []


class _Waiting(NamedTuple):
    """A change in the queue, and the future that its caller awaits."""

    change: Change
    deadline: float
    outcome: asyncio.Future[None]

    def settle(self, error: Exception | None) -> None:
        if self.outcome.done():  # its caller was cancelled
            return
        for timer in commit_timers:
            timer(self.outcome.get_loop().time() - self.deadline + PATIENCE)
        if error is None:
            self.outcome.set_result(None)
        else:
            self.outcome.set_exception(error)


class _Attempt:
    """One try at writing a group. If it fails, `culprit` is the change that was at fault, if one was."""

    def __init__(self, group: list[_Waiting]) -> None:
        self.group = group
        self.culprit: _Waiting | None = None

    async def apply(self, db: AsyncConnection) -> list[Conflict | None]:
        conflicts, self.culprit = [], None
        if await self._all_moves(db):
            return [None] * len(self.group)
        for waiting in self.group:
            try:
                conflicts.append(await _apply(db, waiting.change))
            except Exception:
                self.culprit = waiting
                raise
        return conflicts

    async def _all_moves(self, db: AsyncConnection) -> bool:
        """On SQLite a statement takes three rounds of the event loop, and those are long when it is busy."""
        changes = [waiting.change for waiting in self.group]
        if len(changes) < 2 or changes[0].scores or not db.dialect.supports_sane_multi_rowcount:
            return False
        # Whatever is wrong shows again when they are saved one by one, and with it which is at fault.
        with contextlib.suppress(Exception):
            if await snapshots.save_moves(db, [change.snapshot for change in changes]):
                return True
        await db.rollback()
        return False


async def _apply(db: AsyncConnection, change: Change) -> Conflict | None:
    if conflict := await snapshots.save(db, change.snapshot):
        return conflict
    if change.hand:
        await credit_hand(db, change.snapshot, change.hand)
    if change.result:
        await close_match(db, change.snapshot, change.result)
    if change.solo:
        await close_solo(db, change.snapshot, change.solo)
    elif change.scores:
        await note_play(db, change.snapshot)
    return None


async def _write_at_once(database: SQLite, group: list[_Waiting], patience: float) -> None:
    """Settles those of the group that this saves."""
    saved = await snapshots.save_moves_at_once(database, [each.change.snapshot for each in group], patience)
    for waiting in group:
        if waiting.change.snapshot.match in saved:
            waiting.settle(None)


class Commits:
    """Writes the changes of all matches. Moves and scores queue apart, so that no move waits for a score."""

    def __init__(self, database: Database) -> None:
        self._moves = _Lane(database, largest_group=100)
        # Scoring takes a dozen statements. Moves are saved beside it on a server, and in between on a file.
        self._scores = _Lane(database, largest_group=5)

    def submit(self, change: Change) -> asyncio.Future[None]:
        return (self._scores if change.scores else self._moves).submit(change)

    async def finish(self) -> None:
        await self._moves.finish()
        await self._scores.finish()


class _Lane:
    """A queue of changes, written a group at a time by one task."""

    def __init__(self, database: Database, largest_group: int) -> None:
        self._database = database
        self._largest = largest_group
        self._queue: list[_Waiting] = []
        self._group: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    def submit(self, change: Change) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[None] = loop.create_future()
        self._queue.append(_Waiting(change, loop.time() + PATIENCE, outcome))
        if self._writer is None:
            self._writer = loop.create_task(self._drain(), name="storage commits")
            # A callback, since a task that is cancelled before it starts runs no `finally`.
            self._writer.add_done_callback(self._interrupted)
        return outcome

    async def finish(self) -> None:
        if self._writer is not None:
            await asyncio.wait([self._writer])

    async def _drain(self) -> None:
        while self._queue:
            self._group, self._queue = self._queue[: self._largest], self._queue[self._largest :]
            await self._write(self._group)
        assert self._writer is not None
        self._writer.remove_done_callback(self._interrupted)
        self._writer, self._group = None, []

    def _interrupted(self, _writer: asyncio.Task[None]) -> None:
        for waiting in self._group + self._queue:
            waiting.settle(Unavailable("Saving was interrupted."))
        self._writer, self._group, self._queue = None, [], []

    async def _write(self, group: list[_Waiting]) -> None:
        now = asyncio.get_running_loop().time
        # In order of server, so that two processes take their locks in the same order.
        group.sort(key=lambda waiting: waiting.change.snapshot.guild)
        at_once = not group[0].change.scores
        while group := [waiting for waiting in group if not waiting.outcome.done()]:
            attempt = _Attempt(group)
            # The floor gives a fair try to changes whose time went on a stall of the event loop.
            patience = max(min(waiting.deadline for waiting in group) - now(), 0.25)
            try:
                if at_once and isinstance(self._database, SQLite):
                    at_once = False
                    await _write_at_once(self._database, group, patience)
                    continue
                conflicts = await self._database.write(attempt.apply, patience)
            except Exception as error:
                # A change at fault fails alone, and the rest are tried again. Any other failure may have
                # come during COMMIT, so nothing is repeated after it.
                for waiting in [attempt.culprit] if attempt.culprit else group:
                    waiting.settle(error)
                if isinstance(error, Unavailable):
                    for waiting in group + self._queue:
                        if waiting.deadline <= now():
                            waiting.settle(error)
            else:
                for waiting, conflict in zip(group, conflicts, strict=True):
                    waiting.settle(conflict)
