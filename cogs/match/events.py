"""What happens in the channels around the matches: chat, deletions, reactions and permissions."""

import contextlib

import discord
from discord.ext import commands

from bot.client import UnoBot
from bot.jobs import retried
from bot.storage import StorageError
from bot.tables import seats, turns
from bot.tables.match import Person
from bot.tables.refusals import Refusal
from bot.ui.ask import Ask
from bot.ui.hooks import Hooks
from bot.ui.refusals import worded
from cogs.match.live.matches import LiveMatches
from cogs.match.live.messages import MatchMessages
from cogs.match.screens.table import CALL
from cogs.match.visits import Visits


class EventsCog(Hooks):
    """Tells the matches' messages of all that concerns them."""

    def __init__(self, bot: UnoBot, live: LiveMatches, visits: Visits) -> None:
        self.bot, self._live, self._visits = bot, live, visits
        self._tables, self._choices = bot.tables, bot.choices

    async def cog_unload(self) -> None:
        self._live.close()

    def ask_finished(self, ask: Ask) -> None:
        self._visits.end(ask)

    async def preferences_changed(self, person: Person) -> None:
        for messages in self._live:
            if person.id in messages.hands:
                messages.redraw()
                await messages.table.act(seats.refresh, person)

    def settings_changed(self, guild: int) -> None:
        for messages in self._live.in_server(guild):
            messages.redraw()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        for messages in () if message.flags.ephemeral else self._live.in_channel(message.channel.id):
            messages.posted(message.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for messages in self._live.in_channel(event.channel_id):
            messages.deleted([event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for messages in self._live.in_channel(event.channel_id):
            messages.deleted(event.message_ids)

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def on_reaction(self, event: discord.RawReactionActionEvent) -> None:
        if event.emoji.name != CALL:
            return
        if self.bot.user and event.user_id == self.bot.user.id:
            if event.event_type == "REACTION_REMOVE":
                self._reaction_cleared(event.channel_id, event.message_id)
            return
        with contextlib.suppress(StorageError):
            await self._tables.at(event.channel_id)
            if messages := self._table_at(event.channel_id, event.message_id):
                await self._call(messages, event.user_id)

    @commands.Cog.listener()
    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        self._reaction_cleared(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        if event.emoji.name == CALL:
            self._reaction_cleared(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await retried(lambda: self._live.channel_gone(channel.id), name=_ending(channel.id))
        await retried(
            lambda: self._choices.of_server(channel.guild.id, channel.guild),
            name=f"server {channel.guild.id}: dropping a deleted channel",
        )

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await retried(lambda: self._live.channel_gone(event.thread_id), name=_ending(event.thread_id))

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")  # with no privileged intent, only the bot's own
    async def on_permissions_change(self, before: object, after: discord.Role) -> None:
        for messages in self._live.in_server(after.guild.id):
            messages.reopen()

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        for messages in self._live.in_channel(event.thread_id):
            messages.reopen()

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        for messages in self._live.in_channel(thread.id):
            messages.reopen()

    async def _call(self, messages: MatchMessages, person: int) -> None:
        """A reaction brings no token, so a refusal can be told only in a hand that is still kept current."""
        try:
            await messages.table.act(seats.come_back, person)
            await messages.table.act(turns.call, person)
        except Refusal as refusal:
            if hand := messages.hands.get(person):
                fmt = await self._choices.private_formatter(person, hand.locale)
                hand.tell(fmt.sign(CALL, worded(fmt, refusal.why)))

    def _reaction_cleared(self, channel: int, message: int) -> None:
        if messages := self._table_at(channel, message):
            messages.reaction.cleared()

    def _table_at(self, channel: int, message: int) -> MatchMessages | None:
        return next((m for m in self._live.in_channel(channel) if m.is_table(message)), None)


def _ending(channel: int) -> str:
    return f"channel {channel}: ending its matches"
