"""The bot: its parts, built at start and closed at the end."""

import asyncio
import logging

import aiohttp
import discord
from discord.ext import commands

from bot.config import Settings
from bot.storage import Store
from bot.tables.table import TableContext
from bot.tasks import Tasks
from bot.ui.budget import Budget
from bot.ui.choices import Choices
from bot.ui.emojis import Emojis
from bot.ui.link import Link
from bot.ui.live.stage import Stage
from bot.ui.transport import Transport
from cogs.catalogue import COGS, Translator
from cogs.desk import Desk
from cogs.events import Events
from cogs.starting import WANTED
from cogs.trimming import trim_events

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

_GRACE = 1.5
_LONGEST_WAIT = 300


def create_bot(settings: Settings) -> commands.AutoShardedBot:
    """The bot, not yet connected."""
    return _Bot(settings)


def _now() -> float:
    # SimCord moves this clock, and no other.
    return discord.utils.utcnow().timestamp()


class _Bot(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count or 1,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,  # type: ignore[arg-type]
        )
        trim_events(self)
        self._settings = settings
        self._background = Tasks()
        self._stage: Stage | None = None

    async def setup_hook(self) -> None:
        settings, ids = self._settings, self._settings.shard_ids
        store = await Store.open(settings.database_url)
        link = Link(_now, lambda guild: (guild >> 22) % (self.shard_count or 1))
        share = len(ids) / (settings.shard_count or 1) if ids else 1
        transport = Transport(self, _now, Budget(share if settings.pace else None), link)
        first = ids is None or 0 in ids
        emojis = Emojis(transport, self._background, uploads=first)
        context = TableContext(store, _now, settings.pace, in_touch_since=link.since)
        self._stage = Stage(context, transport, Choices(store, _now, emojis), settings.shard_count, ids)
        self._background.start(self._close_when_cancelled(store))

        desk = Desk(self._stage, COGS)
        for group in desk.groups():
            self.tree.add_command(group)
        self.add_listener(desk.on_interaction)
        await self.add_cog(Events(self, self._stage, link))
        await self.tree.set_translator(Translator())

        assert self.application_id is not None
        invite = discord.utils.oauth_url(self.application_id, permissions=WANTED)
        log.info("Invite the bot to a server with %s", invite)
        if first:
            self._background.start(self._register_commands())
        emojis.start(self.application_id)

    async def connect(self, *, reconnect: bool = True) -> None:
        if self._settings.shard_count is None:
            self.shard_count, _, _ = await self.http.get_bot_gateway()
        await super().connect(reconnect=reconnect)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        if self._stage:
            await self._stage.close(_GRACE)
        await self._background.close()
        await super().close()

    async def _close_when_cancelled(self, store: Store) -> None:
        """An open database keeps the process alive, and SimCord cancels tasks but never calls `close`."""
        try:
            await self.wait_for("never")
        finally:
            await store.close()

    async def _register_commands(self) -> None:
        guild = discord.Object(self._settings.dev_guild_id) if self._settings.dev_guild_id else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        wait = 1
        while True:
            try:
                await self.tree.sync(guild=guild)
            except (discord.DiscordServerError, aiohttp.ClientError, OSError, TimeoutError) as error:
                log.warning(
                    "The commands are not registered yet (%s); trying again in %d s",
                    type(error).__name__,
                    wait,
                )
            except discord.Forbidden:
                log.error(
                    "The commands are not registered: invite the bot to DEV_GUILD_ID's server, then restart"
                )
                return
            else:
                log.info("The commands are registered")
                return
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT)


def command_names() -> list[str]:
    """Private."""
    return [command.name for cog in COGS for command in cog.commands]
