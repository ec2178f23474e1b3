"""Solo play: the ladder and other hands against computers, the daily deal, hints and reviews."""

from bot.client import UnoBot
from cogs.match import live_matches, visits_of
from cogs.solo.coach_commands import CoachingCog
from cogs.solo.commands import SoloCog
from cogs.solo.daily import DailyDeals
from cogs.solo.daily_commands import DailyCog
from cogs.solo.figures import SoloFigures
from cogs.solo.morning import MorningPosts
from cogs.solo.queries import Queries
from cogs.solo.upkeep import DailyUpkeepCog

__all__ = ["SoloFigures", "setup"]


async def setup(bot: UnoBot) -> None:
    queries, visits = Queries(bot.store.database), visits_of(bot)
    deals = DailyDeals(queries.daily)
    mornings = MorningPosts(bot.background, queries.boards, bot.choices, bot.channels)
    await bot.add_cog(CoachingCog(visits, queries.hands, queries.replays))
    await bot.add_cog(SoloCog(bot.tables, visits, live_matches(bot), queries.hands))
    await bot.add_cog(DailyCog(bot.tables, visits, queries, deals))
    await bot.add_cog(DailyUpkeepCog(bot, queries, deals, mornings))
