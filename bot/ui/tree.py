"""The commands `/uno`, `/uno-admin` and `/uno-night`, whose subcommands come from many cogs."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.ext import commands

from bot.i18n import N_, catalogue, language_for
from bot.ui.ask import Ask
from bot.ui.errors import report

# For a command's `extras`.
ADMIN = {"group": "uno-admin"}
NIGHT = {"group": "uno-night"}

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Tree(app_commands.CommandTree[Any]):
    """Gathers the cogs' commands into their groups, and has the router make an `Ask` for each."""

    def __init__(self, client: commands.AutoShardedBot, **_: object) -> None:
        super().__init__(client, allowed_installs=app_commands.AppInstallationType(guild=True))
        self._groups = {group.name: group for group in _groups()}

    def adopt(self, cog: commands.Cog) -> None:
        """Two cogs cannot share a group, so each declares its commands at the top, and they move here."""
        for command in cog.get_app_commands():
            self.remove_command(command.name)
            group = self._groups[command.extras.get("group", "uno")]
            group.add_command(command, override=True)
            self.add_command(group, override=True)

    def offer_to_users(self) -> None:
        """Discord refuses this of an application that has User Install switched off."""
        offered: list[app_commands.Group | app_commands.ContextMenu] = [self._groups["uno"]]
        offered += self.get_commands(type=discord.AppCommandType.user)
        for command in offered:
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            )

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True  # it takes no reply but its suggestions, so it needs no Ask
        return await self.client.router.admit(interaction) is not None


async def on_error(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    await report(Ask.of(interaction), cause)


def _groups() -> list[app_commands.Group]:
    return [
        app_commands.Group(
            name="uno",
            description=N_("Play UNO"),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        ),
        app_commands.Group(
            name="uno-admin",
            description=N_("Set up UNO for this server"),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            default_permissions=discord.Permissions(manage_guild=True),
        ),
        # Discord would want all of a command's default permissions, and either of two will do for this one.
        app_commands.Group(
            name="uno-night",
            description=N_("Hold a UNO tournament on this server"),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        ),
    ]


class Translator(app_commands.Translator):
    """The names of slash commands stay in English, so that players can tell one another what to type."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        in_menu = isinstance(context.data, app_commands.ContextMenu)
        if language == "en" or not (in_menu or context.location in _TRANSLATED):
            return None
        return catalogue(language).gettext(string.message)
