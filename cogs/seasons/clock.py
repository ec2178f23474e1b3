"""Being awake when a server's season ends."""

import asyncio
from functools import partial

import discord
from discord.ext import commands

from bot.clock import now
from bot.jobs import EARLY, Job, Tasks, TryAgain
from bot.tables.venue import SharedVenue
from bot.ui.hooks import Hooks
from cogs.seasons.announcer import SeasonAnnouncer
from cogs.seasons.queries import Seasons

_WAITS = (60, 6 * 3600)
_AT_ONCE = 8


class SeasonClock(Hooks):
    """Keeps a job for each server that has something to do at midnight: a podium to post or a role to move.

    Any other server is told after its next public match.
    """

    def __init__(
        self, client: discord.Client, tasks: Tasks, seasons: Seasons, announcer: SeasonAnnouncer
    ) -> None:
        self._client, self._tasks, self._seasons, self._announcer = client, tasks, seasons, announcer
        self._jobs: dict[int, Job] = {}
        self._last_match: dict[int, SharedVenue] = {}  # for one try at posting there
        self._few_servers = asyncio.Semaphore(_AT_ONCE)
        self._starter = Job(tasks, "reading the seasons", self._start_jobs, retries=_WAITS)

    async def cog_unload(self) -> None:
        for job in (self._starter, *self._jobs.values()):
            job.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._starter.poke()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._run_now(guild.id)  # it may have been invited back

    @commands.Cog.listener()
    async def on_result_posted(self, venue: SharedVenue) -> None:
        if self._client.get_guild(venue.standings):
            self._last_match[venue.guild] = venue
            self._run_now(venue.guild)

    def settings_changed(self, guild: int) -> None:
        self._run_now(guild)

    async def _start_jobs(self) -> None:
        for guild, season in (await self._seasons.watched(now())).items():
            if self._client.get_guild(guild):
                self._job(guild).poke(0 if season.owed else season.ends + EARLY - now())

    def _run_now(self, guild: int) -> None:
        job = self._job(guild)
        job.retry()
        job.poke()

    def _job(self, guild: int) -> Job:
        if guild not in self._jobs:
            self._jobs[guild] = Job(
                self._tasks,
                f"server {guild}, the end of its season",
                partial(self._end_seasons, guild),
                retries=_WAITS,
                refusals=_WAITS,
                on_idle=partial(self._drop_if_idle, guild),
            )
        return self._jobs[guild]

    def _drop_if_idle(self, guild: int) -> None:
        if self._jobs[guild].idle:
            del self._jobs[guild]

    async def _end_seasons(self, server: int) -> float | None:
        guild, venue = self._client.get_guild(server), self._last_match.pop(server, None)
        if guild is None:
            return None
        if guild.unavailable:
            raise TryAgain("Discord has the server down as unavailable")
        async with self._few_servers:
            season = await self._seasons.current(server, now())
            if season.owed:
                await self._announcer.catch_up(guild, season.settings, venue)
            watched = await self._seasons.watched(now(), only=server)
        return season.ends + EARLY - now() if watched else None
