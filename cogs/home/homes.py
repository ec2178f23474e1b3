"""Keeping every server's home current."""

import asyncio
import contextlib
from collections.abc import Collection
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.client import UnoBot
from bot.delivery.failures import Failure
from bot.delivery.screen import Screen
from bot.jobs import retried
from bot.storage import ServerSettings
from bot.ui.ask import Ask
from bot.ui.hooks import Hooks, hooks, settings_changed
from cogs.home import screens
from cogs.home.audience import seen_by_all_who_see
from cogs.home.message import HomeMessage, Turns

_OWNER = "home"
_AFTER_LOGIN = 20  # by then the saved tables are awake


class HomesCog(Hooks):
    """Holds the message of each home on this process's servers."""

    def __init__(self, bot: UnoBot) -> None:
        self._bot, self._choices, self._channels = bot, bot.choices, bot.channels
        self._settings = bot.store.settings
        self._turns = Turns(bot.requests.budget)
        self._homes: dict[int, HomeMessage] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def cog_unload(self) -> None:
        for home in self._homes.values():
            home.stop()

    async def move(self, ask: Ask, channel: int | None) -> tuple[ServerSettings, str | None]:
        """None removes it. Gives the new settings, and a warning if the old panel is still there.

        The old panel goes first, so that a crash in between leaves one home, where it was.
        """
        async with self._lock(ask.guild):
            same = (await ask.settings()).home == channel
            try:
                warning = None if same else await self._take_down(ask)
                settings = replace(await ask.settings(), home=channel, home_language=ask.fmt.language)
                await self._choices.servers.save(ask.guild, settings)
            finally:
                self._bot.background.start(self._put_up(ask.guild, 0))
        settings_changed(ask)
        return settings, warning

    def home_changed(self, guild: int) -> None:
        if home := self._homes.get(guild):
            home.changed()

    def settings_changed(self, guild: int) -> None:
        self.home_changed(guild)

    async def wipe_effects(self, ask: Ask) -> list[str]:
        home = (await ask.settings()).home
        return [ask.fmt.say("UNO’s home in {channel} is removed.", channel=f"<#{home}>")] if home else []

    async def before_wipe(self, ask: Ask) -> list[str]:
        warning = (await self.move(ask, None))[1] if ask.guild else None
        return [warning] if warning else []

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        for id_ in await retried(self._settings.servers_with_a_home):
            if (guild := self._bot.get_guild(id_)) and guild.shard_id == shard:
                await self._put_up(id_, _AFTER_LOGIN)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._put_up(guild.id, _AFTER_LOGIN)  # the bot may have been here before

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if home := self._homes.get(guild.id):
            home.look(_AFTER_LOGIN)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if home := self._homes.pop(guild.id, None):
            home.stop()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.guild_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.guild_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if channel.guild.id in self._homes:
            await self._put_up(channel.guild.id, None)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")  # with no privileged intent, only the bot's own
    async def on_permissions_change(self, before: object, after: discord.Role) -> None:
        if home := self._homes.get(after.guild.id):
            home.posts.outlet.reopen()
            home.changed()

    def _deleted(self, guild: int | None, messages: Collection[int]) -> None:
        if (home := self._homes.get(guild or 0)) and home.slot.id in messages:
            home.deleted()

    async def _put_up(self, guild: int, look_in: float | None) -> None:
        """Serve the home that is stored, if its channel is still there."""

        async def attempt() -> None:
            async with self._lock(guild):
                channel = (await self._choices.of_server(guild, self._bot.get_guild(guild))).home
                if channel is None:
                    if guild in self._homes:
                        await self._let_go(guild)
                elif look_in is not None:
                    (await self._message(guild, channel)).look(look_in)

        await retried(attempt, name=f"server {guild}, home")

    async def _message(self, guild: int, channel: int) -> HomeMessage:
        if guild not in self._homes:
            posts = await self._channels.posts(guild, channel, _OWNER)
            self._homes[guild] = HomeMessage(posts, self._turns, partial(self._draw, guild, channel))
        return self._homes[guild]

    async def _take_down(self, ask: Ask) -> str | None:
        if (channel := (await ask.settings()).home) is None:
            await self._let_go(ask.guild)  # its channel may have been deleted
            return None
        home = await self._message(ask.guild, channel)
        await home.finish()
        if home.slot.in_doubt:
            with contextlib.suppress(Failure):
                await home.slot.recover(screens.front(ask.fmt))
        left_behind = home.slot.in_doubt
        if post := home.slot.post:
            left_behind = True
            with contextlib.suppress(Failure):
                await retried(lambda: home.posts.outlet.delete(post), within=5)
                left_behind = False
        await self._let_go(ask.guild)
        words = ask.fmt.say("The bot could not delete the old panel in {channel}.", channel=f"<#{channel}>")
        return words if left_behind else None

    async def _let_go(self, guild: int) -> None:
        if home := self._homes.pop(guild, None):
            await home.finish()
        await self._channels.forget(guild, _OWNER)

    async def _draw(self, guild_id: int, channel_id: int) -> tuple[Screen | None, float | None]:
        guild = self._bot.get_guild(guild_id)
        channel = guild and guild.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None, None
        fmt = self._choices.home_formatter(await self._choices.servers.stored(guild_id))
        public = partial(seen_by_all_who_see, channel)
        told = [await cog.home_news(guild_id, fmt, public) for cog in hooks(self._bot)]
        news = sorted(filter(None, told), key=lambda each: each.order)
        screen = screens.front(fmt, *(line for each in news for line in each.lines))
        return screen, min((each.until for each in news if each.until is not None), default=None)

    def _lock(self, guild: int) -> asyncio.Lock:
        return self._locks.setdefault(guild, asyncio.Lock())
