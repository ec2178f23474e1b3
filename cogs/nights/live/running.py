"""The nights that this process runs."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.client import UnoBot
from bot.clock import now
from bot.storage.shards import on_shards
from cogs.nights.live.clock import keep_time
from cogs.nights.live.context import NightContext
from cogs.nights.live.job import Job
from cogs.nights.live.messages import NightMessages
from cogs.nights.live.saved import saved_nights
from cogs.nights.live.threads import open_tables
from cogs.nights.queries.saved import SavedNights

_SELDOM = 15 * 60  # Discord bans a host that keeps asking for what it may not do


class RunningNight:
    """Its duties run side by side, as a thread can be minutes in coming."""

    def __init__(self, context: NightContext, messages: NightMessages, guild: int, since: float) -> None:
        self._messages = messages
        job = partial(Job, context.tables.context.tasks, f"server {guild}, night {context.number}")
        self.clock = job(partial(keep_time, context, since))
        self._channel = job(self._messages.catch_up, longest_wait=_SELDOM)
        self._jobs = (self._channel, self.clock, job(partial(open_tables, context)))

    def poke(self) -> None:
        for job in self._jobs:
            job.poke()

    def retry(self) -> None:
        for job in self._jobs:
            job.retry()

    def deleted(self, messages: set[int]) -> None:
        if self._messages.lost(messages):
            self._channel.poke()

    def stop(self) -> None:
        for job in self._jobs:
            job.stop()


class RunningNights:
    def __init__(
        self, client: discord.Client, live: UnoBot, shards: tuple[int | None, tuple[int, ...] | None]
    ) -> None:
        self.saved = saved_nights(client, live.tables.context)
        self._client, self._live, self._shards = client, live, shards
        self._running: dict[int, dict[int, RunningNight]] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._since: float | None = None

    def in_server(self, guild: int | None) -> list[RunningNight]:
        return list(self._running.get(guild or 0, {}).values())

    async def wake_all(self) -> None:
        """Once the servers are known."""
        self._since = self._since or now()
        for number, guild in await SavedNights(self._live.store.database).unfinished(*self._shards):
            if self._client.get_guild(guild):
                self.changed(number, guild)
            else:
                await self.saved.retire(number)

    def changed(self, number: int, guild: int) -> None:
        if self._since is None or not on_shards(*self._shards)(guild):
            return
        here = self._running.setdefault(guild, {})
        if number not in here:
            context = NightContext(self._client, self._live, self.saved, number)
            turn = self._turns.setdefault(guild, asyncio.Lock())
            messages = NightMessages(context, turn, partial(self._drop, number, guild))
            here[number] = RunningNight(context, messages, guild, self._since)
        here[number].poke()

    async def server_gone(self, guild: int) -> None:
        """Nothing can be said there, and the night would be long past by any return."""
        for number in list(self._running.get(guild, ())):
            await self.saved.retire(number)
            self._drop(number, guild)

    def close(self) -> None:
        self._since = None
        for guild in self._running:
            for running in self.in_server(guild):
                running.stop()

    def _drop(self, number: int, guild: int) -> None:
        if running := self._running.get(guild, {}).pop(number, None):
            running.stop()
        if not self._running.get(guild):
            self._running.pop(guild, None)
