"""`/uno stats`."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.clock import now
from bot.i18n import N_
from bot.ui.ask import Ask
from bot.ui.charts import drawn
from bot.ui.router import on_tap
from cogs.solo import SoloFigures
from cogs.standings import ids
from cogs.standings.queries.boards import Standings
from cogs.standings.screens import stats


class StatsCog(commands.Cog):
    """Shows one member's figures, always in private."""

    def __init__(self, standings: Standings, solo: SoloFigures) -> None:
        self._standings, self._solo = standings, solo

    @app_commands.command(description=N_("Show a member’s wins, rating and record against you"))
    @app_commands.describe(member=N_("Whose figures to show; yours if left out"))
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        await self._show(Ask.of(interaction), member or interaction.user)

    @on_tap(ids.OwnStats)
    async def own_stats(self, ask: Ask, tap: ids.OwnStats) -> None:
        await self._show(ask, ask.interaction.user)

    async def _show(self, ask: Ask, about: discord.User | discord.Member) -> None:
        fmt, own = ask.fmt, about.id == ask.user
        found = await self._standings.stats(ask.standings, about.id, against=ask.user)
        alone = await self._solo.lines(fmt, ask.standings, about.id, now(), own=own)
        if not (found or alone):
            await ask.reply.send(stats.nothing(fmt, None if own else about.display_name, now()))
            return
        chart = await drawn(stats.chart, fmt, found) if found else None
        await ask.reply.send(stats.stats(fmt, about.display_name, found, chart, alone, own=own))
