"""`/uno preferences`: what a member chooses for themselves, on every server."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.i18n import N_
from bot.ui import links
from bot.ui.ask import Ask
from bot.ui.components import plain
from bot.ui.hooks import prefer
from bot.ui.router import on_tap
from cogs.settings import ids, screens
from cogs.settings.screens import chosen_language


class PreferencesCog(commands.Cog):
    """Shows and saves a member's preferences."""

    @app_commands.command(description=N_("Set your language, turn pings, and cards as plain words"))
    async def preferences(self, interaction: Interaction) -> None:
        await self.open(Ask.of(interaction), links.OpenPreferences())

    @on_tap(links.OpenPreferences)
    async def open(self, ask: Ask, tap: links.OpenPreferences) -> None:
        await ask.show(screens.preferences(ask.fmt, await ask.choices.members.stored(ask.user)))

    @on_tap(ids.Prefer)
    async def prefer(self, ask: Ask, tap: ids.Prefer) -> None:
        if tap.setting == "language":
            await prefer(ask, language=chosen_language(ask.values))
        elif tap.setting in ("pings", "plain", "auto_draw", "challenges"):
            await prefer(ask, **{tap.setting: ask.values == ["on"]})
        await ask.show(screens.preferences(ask.fmt, ask.preferences))

    @on_tap(links.Cancel)
    async def cancel(self, ask: Ask, tap: links.Cancel) -> None:
        await ask.show(plain(ask.fmt.say("Cancelled. Nothing changed.")))
