"""Keeping under Discord's limit of 50 requests a second for the whole bot."""

import asyncio
from collections import deque

PER_SECOND = 45
# Requests reach Discord less evenly than they leave.
_WINDOW = 1.1
_SHORT_AT, _CHORES_UP_TO = 0.65, 0.8


class Budget:
    """Makes requests with the bot's own token wait, so that there are never too many in a second."""

    def __init__(self, share: float | None) -> None:
        """`share` is this process's part of the limit; None keeps no count."""
        rate = PER_SECOND * (share or 1)
        self._limit = None if share is None else max(1, int(rate))
        # Of more processes than there are requests in a second, each gets one in a longer time.
        self._window = _WINDOW / min(1, rate)
        self._spent: deque[float] = deque()
        self._queues = {False: asyncio.Lock(), True: asyncio.Lock()}

    @property
    def short(self) -> bool:
        return self._limit is not None and self._used() >= self._limit * _SHORT_AT

    async def spend(self, *, chore: bool) -> None:
        """A chore is a request that nobody is waiting to see, so it leaves room for the others."""
        if self._limit is None:
            return
        most = max(1, int(self._limit * _CHORES_UP_TO)) if chore else self._limit
        async with self._queues[chore]:
            while self._used() >= most:
                await asyncio.sleep(self._spent[-most] + self._window - _now())
            self._spent.append(_now())

    def _used(self) -> int:
        oldest = _now() - self._window
        while self._spent and self._spent[0] <= oldest:
            self._spent.popleft()
        return len(self._spent)


def _now() -> float:
    return asyncio.get_running_loop().time()
