"""What Discord tells the bot besides commands and taps."""

import contextlib
import logging

import discord
from discord.ext import commands, tasks

from bot.storage import StorageError
from bot.tables import seats, turns
from bot.tables.refusals import Refusal
from bot.ui.link import Link
from bot.ui.live.stage import Stage
from bot.ui.screens.table import CALL

log = logging.getLogger(__name__)


class Events(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, stage: Stage, link: Link) -> None:
        self._bot = bot
        self._stage = stage
        self._link = link
        self._tables = stage.tables
        self._privacy = stage.tables.context.store.privacy
        self._clock = stage.tables.context.clock

    async def cog_unload(self) -> None:
        self._tidy.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._tidy.is_running():
            self._tidy.start()
            budget = self._stage.transport.budget
            self._tables.context.tasks.start(self._tables.wake_all(lambda: budget.short))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._stage.message_posted(message.channel.id, message.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._stage.messages_deleted(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._stage.messages_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def on_reaction(self, event: discord.RawReactionActionEvent) -> None:
        if event.emoji.name != CALL:
            return
        if self._bot.user and event.user_id == self._bot.user.id:
            if event.event_type == "REACTION_REMOVE":
                self._stage.reaction_cleared(event.channel_id, event.message_id)
            return
        # A reaction brings no token, so a refusal cannot be answered.
        with contextlib.suppress(Refusal, StorageError):
            table = await self._tables.at(event.channel_id)
            if table and self._stage.scene(table).board.post.id == event.message_id:
                await table.act(seats.come_back, event.user_id)
                await table.act(turns.call, event.user_id)

    @commands.Cog.listener("on_raw_reaction_clear")
    async def on_reactions_cleared(self, event: discord.RawReactionClearEvent) -> None:
        self._stage.reaction_cleared(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        if event.emoji.name == CALL:
            self._stage.reaction_cleared(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._stage.channel_gone(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._stage.channel_gone(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._privacy.bot_returned(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("server %s: the bot was removed", guild.id)
        await self._privacy.bot_removed(guild.id, self._clock())
        await self._stage.server_gone(guild.id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._link.shard_down(shard)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        self._link.shard_up(shard)

    @tasks.loop(hours=6)
    async def _tidy(self) -> None:
        bot = self._bot
        shards = tuple(bot.shard_ids) if bot.shard_ids else None
        try:
            # While a shard logs in again its servers are missing, as if they had removed the bot.
            if bot.is_ready() and self._link.settled:
                present = [guild.id for guild in bot.guilds]
                await self._privacy.reconcile(
                    present, bot.shard_count if shards else None, shards, self._clock()
                )
            await self._tables.expire_paused()
            for guild in await self._privacy.purge(self._clock()):
                self._stage.choices.servers.drop(guild)
                log.info("server %s: its data is deleted, 30 days after the bot was removed", guild)
        except StorageError as error:
            log.warning("Tidying the database failed, and will be tried again: %s", error)
