"""One writer per message: it sends the newest state, and skips those it missed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.backoff import Backoff
from bot.storage import StorageError
from bot.tables.match import Match
from bot.tables.table import Table
from bot.tasks import EARLY
from bot.ui.clock import now
from bot.ui.components import Screen
from bot.ui.transport.failures import BadEmoji, Barred, Failure, Passing
from bot.ui.transport.queue import Rank, WriteQueue

log = logging.getLogger(__name__)

_BARRED_FOR = 60

Draw = Callable[[Match], Awaitable[Screen]]


class Writer:
    """What cannot be written now is owed: `write` is called again until it raises nothing."""

    usual_rank = Rank.PUBLIC

    def __init__(self, queue: WriteQueue, table: Table) -> None:
        self.on_idle: Callable[[], None] = lambda: None
        self.writing = False
        self.holds = 0  # answers under way that will replace this message
        self._queue, self._table = queue, table
        self._due: float | None = None
        self._rank = self.usual_rank
        self._timer: asyncio.TimerHandle | None = None
        self._backoff = Backoff(0.5, 30)
        self._not_before = 0.0
        self._stopped = False

    @property
    def match(self) -> Match:
        return self._table.match

    @property
    def idle(self) -> bool:
        return self._due is None and not self.writing and not self.holds

    async def write(self) -> None:
        raise NotImplementedError

    def changed(self) -> None:
        self.poke()

    def poke(self, delay: float = 0, rank: Rank | None = None) -> None:
        """Bring the message up to date in `delay` seconds, or as soon after as its rank allows."""
        due = max(now() + delay, self._not_before)
        rank = self.usual_rank if rank is None else rank
        if self._due is not None:
            due, rank = min(due, self._due), min(rank, self._rank)
        if (due, rank) != (self._due, self._rank) and not self._stopped:
            self.call_off()
            self._due, self._rank = due, rank
            self._schedule()

    def release(self) -> None:
        self.holds -= 1
        self.call_off()
        self.poke()

    def call_off(self) -> None:
        self._queue.remove(self._begin, self._rank)
        if self._timer:
            self._timer.cancel()
        self._due = self._timer = None

    def stop(self) -> None:
        self.call_off()
        self._stopped = True

    def _schedule(self) -> None:
        if self._due is None or self.writing or self.holds:
            return
        if (delay := self._due - now()) > EARLY:
            self._timer = asyncio.get_running_loop().call_later(delay, self._line_up)
        else:
            self._line_up()

    def _line_up(self) -> None:
        self._timer = None
        self._queue.add(self._begin, self._rank)

    def _begin(self) -> None:
        if not self.holds:
            self.writing = True
            self._queue.tasks.start(self._run())

    async def _run(self) -> None:
        try:
            if not self.holds and not self._stopped:
                self._due = None
                await self.write()
                self._backoff.reset()
        except Barred as failure:
            self.poke(failure.wait or _BARRED_FOR)
        except (Passing, BadEmoji, StorageError) as failure:
            log.info("%s: a message will be tried again: %s", place_of(self.match), failure)
            wait = self._backoff.next(failure.wait if isinstance(failure, Passing) else 0)
            self._due, self._not_before = None, now() + wait
            self.poke()
        except Failure as failure:
            log.error("%s: Discord refused a message: %s", place_of(self.match), failure)
        except Exception:
            log.exception("%s: a message could not be drawn", place_of(self.match))
        finally:
            self.writing = False
        self._schedule()
        self.on_idle()


def place_of(match: Match) -> str:
    """For the log."""
    return f"server {match.guild}, match {match.id}"
