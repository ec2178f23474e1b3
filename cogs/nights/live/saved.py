"""How any cog changes a night. Whatever runs that night hears of it by the event `night_changed`."""

import discord

from bot.tables.table import TableContext
from bot.ui.ask import Ask
from cogs.nights.registry import Nights


def saved_nights(client: discord.Client, context: TableContext) -> Nights:
    return Nights(context, lambda night: client.dispatch("night_changed", night))


def nights_for(ask: Ask) -> Nights:
    return saved_nights(ask.interaction.client, ask.tables.context)
