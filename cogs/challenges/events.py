"""What a restart, a ban, being forgotten and the deletion of a message do to challenges."""

import contextlib
from collections.abc import Collection

import discord
from discord.ext import commands

from bot.jobs import Job, Tasks
from bot.tables.venue import SharedVenue
from bot.ui.ask import Ask
from bot.ui.hooks import Hooks
from cogs.challenges.challenge import ended, forgotten
from cogs.challenges.live import LiveChallenges
from cogs.challenges.queries import NoSuchChallenge, SavedChallenges


class ChallengeEventsCog(Hooks):
    """Keeps challenges in step with what happens around them."""

    def __init__(
        self, client: discord.Client, tasks: Tasks, saved: SavedChallenges, live: LiveChallenges
    ) -> None:
        self._client, self._saved, self._live = client, saved, live
        self._loader = Job(tasks, "loading the challenges", self._load)

    async def cog_unload(self) -> None:
        self._loader.stop()
        for message in self._live:
            message.stop()

    async def before_forgetting(self, person: int, alias: int) -> None:
        for challenge in await self._saved.of_person(person):
            with contextlib.suppress(NoSuchChallenge):
                self._live.of(await self._saved.act(challenge.id, forgotten, person, alias)).changed()

    async def member_banned(self, guild: int, member: int) -> None:
        for challenge in await self._saved.of_person(member):
            if challenge.guild == guild:
                with contextlib.suppress(NoSuchChallenge):
                    self._live.of(await self._saved.act(challenge.id, ended, "cancelled")).changed()

    async def wipe_effects(self, ask: Ask) -> list[str]:
        waiting = any(guild == ask.guild for _, guild in await self._saved.on_servers())
        return [ask.fmt.say("Challenges that are waiting are called off.")] * waiting

    def settings_changed(self, guild: int) -> None:
        self._redraw(guild)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._loader.poke()

    @commands.Cog.listener()
    async def on_result_posted(self, venue: SharedVenue) -> None:
        if self._client.get_guild(venue.standings):
            self._redraw(venue.standings)  # it may have changed two people's record

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted([event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._deleted([channel.id])

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._deleted([event.thread_id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for message in self._live:
            if message.challenge.guild == guild.id:
                message.finish()

    async def _load(self) -> None:
        """One in a chat is loaded by a tap, since nothing can be written there without one."""
        for key, guild in await self._saved.on_servers():
            if self._client.get_guild(guild) and (challenge := await self._saved.current(key)):
                self._live.of(challenge).resume()

    def _redraw(self, guild: int) -> None:
        for message in self._live:
            if message.challenge.guild == guild:
                message.changed()

    def _deleted(self, gone: Collection[int]) -> None:
        """Without its message or its channel nobody could answer it, and it would block the next."""
        for message in self._live:
            if message.id in gone or message.challenge.channel in gone:
                message.finish()
