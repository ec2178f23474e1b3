"""The coach's thinking: off the event loop, and with a rate limit for each person."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import TypeVar

from discord.app_commands import Cooldown

from bot import players
from bot.clock import now
from bot.engine.view import View
from bot.jobs import in_turn
from bot.players import Findings, Hint
from bot.ui.ask import Declined
from bot.ui.formatter import Formatter, countdown

HINTS_A_MINUTE, REVIEWS_A_MINUTE = 30, 10
_Thought = TypeVar("_Thought")


class _RateLimit:
    """So many uses a minute for each person."""

    def __init__(self, a_minute: int) -> None:
        self._a_minute = a_minute
        self._used: dict[int, Cooldown] = {}

    def take(self, person: int, at: float) -> float | None:
        """The seconds to wait, if the person has none left."""
        self._used = {who: used for who, used in self._used.items() if used.get_tokens(at) < used.rate}
        used = self._used.setdefault(person, Cooldown(self._a_minute, 60))
        return used.update_rate_limit(at)


class Coach:
    """Works out hints and reviews. It refuses with `Declined`, worded by `fmt`."""

    def __init__(self) -> None:
        self._thinking_for: set[int] = set()
        self._hints, self._reviews = _RateLimit(HINTS_A_MINUTE), _RateLimit(REVIEWS_A_MINUTE)
        self._hinting = asyncio.Lock()

    async def hint(self, person: int, view: View, *, fmt: Formatter) -> Hint:
        if not view.legal:
            raise Declined(fmt.say("You have no move to make now. Ask for a hint on your turn."))
        return await self._think(fmt, person, self._hints, partial(self._hint, view))

    async def review(
        self, person: int, position: str, seat: int, skip: Collection[int] = (), *, fmt: Formatter
    ) -> Findings:
        work = partial(in_turn, players.review, position, seat, skip)
        return await self._think(fmt, person, self._reviews, work)

    async def _hint(self, view: View) -> Hint:
        """One at a time too, but not behind the reviews: a turn's timer is running."""
        async with self._hinting:
            return await asyncio.to_thread(players.hint, view)

    async def _think(
        self, fmt: Formatter, person: int, limit: _RateLimit, work: Callable[[], Awaitable[_Thought]]
    ) -> _Thought:
        if person in self._thinking_for:
            raise Declined(fmt.say("The coach is still thinking about your last question. One moment."))
        at = now()
        if (wait := limit.take(person, at)) is not None:
            when = countdown(at + wait + 1)
            raise Declined(fmt.say("The coach needs a short rest. Ask again {when}.", when=when))
        self._thinking_for.add(person)
        try:
            return await work()
        finally:
            self._thinking_for.remove(person)
