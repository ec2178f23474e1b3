"""The message that is a server's home."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from bot.clock import now
from bot.delivery.budget import Budget
from bot.delivery.failures import Forbidden
from bot.delivery.message import LiveMessage, Wanted
from bot.delivery.posts import Posts
from bot.delivery.queue import Rank
from bot.delivery.screen import Screen

_BETWEEN_EDITS = 60
_BETWEEN_HOMES = 0.05
_WHILE_SHORT = 1


class Turns:
    """Lets the homes read and write one by one, and none while the tables need the budget."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._next = 0.0

    async def wait(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            turn = max(self._next, loop.time() + (_WHILE_SHORT if self._budget.short else 0))
            self._next = turn + _BETWEEN_HOMES
            await asyncio.sleep(turn - loop.time())
            if not self._budget.short:
                return


class HomeMessage(LiveMessage):
    """The panel with its news. It is edited only if it has changed, and at most once a minute."""

    usual_rank = Rank.UNHURRIED

    def __init__(
        self, posts: Posts, turns: Turns, draw: Callable[[], Awaitable[tuple[Screen | None, float | None]]]
    ) -> None:
        """`draw` also gives the time at which its screen will be out of date."""
        super().__init__(posts, "panel", self._wanted, spacing=_BETWEEN_EDITS)
        self.posts, self._turns, self._news = posts, turns, draw
        self._writing = asyncio.Lock()
        self._look = self._finished = False
        self._reposted = 0.0

    def look(self, delay: float) -> None:
        """Read it back from Discord: it may have been deleted while the bot was not listening."""
        self._look = True
        self.poke(delay)

    def deleted(self) -> None:
        """It comes back at once, but not so as to race another bot that clears the channel."""
        self.slot.shown = None
        self._reposted = max(now(), self._reposted + _BETWEEN_EDITS)
        self.poke(self._reposted - now())

    async def finish(self) -> None:
        """Write no more, and wait for a request that is under way."""
        self.stop()
        async with self._writing:
            self._finished = True

    async def write(self) -> None:
        await self._turns.wait()
        async with self._writing:
            # A refusal may last for ever, so the next try waits for news, or for a change of permissions.
            with contextlib.suppress(Forbidden):
                if not self._finished:
                    await super().write()

    async def _wanted(self) -> Wanted:
        screen, until = await self._news()
        if until is not None:
            self.poke(max(_BETWEEN_EDITS, until - now()))
        if screen and self._look and (post := self.slot.post):
            same = await self.posts.outlet.channel.shows(post, screen)
            self.slot.shown = screen.digest() if same else None
        self._look = False
        return Wanted(screen)
