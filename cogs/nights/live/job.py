"""One duty of a night. It looks at what is saved and does what is owed, so it may run at any time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.clock import now
from bot.delivery.failures import Failure, TemporaryFailure
from bot.jobs import EARLY, Backoff, Tasks
from bot.storage import StorageError
from cogs.nights.rules.night import NightRefusal

log = logging.getLogger(__name__)

_AFTER_FAULT = 60.0
_LONGEST_SLEEP = 6 * 3600  # a timer stands still while its machine is suspended


class Job:
    def __init__(
        self, tasks: Tasks, place: str, work: Callable[[], Awaitable[float | None]], longest_wait: float = 60
    ) -> None:
        """`work` gives the time at which to run it again, if there is one. `place` is for the log.

        While Discord refuses, it is tried less and less often, down to once in `longest_wait`.
        """
        self._tasks, self._place, self._work = tasks, place, work
        self._timer: asyncio.TimerHandle | None = None
        self._backoff, self._refusals = Backoff(0.5, 30), Backoff(30, longest_wait)
        self._running = self._again = self._failing = self._stopped = False

    def poke(self) -> None:
        """After a failure it waits out its time, or saving each attempt would bring on the next."""
        if self._running:
            self._again = True
        elif not self._failing:
            self._begin()

    def retry(self) -> None:
        """What was refused may now be allowed."""
        if self._failing and not self._running:
            self._begin()

    def stop(self) -> None:
        self._stopped = True
        self._call_off()

    def _begin(self) -> None:
        self._call_off()
        if not self._stopped:
            self._running, self._again = True, False
            self._tasks.start(self._run())

    async def _run(self) -> None:
        self._failing = True
        try:
            when = await self._work()
            self._failing = False
            self._backoff.reset()
            self._refusals.reset()
            wait = 0 if self._again else _LONGEST_SLEEP if when is None else when - now()
        except NightRefusal:
            wait = _AFTER_FAULT  # it was retired meanwhile
        except (TemporaryFailure, StorageError) as error:
            log.info("%s: something will be tried again: %s", self._place, error)
            wait = self._backoff.next(error.wait if isinstance(error, TemporaryFailure) else 0)
        except Failure as failure:
            log.warning("%s: Discord refused a request: %s", self._place, failure)
            wait = self._refusals.next(failure.wait)
        except Exception:
            log.exception("%s: a step failed", self._place)
            wait = _AFTER_FAULT
        self._running = False
        if wait <= EARLY:
            self._begin()
        elif not self._stopped:
            self._timer = asyncio.get_running_loop().call_later(min(wait, _LONGEST_SLEEP), self._begin)

    def _call_off(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
