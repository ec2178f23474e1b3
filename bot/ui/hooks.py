"""How a feature hears of what another feature does, without either importing the other."""

from typing import Any

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.tables.match import Person
from bot.ui.ask import Ask


class Hooks(commands.Cog):
    """A cog that takes part in what happens elsewhere. It overrides the methods that concern it.

    They are called in turn, with `for cog in hooks(bot)`. Unlike a listener they are awaited, and
    their failure is the caller's.
    """

    def ask_finished(self, ask: Ask) -> None:
        """A command or a tap has had its answer, or will get none."""

    async def preferences_changed(self, person: Person) -> None:
        """A member has saved new preferences."""

    def settings_changed(self, guild: int) -> None:
        """A server's settings have been changed or deleted."""


def hooks(client: discord.Client) -> list[Hooks]:
    assert isinstance(client, commands.AutoShardedBot)
    return [cog for cog in client.cogs.values() if isinstance(cog, Hooks)]


def settings_changed(ask: Ask) -> None:
    for cog in hooks(ask.interaction.client):
        cog.settings_changed(ask.guild)


async def prefer(ask: Ask, **changes: Any) -> None:
    """Save these preferences of the asker's, and tell the features."""
    before = ask.preferences
    ask.preferences = replace(await ask.choices.members.stored(ask.user), **changes)
    await ask.choices.members.save(ask.user, ask.preferences)
    ask.fmt = ask.choices.preferred(ask.preferences, ask.interaction.locale.value)
    if replace(before, auto_draw=bool(before.auto_draw)) != ask.preferences:
        for cog in hooks(ask.interaction.client):
            await cog.preferences_changed(ask.person)
