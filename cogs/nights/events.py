"""What nights hear of from Discord and from the other features, and what they tell those."""

from collections.abc import Callable

import discord
from discord.ext import commands

from bot.i18n import N_
from bot.jobs import Tasks, retried
from bot.storage import Page, Sight
from bot.tables.venue import Venue
from bot.ui.ask import Ask
from bot.ui.components import Item
from bot.ui.formatter import Formatter
from bot.ui.hooks import HomeNews, Hooks, Listing
from cogs.nights.live.running import RunningNights
from cogs.nights.queries import PastNights
from cogs.nights.registry import Nights
from cogs.nights.rules import entering
from cogs.nights.screens import board, history

_PLACE_AT_HOME = 3


class NightEventsCog(Hooks):
    """The listeners and hooks of nights."""

    def __init__(self, nights: Nights, past_nights: PastNights, running: RunningNights, tasks: Tasks) -> None:
        self._nights, self._past_nights, self._running, self._tasks = nights, past_nights, running, tasks

    async def cog_unload(self) -> None:
        self._running.close()

    async def home_news(self, guild: int, fmt: Formatter, public: Callable[[int], bool]) -> HomeNews:
        shown = [night for night in await self._nights.live_in(guild) if public(night.channel)]
        return HomeNews(_PLACE_AT_HOME, [board.line_for_home(fmt, night) for night in shown[:1]])

    def history_listings(self) -> list[Listing]:
        async def entries(ask: Ask, page: int, size: int, sight: Sight) -> Page[Item | None]:
            return history.entries(ask.fmt, await self._past_nights.page(ask.standings, page, size, sight))

        return [Listing("nights", N_("Past nights"), N_("No UNO night has ended here yet."), entries)]

    async def before_forgetting(self, person: int, alias: int) -> None:
        await self._nights.forget(person, alias)

    async def member_banned(self, guild: int, member: int) -> None:
        await self._nights.act_in(guild, entering.expel, {member})

    async def ban_lifted(self, guild: int, member: int) -> None:
        await self._nights.act_in(guild, entering.readmit, {member})

    async def strike_effects(self, ask: Ask, member: int) -> list[str]:
        playing = any(night.round and night.find(member) for night in await self._nights.live_in(ask.guild))
        return [ask.fmt.say("They lose their points at the UNO night that is under way.")] * playing

    async def before_strike(self, guild: int, member: int) -> None:
        await self._nights.act_in(guild, entering.strike, member)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._tasks.start(retried(self._running.wake_all, name="loading the saved nights"))

    @commands.Cog.listener()
    async def on_result_posted(self, venue: Venue) -> None:
        for running in self._running.in_server(venue.guild):
            running.look_again()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        for running in self._running.in_server(channel.guild.id):
            running.look_again()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for running in self._running.in_server(event.guild_id):
            running.deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for running in self._running.in_server(event.guild_id):
            running.deleted(event.message_ids)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_change(self, before: object, after: discord.Role) -> None:
        for running in self._running.in_server(after.guild.id):
            running.retry()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retried(
            lambda: self._running.server_gone(guild.id), name=f"server {guild.id}: ending its nights"
        )
