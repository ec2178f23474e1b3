"""Killing the bot at a moment that it does not expect, and starting it again."""

import asyncio
import contextlib
import signal
import time

from tests.wire.forked import FORKED

POST = "POST /channels/{channel_id}/messages"
WHILE_STARTING = 0.1


class Killer:
    """After each kill it checks that nothing which was shown is lost."""

    def __init__(self, host, rng):
        self.kills = self.before_connecting = self.at_a_post = 0
        self._host, self._rng, self._discord = host, rng, host.discord
        self._bot, self._gone, self._start_up = None, None, 1.0

    async def start(self):
        """The first start is the installed command's. The later ones skip the imports, to be cheap."""
        began = time.monotonic()
        self._bot = await self._host.start(**{"command": FORKED} if self._bot else {})
        self._start_up = time.monotonic() - began
        if self._gone:
            self._host.witness.outages.append((self._gone, self._discord.time()))

    async def kill(self, within, aimed):
        """At a random moment, or sooner: at each post, with the chance `aimed`, before it is confirmed."""
        bot, posted = self._bot, asyncio.Event()

        def strike(_time, route, *_):
            if route and route.name == POST and self._rng.random() < aimed:
                bot.signal(signal.SIGKILL)
                posted.set()

        self._discord.on_request.append(strike)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(posted.wait(), self._rng.uniform(0, within))
        self._discord.on_request.remove(strike)
        self.before_connecting += not (posted.is_set() or self._discord.gateway.connected(bot.port))
        assert await bot.kill() == -signal.SIGKILL, bot.log
        self.kills, self.at_a_post = self.kills + 1, self.at_a_post + posted.is_set()
        self._gone = self._discord.time()
        await self._host.witness.check_nothing_is_lost()

    async def perhaps_kill_a_start(self):
        if self._rng.random() < WHILE_STARTING:
            gone, self._bot = self._gone, await self._host.launch(command=FORKED)
            await self.kill(self._start_up, aimed=0)
            self._gone = gone
