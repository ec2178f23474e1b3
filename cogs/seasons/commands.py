"""`/uno-admin season`, and the buttons on its answer."""

import asyncio
from typing import Any

import discord
from discord import Interaction, app_commands
from msgspec.structs import asdict

from bot.clock import now
from bot.delivery.failures import Failure
from bot.i18n import N_, language_for
from bot.storage import SeasonSettings
from bot.storage.crediting.months import end_of
from bot.ui.ask import Ask, Declined
from bot.ui.checks import ForManagers
from bot.ui.components import Item, link
from bot.ui.hooks import settings_changed
from bot.ui.refusals import OUT_OF_DATE
from bot.ui.router import on_tap
from bot.ui.tree import ADMIN
from cogs.seasons import ids, screens, zones
from cogs.seasons.queries import Seasons
from cogs.seasons.role import NO_PERMISSION, ChampionRole, advice, has_unseen_channels, invite_link, objection


class SeasonsCog(ForManagers):
    """Shows and changes a server's settings for its seasons."""

    def __init__(self, seasons: Seasons, role: ChampionRole) -> None:
        self._seasons, self._role = seasons, role
        self._one_new_role = asyncio.Lock()

    @app_commands.command(
        description=N_("Show or set the season’s channel, champion’s role, time zone and guard"), extras=ADMIN
    )
    @app_commands.describe(
        channel=N_("Where to announce each season’s winner"),
        role=N_("A role for the champion"),
        time_zone=N_("Whose midnight ends a season, such as Europe/Rome"),
        guard=N_("Count less of a day’s play against the same people"),
    )
    async def season(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        role: discord.Role | None = None,
        time_zone: app_commands.Range[str, 1, 100] | None = None,
        guard: bool | None = None,
    ) -> None:
        ask = Ask.of(interaction)
        changes: dict[str, Any] = {} if guard is None else {"guard": guard}
        if channel:
            changes["channel"] = _usable_channel(ask, channel)
        if role:
            changes["role"] = _usable_role(ask, role)
        if time_zone:
            changes["time_zone"] = await asyncio.to_thread(_known_zone, ask, time_zone)
        await self._propose(ask, changes)

    @season.autocomplete("time_zone")
    async def suggest_zones(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        near = await asyncio.to_thread(zones.near, typed, language_for(interaction.locale.value), 25)
        return [app_commands.Choice(name=zone, value=zone) for zone in near]

    @on_tap(ids.ClearSeasonSetting)
    async def clear(self, ask: Ask, tap: ids.ClearSeasonSetting) -> None:
        defaults = asdict(SeasonSettings())
        if tap.setting not in defaults:
            raise Declined(ask.fmt.say(OUT_OF_DATE))
        await self._propose(ask, {tap.setting: defaults[tap.setting]})

    @on_tap(ids.EndSeasonByZone)
    async def confirm_zone(self, ask: Ask, tap: ids.EndSeasonByZone) -> None:
        zone = await asyncio.to_thread(_known_zone, ask, tap.zone)
        await self._propose(ask, {"time_zone": zone}, may_end=tap.season)

    @on_tap(ids.ChooseChampionRole)
    async def confirm_role(self, ask: Ask, tap: ids.ChooseChampionRole) -> None:
        guild = ask.interaction.client.get_guild(ask.guild)
        role = guild.get_role(tap.role) if guild and tap.role else None
        if guild is None or (tap.role and role is None):
            raise Declined(ask.fmt.say(OUT_OF_DATE))
        if role:
            await self._change(ask, {"role": _usable_role(ask, role)})
            return
        if not ask.interaction.permissions.manage_roles:
            raise Declined(ask.fmt.say("That takes the Manage Roles permission."))
        async with self._one_new_role:  # a second tap finds the first one's role, and makes no other
            if (await self._seasons.current(ask.guild, now())).settings.role == tap.replacing:
                try:
                    role = await self._role.make(guild, ask.fmt.say("UNO champion"))
                except Failure as failure:
                    why = advice(failure)
                    raise Declined(ask.fmt.say(why)) from None
                await self._seasons.change(ask.guild, now(), role=role.id, language=ask.fmt.language)
        await self._change(ask, {})

    async def _propose(self, ask: Ask, changes: dict[str, Any], may_end: str = "") -> None:
        """Ask first about a zone that would end the season, and a role that cannot be checked."""
        guild, questions = ask.interaction.client.get_guild(ask.guild), []
        season = await self._seasons.current(ask.guild, now())
        zone, role = changes.get("time_zone"), changes.get("role")
        if zone and season.name != may_end and end_of(season.name, zone) <= now():
            questions += screens.zone_question(ask.fmt, season, changes.pop("time_zone"))
        if guild and role and role != season.settings.role and has_unseen_channels(guild):
            questions += screens.role_question(ask.fmt, season, changes.pop("role"))
        await self._change(ask, changes, *questions)

    async def _change(self, ask: Ask, changes: dict[str, Any], *questions: Item | None) -> None:
        seasons, guild = self._seasons, ask.interaction.client.get_guild(ask.guild)
        if changes:
            await seasons.change(ask.guild, now(), **changes | {"language": ask.fmt.language})
        season = await seasons.current(ask.guild, now())
        if season.owed:
            await seasons.close(ask.guild, now())
        trouble = await self._role.move(guild, season.settings.role) if guild else None
        settings_changed(ask)
        await ask.show(screens.settings(ask.fmt, season, trouble, _mending(ask, trouble), *questions))


def _usable_channel(ask: Ask, channel: discord.TextChannel) -> int:
    needed = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
    if not channel.permissions_for(channel.guild.me) >= needed:
        raise Declined(
            ask.fmt.say(
                "The bot needs View Channel, Send Messages and Attach Files in {channel}.",
                channel=channel.mention,
            )
        )
    manager = ask.interaction.user
    assert isinstance(manager, discord.Member)
    if not channel.permissions_for(manager).send_messages:
        raise Declined(ask.fmt.say("You could not post in {channel} yourself.", channel=channel.mention))
    return channel.id


def _usable_role(ask: Ask, role: discord.Role) -> int:
    manager = ask.interaction.user
    assert isinstance(manager, discord.Member)
    # Where only its commands are installed the bot is no member, and the link makes it one.
    is_member = ask.interaction.client.get_guild(ask.guild) is not None
    if why := objection(role, manager) if is_member else NO_PERMISSION:
        raise Declined(ask.fmt.say(why, role=role.mention), *filter(None, [_mending(ask, why)]))
    return role.id


def _known_zone(ask: Ask, typed: str) -> str:
    if zone := zones.named(typed, ask.fmt.language):
        return zone
    words = ask.fmt.say("“{typed}” is not a time zone.", typed=ask.fmt.name(typed))
    if near := ", ".join(f"`{zone}`" for zone in zones.near(typed, ask.fmt.language, 5)):
        raise Declined(f"{words} {ask.fmt.say('Did you mean {zones}?', zones=near)}")
    raise Declined(f"{words} {ask.fmt.say('Type a large city near you, and pick from the list.')}")


def _mending(ask: Ask, trouble: str | None) -> Item | None:
    url = invite_link(ask.interaction.application_id, ask.guild)
    return link(ask.fmt.say("Allow Manage Roles"), url) if trouble == NO_PERMISSION else None
