"""Posting the panel unasked: on a server that has just added the bot, and for a bare mention."""

import asyncio
import contextlib
import math
from collections import OrderedDict

import discord
from discord.ext import commands

from bot.client import UnoBot
from bot.clock import now
from bot.delivery.failures import Failure
from bot.i18n import language_for
from bot.jobs import retried
from bot.storage import ServerSettings, StorageError
from bot.ui.formatter import Formatter
from cogs.home import screens
from cogs.home.queries import Greetings

_BETWEEN_MENTIONS = 60  # in one channel
_GREETED_WITHIN = 24 * 3600  # of being added, if the bot was not running then
_OWNER = "greeting"


class GreetingCog(commands.Cog):
    """Introduces the bot with the panel."""

    def __init__(self, bot: UnoBot) -> None:
        self._bot, self._choices, self._channels = bot, bot.choices, bot.channels
        self._greetings, self._bans = Greetings(bot.store.database), bot.store.bans
        self._one_at_a_time = asyncio.Lock()  # the gateway can deliver an event twice
        self._mentioned: OrderedDict[int, float] = OrderedDict()  # when, by channel

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """A host often adds the bot to their server before they first start it."""
        since = max(await retried(self._greetings.owed_since), now() - _GREETED_WITHIN)
        for guild in [guild for guild in self._bot.guilds if _joined(guild) > since]:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with contextlib.suppress(Failure, StorageError):
            await retried(lambda: self._greet(guild), within=10 * 60)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        guild, channel = message.guild, message.channel
        if guild is None or message.author.bot or not _bare_mention(message, guild):
            return
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not _may_write(channel):
            return
        with contextlib.suppress(Failure, StorageError):
            settings = await self._choices.of_server(guild.id, guild)
            if not _played_in(channel, settings) or await self._bans.of(guild.id, message.author.id, now()):
                return
            if self._may_answer(channel.id):
                screen = screens.front(self._formatter(guild, settings))
                await self._channels.outlet(guild.id, channel.id).post(screen, f"mention {message.id}")

    async def _greet(self, guild: discord.Guild) -> None:
        """One that cannot be greeted now is not greeted later, at a reconnect."""
        channel = guild.system_channel
        async with self._one_at_a_time:
            settings = await self._choices.servers.stored(guild.id)
            if channel and _may_write(channel) and settings.home != channel.id:
                screen = screens.greeting(self._formatter(guild, settings), has_home=bool(settings.home))
                posts = await self._channels.posts(guild.id, channel.id, _OWNER)
                await posts.once("panel", screen, key=str(_joined(guild)))
            await self._greetings.paid_until(math.ceil(now()))

    def _may_answer(self, channel: int) -> bool:
        while self._mentioned and next(iter(self._mentioned.values())) <= now() - _BETWEEN_MENTIONS:
            self._mentioned.popitem(last=False)
        if channel in self._mentioned:
            return False
        self._mentioned[channel] = now()
        return True

    def _formatter(self, guild: discord.Guild, settings: ServerSettings) -> Formatter:
        if settings.home:
            return self._choices.home_formatter(settings)
        return self._choices.formatter(settings.language or language_for(guild.preferred_locale.value))


def _joined(guild: discord.Guild) -> float:
    return guild.me.joined_at.timestamp() if guild.me and guild.me.joined_at else 0


def _bare_mention(message: discord.Message, guild: discord.Guild) -> bool:
    """Discord gives a bot the text of a message that mentions it, with no privileged intent."""
    return bool(guild.me) and message.content.strip() in (f"<@{guild.me.id}>", f"<@!{guild.me.id}>")


def _played_in(channel: discord.abc.GuildChannel | discord.Thread, settings: ServerSettings) -> bool:
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return not settings.channels or channel.id in settings.channels or parent in settings.channels


def _may_write(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    may = channel.permissions_for(channel.guild.me)
    return may.send_messages_in_threads if isinstance(channel, discord.Thread) else may.send_messages
