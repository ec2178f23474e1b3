"""What every call to Discord goes through: the budget, a time limit, and the waits that it is told."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TypeVar

import aiohttp
import discord

from bot.clock import follow_discord, now
from bot.delivery.budget import Budget
from bot.delivery.failures import BadEmoji, InDoubt, TemporaryFailure, classified, retry_after
from bot.delivery.queue import WriteQueue
from bot.delivery.reachability import Reachability

log = logging.getLogger(__name__)
T = TypeVar("T")
Call = Callable[[], Awaitable[T]]

# discord.py alone would try a 500 again for 25 seconds, which is longer than a turn may be.
PATIENCE = 6.0
UPLOAD_PATIENCE = 30.0
_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


@dataclass(slots=True)
class _Request:
    """One call to Discord, and the time limit on it."""

    limit: asyncio.Timeout
    patience: float
    sent: float


_request: ContextVar[_Request | None] = ContextVar("attempt", default=None)


class Requests:
    """Makes calls to Discord. Each raises a `Failure`, if anything.

    discord.py sleeps inside a call for the rate limits that it knows of, even after a success. Those sleeps
    are no failure, and cancelling one can block every later request. So the time limit runs only while a
    request is on the wire, which the client's `http_trace` tells.
    """

    def __init__(
        self, budget: Budget, queue: WriteQueue, reachability: Reachability, on_bad_emoji: Callable[[], None]
    ) -> None:
        self.budget = budget
        self.queue = queue
        self._on_bad_emoji = on_bad_emoji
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
        self.queue.request_began()
        try:
            return await self._make(call, channel, patience)
        finally:
            self.queue.request_ended()

    async def _make(self, call: Call[T], channel: int, patience: float) -> T:
        request = _Request(asyncio.timeout(None), patience, now())
        previous = _request.set(request)
        try:
            async with request.limit:
                answer = await call()
        except _ERRORS as error:
            failure = classified(error)
            if isinstance(failure, InDoubt):
                self._reachability.request_failed(channel, request.sent)
            else:
                self._reachability.request_answered(channel)
            if isinstance(failure, BadEmoji):
                self._on_bad_emoji()
            raise failure from None
        finally:
            _request.reset(previous)
        self._reachability.request_answered(channel)
        return answer

    async def _leaving(self, _session: object, traced: SimpleNamespace, _start: object) -> None:
        traced.left = time.monotonic()
        if request := _request.get():
            self._refuse_if_blocked()
            if request.limit.when() is None:
                request.sent = now()
                request.limit.reschedule(asyncio.get_running_loop().time() + request.patience)

    async def _answered(
        self, _session: object, traced: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        status, headers = end.response.status, end.response.headers
        follow_discord(headers.get("Date", ""), time.monotonic() - traced.left)
        if status == 429 and "Via" not in headers:
            wait = retry_after(headers.get("Retry-After"))
            log.warning("Cloudflare is holding back every request to Discord for %.0f s", wait)
            self._blocked_until = max(self._blocked_until, now() + wait)
            self._reachability.blocked_for(wait)
        if status < 500 and (request := _request.get()):
            request.limit.reschedule(None)

    def _refuse_if_blocked(self) -> None:
        if self._blocked_until and (wait := self._blocked_until - now()) > 0:
            raise TemporaryFailure("held back by Cloudflare", wait=wait)
