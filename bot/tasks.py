"""Private. Background tasks that are kept alive, report their failures, and can be stopped together."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

log = logging.getLogger(__name__)

# Timers and the clock round differently, so what is due within this many seconds is due now.
EARLY = 0.001

T = TypeVar("T")
Parts = TypeVarTuple("Parts")
_LONG_WORK = ThreadPoolExecutor(1, "long work")


async def in_turn(work: Callable[[*Parts], T], *parts: *Parts) -> T:
    """For long work that any member can ask for: one piece at a time, off the event loop.

    Every busy thread takes its share of the interpreter, and a pool of them starves the saving of moves.
    """
    return await asyncio.get_running_loop().run_in_executor(_LONG_WORK, work, *parts)


class Tasks:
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
