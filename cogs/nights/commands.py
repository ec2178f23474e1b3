"""`/uno-night`, the buttons of a night, and what happens around one."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import cast

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import UnoBot
from bot.engine.decks import DeckName
from bot.i18n import N_
from bot.jobs import retried
from bot.storage import Page, Sight
from bot.tables.match import Moment
from bot.tables.options import FEWEST_MINUTES
from bot.tables.venue import ChannelVenue, Venue
from bot.ui import links, permissions
from bot.ui.ask import Ask, Declined
from bot.ui.checks import allowed_here, refuse_if_banned, require_own_permissions
from bot.ui.choices import default_options
from bot.ui.components import Item, plain, small
from bot.ui.hooks import Hooks, Listing
from bot.ui.router import on_tap
from bot.ui.rule_words import DECK_CHOICES
from bot.ui.tree import NIGHT
from cogs.nights import ids
from cogs.nights.live.running import RunningNights
from cogs.nights.queries.past import PastNights
from cogs.nights.queries.saved import SavedNights
from cogs.nights.rules import entering, planning, rounds
from cogs.nights.rules.night import Night, NightRefusal, NightWhy
from cogs.nights.screens import history
from cogs.nights.screens import night as screens
from cogs.seasons import Seasons
from cogs.standings import sight_of


class NightsCog(Hooks):
    def __init__(self, bot: UnoBot) -> None:
        self.bot = bot

    @cached_property
    def _running(self) -> RunningNights:
        settings = self.bot.settings
        return RunningNights(self.bot, self.bot, (settings.shard_count, settings.shard_ids))

    def interaction_check(self, interaction: Interaction, /) -> bool:
        Ask.of(interaction).require_server()
        return True

    async def cog_unload(self) -> None:
        if self.bot.is_ready():
            self._running.close()

    @app_commands.command(description=N_("Plan a tournament over many tables, in this channel"), extras=NIGHT)
    @app_commands.describe(
        starts_in=N_("In how many minutes it starts"),
        minutes=N_("How long each round lasts; 10 if left out"),
        rounds=N_("How many rounds; 3 if left out"),
        deck=N_("The standard deck, Flip or No Mercy"),
        weekly=N_("Hold it again every week, at the same time"),
    )
    @app_commands.choices(deck=DECK_CHOICES)
    async def create(
        self,
        interaction: Interaction,
        starts_in: Range[int, 1, planning.FURTHEST_AHEAD],
        minutes: Range[int, FEWEST_MINUTES, planning.LONGEST_ROUND] = planning.MINUTES,
        rounds: Range[int, 1, planning.MOST_ROUNDS] = planning.ROUNDS,
        deck: str | None = None,
        weekly: bool = False,
    ) -> None:
        ask = Ask.of(interaction)
        _require_organiser(ask)
        _require_room_for_tables(ask)
        require_own_permissions(ask, in_new_thread=True)
        fmt, servers = ask.fmt, default_options(await allowed_here(ask))
        options = planning.table_options(servers, minutes, cast(DeckName | None, deck))
        at, venue = ask.tables.context.moment(), ChannelVenue(ask.guild, ask.channel, language=fmt.language)
        night = planning.planned(venue, at, options, rounds, round(at.now) + 60 * starts_in)
        lines = [fmt.say("The night is planned, and runs by itself. To play in it, sign up too.")]
        if weekly:
            zone = (await Seasons(ask.store.database).current(ask.guild, at.now)).settings.time_zone
            night = planning.weekly(night, zone)
            words = fmt.say(
                "It keeps to the clocks of {zone}. `/uno-admin season` sets that.", zone=f"`{zone}`"
            )
            lines.append(small(words))
        with _worded(ask):
            await self._running.saved.create(night)
        await ask.tell("\n".join(lines))

    @app_commands.command(description=N_("Call off this server’s UNO night"), extras=NIGHT)
    async def cancel(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        _require_organiser(ask)
        if (night := await self._running.saved.live_in(ask.guild)) is None:
            raise Declined(ask.fmt.say("This server has no UNO night. `/uno-night create` plans one."))
        await ask.show(screens.cancel_question(ask.fmt, night))

    @on_tap(ids.CancelNight)
    async def confirm_cancel(self, ask: Ask, tap: ids.CancelNight) -> None:
        def cancel_as_asked(night: Night, at: Moment) -> Night:
            """A question from before the start did not say that play would go for nothing."""
            return night if night.live and night.round and not tap.round else rounds.cancel(night, at)

        _require_organiser(ask)
        with _worded(ask):
            night = await self._running.saved.act(await _here(ask, tap), cancel_as_asked)
        if night.live:
            await ask.show(screens.cancel_question(ask.fmt, night))
        else:
            await ask.show(plain(ask.fmt.say(screens.ENDINGS["cancelled"])))

    @on_tap(ids.SignUp)
    async def sign_up(self, ask: Ask, tap: ids.SignUp) -> None:
        await refuse_if_banned(ask)
        with _worded(ask):
            night = await self._running.saved.act(await _here(ask, tap), entering.sign_up, ask.person)
        await ask.show(screens.signed_up(ask.fmt, night, ask.user))

    @on_tap(ids.SitOut)
    async def sit_out(self, ask: Ask, tap: ids.SitOut) -> None:
        with _worded(ask):
            night = await self._running.saved.act(await _here(ask, tap), entering.sit_out, ask.user)
        await ask.show(screens.sitting_out(ask.fmt, night, ask.user))

    @on_tap(ids.LeaveNight)
    async def leave(self, ask: Ask, tap: ids.LeaveNight) -> None:
        with _worded(ask):
            night = await self._running.saved.act(await _here(ask, tap), entering.leave, ask.user)
        await ask.show(screens.left(ask.fmt, night, ask.user))

    @on_tap(links.OpenNight)
    async def open_standings(self, ask: Ask, tap: links.OpenNight) -> None:
        night = await self._running.saved.live_in(ask.guild)
        if night and night.id == tap.night:
            await ask.show(screens.standings(ask.fmt, night, ask.user, tap.page or 0))
        elif result := await PastNights(ask.store.database).one(ask.guild, tap.night, await sight_of(ask)):
            await ask.show(screens.past(ask.fmt, result, ask.user, tap))
        else:
            raise Declined(screens.refused(ask.fmt, NightWhy.OVER))

    def history_listings(self) -> list[Listing]:
        async def entries(ask: Ask, page: int, size: int, sight: Sight) -> Page[Item | None]:
            played = await PastNights(ask.store.database).page(ask.standings, page, size, sight)
            return history.entries(ask.fmt, played)

        return [Listing("nights", N_("Past nights"), N_("No UNO night has ended here yet."), entries)]

    async def before_forgetting(self, person: int, alias: int) -> None:
        await self._running.saved.forget(person, alias)

    async def member_banned(self, guild: int, member: int) -> None:
        await self._running.saved.act_in(guild, entering.expel, {member})

    async def ban_lifted(self, guild: int, member: int) -> None:
        await self._running.saved.act_in(guild, entering.readmit, {member})

    async def strike_effects(self, ask: Ask, member: int) -> list[str]:
        night = await self._running.saved.live_in(ask.guild)
        words = ask.fmt.say("They lose their points at the UNO night that is under way.")
        return [words] if night and night.find(member) else []

    async def before_strike(self, guild: int, member: int) -> None:
        await self._running.saved.act_in(guild, entering.strike, member)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.background.start(retried(self._running.wake_all, name="storing a change"))

    @commands.Cog.listener()
    async def on_night_changed(self, night: Night) -> None:
        self._running.changed(night.id, night.guild)

    @commands.Cog.listener()
    async def on_result_posted(self, venue: Venue) -> None:
        self._look_at(venue.guild)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._look_at(channel.guild.id)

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
        await retried(lambda: self._running.server_gone(guild.id), name="storing a change")

    def _look_at(self, guild: int) -> None:
        for running in self._running.in_server(guild):
            running.clock.poke()


@contextmanager
def _worded(ask: Ask) -> Iterator[None]:
    try:
        yield
    except NightRefusal as refusal:
        raise Declined(screens.refused(ask.fmt, refusal.why)) from None


async def _here(ask: Ask, tap: ids.InNight) -> int:
    if await SavedNights(ask.store.database).live_in(ask.guild) != tap.night:
        raise NightRefusal(NightWhy.OVER)
    return tap.night


def _require_organiser(ask: Ask) -> None:
    allowed = ask.interaction.permissions
    if not (allowed.manage_guild or allowed.manage_events):
        raise Declined(ask.fmt.say("That takes the Manage Server or the Manage Events permission."))


def _require_room_for_tables(ask: Ask) -> None:
    fmt, interaction = ask.fmt, ask.interaction
    if interaction.client.get_guild(ask.guild) is None:
        return  # `allowed_here` says how to add the bot
    if ask.parent or ask.text_channel is None:
        raise Declined(fmt.say("A night’s tables are threads, so plan it in an ordinary text channel."))
    lacking = permissions.lacking(interaction) + permissions.lacking(interaction, in_new_thread=True)
    if lacking:
        raise Declined(
            fmt.say(
                "The bot needs more permissions in this channel. Ask an admin to allow: {permissions}.",
                permissions=", ".join(f"**{fmt.say(name)}**" for name in dict.fromkeys(lacking)),
            )
        )


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(NightsCog(bot))
