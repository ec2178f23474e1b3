"""The nights that this process runs, each with its jobs."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.clock import now
from bot.config import Settings
from bot.delivery.channels import Channels
from bot.delivery.failures import CHANNEL_GONE, Failure
from bot.delivery.posts import Posts
from bot.jobs import Job
from bot.storage.shards import on_shards
from bot.ui.choices import Choices
from bot.ui.hooks import home_changed
from cogs.nights.live.messages import NightMessages
from cogs.nights.live.scheduled_event import EventLister
from cogs.nights.live.threads import TableOpener
from cogs.nights.live.timekeeping import Timekeeper
from cogs.nights.registry import Nights
from cogs.nights.rules.night import Night, NightRefusal

_SELDOM = (30, 15 * 60)  # Discord bans a host that keeps asking for what it may not do
_OWED_FOR = 24 * 3600  # after its end, a night gives up on what Discord will not take
_LAST_TRY = 60  # but each process has this long to try


class NightServices(NamedTuple):
    """What all running nights share."""

    client: discord.Client
    nights: Nights
    channels: Channels
    choices: Choices
    timekeeper: Timekeeper
    opener: TableOpener
    lister: EventLister
    pace: float


class RunningNight:
    """One night's jobs. They run side by side, as a thread can be minutes in coming."""

    def __init__(
        self,
        services: NightServices,
        night: Night,
        running_since: float,
        endings: asyncio.Lock,
        on_gone: Callable[[], None],
    ) -> None:
        """`endings` is shared by a server's nights, so that one's end comes above the next one's board."""
        client, nights, channels, choices, timekeeper, opener, lister, pace = services
        self._client, self._nights, self._endings, self._on_gone = client, nights, endings, on_gone
        self._number, self._guild, self._since, self._over = night.id, night.guild, running_since, False
        name, self._outlet = (
            f"server {night.guild}, night {night.id}",
            channels.outlet(night.guild, night.channel),
        )
        save = partial(nights.save_posts, night.id)
        self._posts = posts = Posts(channels.queue, name, self._outlet, night.posts, save, self._look_at_end)
        self._messages = NightMessages(client, nights, choices, night, posts, endings, pace, self._on_written)
        job = partial(Job, channels.queue.tasks, name, on_idle=self._look_at_end)
        self._clock = job(self._with_night(partial(timekeeper.keep_time, running_since=running_since)))
        self._duties = (
            self._clock,
            job(self._with_night(partial(opener.keep_tables, posts=posts))),
            job(self._with_night(partial(lister.keep_event, posts=posts)), refusals=_SELDOM),
        )
        self._ending = Job(channels.queue.tasks, name, self._end, refusals=_SELDOM)

    def changed(self, night: Night) -> None:
        self._over = self._over or not night.live
        self._look_at_end()
        self._messages.changed()
        self._posts.changed()
        for job in self._duties:
            job.poke()

    def look_again(self) -> None:
        """A table may have ended, or the channel gone."""
        self._clock.poke()

    def retry(self) -> None:
        """What was refused may be allowed now."""
        self._outlet.reopen()
        self._messages.changed()
        self._posts.changed()
        for job in (*self._duties, self._ending):
            job.retry()

    def deleted(self, messages: Collection[int]) -> None:
        self._messages.deleted(messages)

    def stop(self) -> None:
        self._messages.stop()
        for job in (*self._duties, self._ending, self._posts):
            job.stop()

    def _with_night(
        self, duty: Callable[[Night], Awaitable[float | None]]
    ) -> Callable[[], Awaitable[float | None]]:
        async def work() -> float | None:
            if (night := await self._nights.get(self._number)) is None:
                self._on_gone()
                return None
            try:
                return await duty(night)
            except NightRefusal:  # it has ended meanwhile
                return 0

        return work

    def _on_written(self) -> None:
        home_changed(self._client, self._guild)
        self._look_at_end()

    def _look_at_end(self) -> None:
        if self._over:
            self._ending.poke()

    async def _end(self) -> float | None:
        """Announce the end, and retire the night once nothing more is owed."""
        async with self._endings:
            night = await self._nights.get(self._number)
            if night is None or night.live:
                return None
            patience = max(night.ended + _OWED_FOR, self._since + _LAST_TRY) - now()
            guild = self._client.get_guild(night.guild)
            hopeless = bool(guild and not guild.unavailable and guild.get_channel(night.channel) is None)
            try:
                if not hopeless:
                    await self._messages.announce_end(night)
            except Failure as failure:
                hopeless = failure.code == CHANNEL_GONE
                if not hopeless and patience > 0:
                    raise
        settled = self._messages.idle and all(job.idle for job in (*self._duties, self._posts))
        if patience > 0 and not (settled or (hopeless and self._clock.idle)):
            return patience
        await self._nights.retire(night.id)
        self._on_gone()
        return None


class RunningNights:
    """Starts the jobs of each night on this process's shards, and stops them when it is retired."""

    def __init__(self, services: NightServices, settings: Settings) -> None:
        self._services, self._client, self._nights = services, services.client, services.nights
        self._shards = (settings.shard_count, settings.shard_ids)
        self._running: dict[int, dict[int, RunningNight]] = {}
        self._endings: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._since: float | None = None
        self._nights.watch(self._changed)

    def in_server(self, guild: int | None) -> list[RunningNight]:
        return list(self._running.get(guild or 0, {}).values())

    async def wake_all(self) -> None:
        """Once the servers are known."""
        self._since = self._since or now()
        for number in await self._nights.unfinished(*self._shards):
            if (night := await self._nights.get(number)) and self._client.get_guild(night.guild):
                self._changed(night)
            elif night:
                await self._nights.retire(number)

    async def server_gone(self, guild: int) -> None:
        """Nothing can be said there, and the night would be long past by any return."""
        for number in list(self._running.get(guild, ())):
            await self._nights.retire(number)
            self._drop(number, guild)

    def close(self) -> None:
        self._since = None
        for guild in self._running:
            for running in self.in_server(guild):
                running.stop()

    def _changed(self, night: Night) -> None:
        if self._since is None or not on_shards(*self._shards)(night.guild):
            return
        here = self._running.setdefault(night.guild, {})
        if night.id not in here:
            endings = self._endings.setdefault(night.guild, asyncio.Lock())
            drop = partial(self._drop, night.id, night.guild)
            here[night.id] = RunningNight(self._services, night, self._since, endings, drop)
        here[night.id].changed(night)

    def _drop(self, number: int, guild: int) -> None:
        if running := self._running.get(guild, {}).pop(number, None):
            running.stop()
            home_changed(self._client, guild)
        if not self._running.get(guild):
            self._running.pop(guild, None)
