"""What a busy process does first: it answers taps, and then writes messages in order of rank.

The event loop runs whatever is ready in order of arrival, and a tap takes about eight of its rounds. So
writes start one to a round, and not while a tap is being answered.
"""

import asyncio
from collections.abc import Callable
from enum import IntEnum
from itertools import islice

from bot.jobs import EARLY, Tasks

Write = Callable[[], None]

# A tap may itself be waiting for a slow database. So a write that players wait for gives way only so long,
# and the others, which can be far behind, give way only to a tap that is no older than a quick one.
_GIVE_WAY, _QUICK_TAP = 0.03, 0.012
# A stream of taps would hold those up for good.
_STALE = 0.7
# Writes cost less in batches, so those that players wait for share a round once they have fallen behind.
_ONE_MORE_EVERY = 0.1
# Each request under way holds a socket, and a process is often allowed only 1,024. Those with the bot's own
# token are not counted: the budget bounds them, and a limit on them must not hold up the hands.
_MOST_REQUESTS = 250


class Rank(IntEnum):
    """How soon a write is wanted. A lower one goes first."""

    AWAITED = 0
    PUBLIC = 1
    UNHURRIED = 2


class WriteQueue:
    """Starts the writes that are due, the most awaited first."""

    def __init__(self) -> None:
        self.tasks = Tasks()  # the writes under way
        self._queues: list[dict[Write, float]] = [{} for _ in Rank]
        self._taps = self._requests = 0
        self._last_tap = 0.0
        self._looking = False
        self._timer: asyncio.TimerHandle | None = None

    def add(self, write: Write, rank: Rank) -> None:
        self._queues[rank][write] = asyncio.get_running_loop().time()
        self._look_soon()

    def remove(self, write: Write, rank: Rank) -> None:
        self._queues[rank].pop(write, None)

    def tap_began(self) -> None:
        self._taps += 1
        self._last_tap = asyncio.get_running_loop().time()

    def tap_ended(self) -> None:
        self._taps -= 1
        self._look_soon()

    def request_began(self) -> None:
        self._requests += 1

    def request_ended(self) -> None:
        self._requests -= 1
        if self._requests == _MOST_REQUESTS - 1:
            self._look_soon()

    def _look_soon(self) -> None:
        if not self._looking and any(self._queues):
            self._looking = True
            asyncio.get_running_loop().call_soon(self._look)

    def _look(self) -> None:
        self._looking = False
        if self._timer:
            self._timer.cancel()
            self._timer = None
        queue = next(filter(None, self._queues), None)
        if queue is None or self._requests >= _MOST_REQUESTS:
            return
        loop = asyncio.get_running_loop()
        awaited = [next(iter(each.values())) for each in self._queues[: Rank.UNHURRIED] if each]
        if awaited:
            until = min(awaited) + _GIVE_WAY
        else:
            until = min(self._last_tap + _QUICK_TAP, next(iter(queue.values())) + _STALE)
        if self._taps and until - loop.time() > EARLY:
            self._timer = loop.call_at(until, self._look_soon)
            return
        more = int((loop.time() - awaited[0]) / _ONE_MORE_EVERY) if awaited else 0
        for write in list(islice(queue, 1 + more)):
            del queue[write]
            write()
        self._look_soon()
