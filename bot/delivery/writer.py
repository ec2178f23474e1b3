"""A job that keeps something on Discord current: it sends the newest state, and skips those it missed."""

import asyncio
import logging
from collections.abc import Callable

from bot.delivery.failures import BadEmoji, Failure, Forbidden, TemporaryFailure
from bot.delivery.queue import Rank, WriteQueue
from bot.jobs import Job, TryAgain

log = logging.getLogger(__name__)

_FORBIDDEN_FOR = 60


class Writer(Job):
    """A job that waits for its turn in the `WriteQueue`, and for any answer that will replace its message.

    What cannot be written now is owed: `write` is called again until it raises nothing.
    """

    usual_rank = Rank.PUBLIC

    def __init__(self, queue: WriteQueue, name: str, on_idle: Callable[[], None] | None = None) -> None:
        super().__init__(queue.tasks, name, self._write_unless_held, on_idle=on_idle)
        self.holds = 0  # answers under way that will replace the message
        self._queue, self._rank = queue, self.usual_rank

    @property
    def idle(self) -> bool:
        return super().idle and not self.holds

    async def write(self) -> None:
        raise NotImplementedError

    def changed(self) -> None:
        """What it shows may have changed."""
        self.poke()

    def poke(self, delay: float = 0, rank: Rank | None = None) -> None:
        """Write in `delay` seconds, or as soon after as its rank allows."""
        rank = self.usual_rank if rank is None else rank
        if self._due is not None and rank < self._rank:
            delay = min(delay, self._due - asyncio.get_running_loop().time())
            self.cancel()
        if self._due is None:
            self._rank = rank
        super().poke(delay)

    def hold(self) -> None:
        """Write nothing until `release`."""
        self.holds += 1

    def release(self) -> None:
        self.holds -= 1
        self.cancel()
        if not self._is_current():
            self.poke()
        elif self._on_idle:
            self._on_idle()

    def cancel(self) -> None:
        self._queue.remove(self._begin, self._rank)
        super().cancel()

    def _is_current(self) -> bool:
        """True only if `write` would certainly do nothing."""
        return False

    def _on_due(self) -> None:
        if not self.holds:
            self._queue.add(self._begin, self._rank)

    async def _write_unless_held(self) -> None:
        if not self.holds:
            await self.write()

    def _failed(self, error: Exception) -> None:
        """Only what may pass is tried again by itself. The next change always brings another try."""
        if isinstance(error, Forbidden):
            self.poke(error.wait or _FORBIDDEN_FOR)
        elif isinstance(error, BadEmoji):
            super()._failed(TemporaryFailure(str(error)))
        elif isinstance(error, TryAgain):
            super()._failed(error)
        elif isinstance(error, Failure):
            log.error("%s: Discord refused a message: %s", self._name, error)
        else:
            log.error("%s: a message could not be drawn", self._name, exc_info=error)
