"""Work in the background: doing something at a given time, and trying again if it fails."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

log = logging.getLogger(__name__)
T = TypeVar("T")
Parts = TypeVarTuple("Parts")

# Timers and the clock round differently, so what is due within this many seconds is due now.
EARLY = 0.001
_AFTER_A_BUG = 60.0
_LONGEST_SLEEP = 6 * 3600  # a timer stands still while its machine is suspended
_LONG_WORK = ThreadPoolExecutor(1, "long work")


class Setback(Exception):
    """A failure that is no bug. Unless it is a `TryAgain`, it will last until someone mends its cause."""

    wait: float = 0  # the least time before another try


class TryAgain(Setback):
    """A failure that is likely to pass by itself."""


class Backoff:
    """The waits between tries: each is twice the last, up to `longest`."""

    __slots__ = ("_first", "_longest", "_next")  # there are two to each of many jobs

    def __init__(self, first: float, longest: float) -> None:
        self._first, self._longest = first, longest
        self._next = first

    def next(self, at_least: float = 0) -> float:
        wait, self._next = self._next, min(2 * self._next, self._longest)
        return max(wait, at_least)

    def reset(self) -> None:
        self._next = self._first


class Tasks:
    """Background tasks that are kept alive, report their failures, and can be stopped together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._closed = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._closed:
            work.close()
            return
        self.adopt(asyncio.create_task(work))

    def adopt(self, task: asyncio.Task[None]) -> None:
        self._running.add(task)
        task.add_done_callback(self._done)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def close(self, grace: float = 0) -> None:
        if grace and self._running:
            await asyncio.wait(self._running, timeout=grace)
        self._closed = True
        for task in self._running:
            task.cancel()
        await self.idle()

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)


class Job:
    """Runs some work when it is due, never twice at once, and again after a failure.

    The work looks at what is saved and does what is owed, so it does no harm if it runs early or twice. It
    returns the seconds until it should next run, or None to wait for a `poke`.
    """

    def __init__(
        self,
        tasks: Tasks,
        name: str,
        work: Callable[[], Awaitable[float | None]],
        *,
        retries: tuple[float, float] = (0.5, 30),
        refusals: tuple[float, float] = (30, 60),
        on_idle: Callable[[], None] | None = None,
    ) -> None:
        """`name` is for the log. `retries` and `refusals` are the first and the longest wait after a
        `TryAgain` and after any other `Setback`. `on_idle` is called after each run.
        """
        self.running = False
        self._tasks, self._name, self._work, self._on_idle = tasks, name, work, on_idle
        self._retries, self._refusals = Backoff(*retries), Backoff(*refusals)
        self._due: float | None = None  # by the event loop's clock, which never steps
        self._not_before = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._stopped = self._has_failed = False

    @property
    def idle(self) -> bool:
        return self._due is None and not self.running

    def poke(self, delay: float = 0) -> None:
        """Run within `delay` seconds, but not before the wait after a failure is over."""
        due = max(_now() + min(delay, _LONGEST_SLEEP), self._not_before)
        if not self._stopped and (self._due is None or due < self._due):
            self.cancel()
            self._due = due
            self._schedule()

    def retry(self) -> None:
        """If it is waiting after a failure, run it now: what was refused may be allowed."""
        if self._not_before > _now():
            self._not_before = 0
            self.poke()

    def cancel(self) -> None:
        """Call off the next run."""
        if self._timer:
            self._timer.cancel()
        self._due = self._timer = None

    def stop(self) -> None:
        self.cancel()
        self._stopped = True

    def _schedule(self) -> None:
        if self._due is None or self.running:
            return
        if (delay := self._due - _now()) > EARLY:
            self._timer = asyncio.get_running_loop().call_later(delay, self._on_due)
        else:
            self._on_due()

    def _on_due(self) -> None:
        """A subclass may wait its turn before it calls `_begin`."""
        self._begin()

    def _begin(self) -> None:
        self.running = True
        self._tasks.start(self._run())

    async def _run(self) -> None:
        self._due = None
        try:
            if not self._stopped and (again := await self._work()) is not None:
                self.poke(again)
            if self._has_failed:
                self._has_failed = False
                self._retries.reset()
                self._refusals.reset()
        except Exception as error:
            self._failed(error)
        finally:
            self.running = False
        self._schedule()
        if self._on_idle:
            self._on_idle()

    def _failed(self, error: Exception) -> None:
        if isinstance(error, TryAgain):
            log.warning("%s: will be tried again: %s", self._name, error)
            wait = self._retries.next(error.wait)
        elif isinstance(error, Setback):
            log.warning("%s: was refused: %s", self._name, error)
            wait = self._refusals.next(error.wait)
        else:
            log.error("%s: failed", self._name, exc_info=error)
            wait = _AFTER_A_BUG
        self._due, self._not_before, self._has_failed = None, _now() + wait, True
        self.poke()


async def retried(work: Callable[[], Awaitable[T]], within: float = math.inf, *, name: str = "") -> T:
    """Await work that does no harm twice, and repeat it after each `TryAgain`.

    No try begins later than `within` seconds after the first. With a `name`, each failure is logged.
    """
    backoff, until = Backoff(0.5, 60), _now() + within
    while True:
        try:
            return await work()
        except TryAgain as error:
            wait = backoff.next(error.wait)
            if _now() + wait > until:
                raise
            if name:
                log.warning("%s: will be tried again: %s", name, error)
        await asyncio.sleep(wait)


async def in_turn(work: Callable[[*Parts], T], *parts: *Parts) -> T:
    """For long work that any member can ask for: one piece at a time, off the event loop.

    Every busy thread takes its share of the interpreter, and a pool of them starves the saving of moves.
    """
    return await asyncio.get_running_loop().run_in_executor(_LONG_WORK, work, *parts)


def _now() -> float:
    return asyncio.get_running_loop().time()
