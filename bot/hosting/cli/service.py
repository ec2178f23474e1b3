"""Keeping a bot connected to Discord, by making a new one whenever the last has given up or stalled."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

import discord
from discord.app_commands import CommandTree

from bot import __version__
from bot.client import UnoBot
from bot.config import ConfigError, Settings
from bot.delivery.failures import told_to_wait
from bot.hosting.claims import Heartbeat
from bot.hosting.cli.connection import FAILURES, describe, log_in, obstacle, wrong_setting
from bot.hosting.cli.misplaced_data import may_be_elsewhere, wrong_folder
from bot.hosting.identifying import HostedBot
from bot.jobs import Backoff

log = logging.getLogger(__name__)

LONGEST_WAIT = 60
# Discord resets the token of a bot that logs in 1,000 times in a day, and a minute's wait would allow 1,440.
_LONGEST_AFTER_A_LOGIN = 300


class Service:
    """The process's one bot at a time."""

    def __init__(self, settings: Settings, token: str, longest_wait: float = LONGEST_WAIT) -> None:
        self.settings = settings
        self.bot: UnoBot | None = None  # None between tries
        self._token, self._longest_wait = token, longest_wait
        self._started = int(time.time())

    def heartbeat(self) -> Heartbeat:
        bot = self.bot
        return Heartbeat(
            __version__, self._started, bool(bot and bot.connected), len(bot.guilds) if bot else 0
        )

    def new_bot(self) -> UnoBot:
        return HostedBot(self.settings, hosted=True)

    async def check_folder(self) -> None:
        async def ask() -> bool:
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                await log_in(client, self._token)
                if mistake := await wrong_folder(CommandTree(client), self.settings):
                    raise ConfigError(mistake)
            return True

        if may_be_elsewhere(self.settings):
            await self._keep_trying(ask)

    async def stay_connected(self, on_new_bot: Callable[[UnoBot], None] | None = None) -> None:
        await self._keep_trying(lambda: self._play(on_new_bot))

    async def _keep_trying(self, attempt: Callable[[], Awaitable[bool]]) -> None:
        unreachable, closed_on_us = Backoff(1, self._longest_wait), Backoff(1, _LONGEST_AFTER_A_LOGIN)
        while True:
            began = time.monotonic()
            try:
                if await attempt():
                    return
                log.warning("No try at reconnecting for %d s; connecting afresh", self._longest_wait)
                unreachable.reset()
                continue
            except FAILURES as error:
                if cure := wrong_setting(error, self.settings):
                    raise ConfigError(cure) from None
                backoff = closed_on_us if isinstance(error, discord.ConnectionClosed) else unreachable
                if time.monotonic() - began > 2 * _LONGEST_AFTER_A_LOGIN:
                    backoff.reset()
                wait = backoff.next(told_to_wait(error))
                cause = ": ".join(filter(None, (describe(error), obstacle(error))))
                log.warning("Discord cannot be reached (%s); trying again in %d s", cause, wait)
            await asyncio.sleep(wait)

    async def _play(self, on_new_bot: Callable[[UnoBot], None] | None) -> bool:
        """True if the bot was closed, and False if it waited too long to reconnect."""
        bot = self.bot = self.new_bot()
        try:
            if on_new_bot:
                on_new_bot(bot)
            await log_in(bot, self._token)
            connecting, watching = (
                asyncio.create_task(bot.connect()),
                asyncio.create_task(self._until_stalled(bot)),
            )
            try:
                done, _ = await asyncio.wait((connecting, watching), return_when=asyncio.FIRST_COMPLETED)
            finally:
                connecting.cancel()
                watching.cancel()
            for task in done:
                task.result()
            return connecting in done
        finally:
            self.bot = None
            await bot.close()

    async def _until_stalled(self, bot: UnoBot) -> None:
        """Returns once a shard is down and none has tried to connect for the longest wait.

        discord.py waits up to 17 minutes between tries, and has no setting for that. Its shorter waits are
        left to run, since a new bot loses the tokens that keep the players' hands current.
        """
        tried = asyncio.Event()

        async def on_try(shard: int) -> None:
            tried.set()

        for event in ("on_shard_disconnect", "on_shard_connect", "on_shard_resumed"):
            bot.add_listener(on_try, event)
        await bot.wait_until_ready()
        while True:
            tried.clear()
            try:
                async with asyncio.timeout(None if bot.connected else self._longest_wait):
                    await tried.wait()
            except TimeoutError:
                if not bot.connected:
                    return
