"""What every call to Discord goes through: the budget, a time limit, and the waits that it is told."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import aiohttp
import discord

from bot.ui.clock import now
from bot.ui.transport.budget import Budget
from bot.ui.transport.failures import BadEmoji, InDoubt, Passing, classified, retry_after
from bot.ui.transport.queue import WriteQueue
from bot.ui.transport.reachability import Reachability

log = logging.getLogger(__name__)
T = TypeVar("T")
Call = Callable[[], Awaitable[T]]

# discord.py alone would try a 500 again for 25 seconds, which is longer than a turn may be.
PATIENCE = 6.0
UPLOAD_PATIENCE = 30.0
_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


@dataclass(slots=True)
class _Attempt:
    limit: asyncio.Timeout
    patience: float
    sent: float


_attempt: ContextVar[_Attempt | None] = ContextVar("attempt", default=None)


class Requests:
    """Each call raises a `Failure`, if anything.

    discord.py sleeps inside a call for the rate limits that it knows of, even after a success. Those sleeps
    are no failure, and cancelling one can block every later request. So the time limit runs only while a
    request is on the wire, which the client's `http_trace` tells.
    """

    def __init__(self, budget: Budget, queue: WriteQueue, reachability: Reachability) -> None:
        self.budget = budget
        self.queue = queue
        self.on_bad_emoji: Callable[[], None] = lambda: None
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._leaving)
        self.trace.on_request_end.append(self._answered)
        self._reachability = reachability
        self._blocked_until = 0.0

    async def by_bot(
        self, call: Call[T], channel: int = 0, patience: float = PATIENCE, *, chore: bool = False
    ) -> T:
        self._refuse_if_blocked()
        await self.budget.spend(chore=chore)
        return await self._make(call, channel, patience)

    async def by_token(self, call: Call[T], channel: int, patience: float = PATIENCE) -> T:
        """Through an interaction's token, which the budget does not count."""
        with self.queue.request():
            return await self._make(call, channel, patience)

    async def _make(self, call: Call[T], channel: int, patience: float) -> T:
        attempt = _Attempt(asyncio.timeout(None), patience, now())
        previous = _attempt.set(attempt)
        try:
            async with attempt.limit:
                answer = await call()
        except _ERRORS as error:
            failure = classified(error)
            if isinstance(failure, InDoubt):
                self._reachability.request_failed(channel, attempt.sent)
            else:
                self._reachability.request_answered(channel)
            if isinstance(failure, BadEmoji):
                self.on_bad_emoji()
            raise failure from None
        finally:
            _attempt.reset(previous)
        self._reachability.request_answered(channel)
        return answer

    async def _leaving(self, *_: object) -> None:
        if attempt := _attempt.get():
            self._refuse_if_blocked()
            if attempt.limit.when() is None:
                attempt.sent = now()
                attempt.limit.reschedule(asyncio.get_running_loop().time() + attempt.patience)

    async def _answered(self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        status, headers = end.response.status, end.response.headers
        if status == 429 and "Via" not in headers:
            wait = retry_after(headers.get("Retry-After"))
            log.warning("Cloudflare is holding back every request to Discord for %.0f s", wait)
            self._blocked_until = max(self._blocked_until, now() + wait)
            self._reachability.blocked_for(wait)
        if status < 500 and (attempt := _attempt.get()):
            attempt.limit.reschedule(None)

    def _refuse_if_blocked(self) -> None:
        if (wait := self._blocked_until - now()) > 0:
            raise Passing("held back by Cloudflare", wait=wait)
