"""Standings: boards, stats, history, the export, sanctions and being forgotten."""

from bot.client import UnoBot
from cogs.solo import SoloFigures
from cogs.standings.admin import AdminCog
from cogs.standings.boards import BoardsCog
from cogs.standings.forgetting import ForgettingCog
from cogs.standings.history import HistoryCog
from cogs.standings.past import Past, not_in_history, past_of
from cogs.standings.queries.boards import Standings
from cogs.standings.sanctions import SanctionsCog
from cogs.standings.screens.boards import season_ends, season_name
from cogs.standings.screens.questions import mentions
from cogs.standings.stats import StatsCog

__all__ = [
    "Past",
    "Standings",
    "mentions",
    "not_in_history",
    "past_of",
    "season_ends",
    "season_name",
    "setup",
]


async def setup(bot: UnoBot) -> None:
    store, tables, standings = bot.store, bot.tables, Standings(bot.store.database)
    solo = SoloFigures(store.database)
    await bot.add_cog(AdminCog(standings, store.bans, store.privacy))
    await bot.add_cog(BoardsCog(standings, store.history, tables, solo))
    await bot.add_cog(StatsCog(standings, solo))
    await bot.add_cog(ForgettingCog(store.privacy, store.matches, tables))
    await bot.add_cog(HistoryCog(standings, store.history, past_of(bot)))
    await bot.add_cog(SanctionsCog(standings, store.bans, tables))
