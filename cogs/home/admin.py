"""`/uno-admin home`: setting, moving and removing a server's home."""

import discord
from discord import Interaction, app_commands
from msgspec.structs import replace

from bot.i18n import N_
from bot.ui.ask import Ask
from bot.ui.checks import ForManagers
from bot.ui.hooks import settings_changed
from bot.ui.router import on_tap
from bot.ui.tree import ADMIN
from cogs.home import ids, screens
from cogs.home.homes import HomesCog


class HomeAdminCog(ForManagers):
    """Takes a manager's choices for home."""

    def __init__(self, homes: HomesCog) -> None:
        self._homes = homes

    @app_commands.command(description=N_("Keep the panel in a channel, or move or remove it"), extras=ADMIN)
    @app_commands.describe(channel=N_("Where the panel stays; by default this channel"))
    async def home(self, interaction: Interaction, channel: discord.TextChannel | None = None) -> None:
        ask = Ask.of(interaction)
        await self._move(ask, channel.id if channel else ask.channel)

    @on_tap(ids.MoveHome)
    async def move(self, ask: Ask, tap: ids.MoveHome) -> None:
        await self._move(ask, int(ask.values[0]))

    @on_tap(ids.RemoveHome)
    async def remove(self, ask: Ask, tap: ids.RemoveHome) -> None:
        await ask.show(screens.home_settings(ask.fmt, *await self._homes.move(ask, None)))

    @on_tap(ids.SetMorningPost)
    async def set_morning_post(self, ask: Ask, tap: ids.SetMorningPost) -> None:
        settings = replace(await ask.settings(), morning_post=ask.values == ["on"])
        await ask.choices.servers.save(ask.guild, settings)
        settings_changed(ask)
        await ask.show(screens.home_settings(ask.fmt, settings))

    async def _move(self, ask: Ask, channel: int) -> None:
        if obstacle := await _obstacle(ask, channel):
            await ask.show(screens.home_settings(ask.fmt, await ask.settings(), f"**{obstacle}**"))
        else:
            await ask.show(screens.home_settings(ask.fmt, *await self._homes.move(ask, channel)))


async def _obstacle(ask: Ask, channel_id: int) -> str | None:
    fmt, guild, named = ask.fmt, ask.interaction.client.get_guild(ask.guild), f"<#{channel_id}>"
    channel = guild and guild.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return fmt.say("Home must be a text channel, and not a thread.")
    assert isinstance(ask.interaction.user, discord.Member)
    if not channel.permissions_for(ask.interaction.user).send_messages:
        return fmt.say("You may not write in {channel}, so the bot will not do it for you.", channel=named)
    if not channel.permissions_for(channel.guild.me).send_messages:
        return fmt.say("The bot needs View Channel and Send Messages in {channel}.", channel=named)
    if (allowed := (await ask.settings()).channels) and channel_id not in allowed:
        return fmt.say("Play is not allowed in {channel}. Allow it in `/uno-admin settings`.", channel=named)
    return None
