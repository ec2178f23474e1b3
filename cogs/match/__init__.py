"""Matches: the lobby, the table, the hands, votes, results and the guide."""

from bot.client import UnoBot
from cogs.match.events import EventsCog
from cogs.match.guide import GuideCog, deck_line
from cogs.match.ids import AskHint, Back, MyHand
from cogs.match.live.matches import LiveMatches, live_matches
from cogs.match.live.solo import SoloEndings
from cogs.match.lobby import LobbyCog
from cogs.match.notify import NotifyCog
from cogs.match.people import PeopleCog
from cogs.match.play import PlayCog
from cogs.match.queries import LastRules, Notify
from cogs.match.quick_play import QuickPlayCog
from cogs.match.refusing import RefusingCog
from cogs.match.screens.hand import Suggestion
from cogs.match.screens.notices import stop_notifying_button
from cogs.match.screens.results import how_ended
from cogs.match.screens.solo import COUNTS_AS_LOST, daily_title, solo_title
from cogs.match.screens.table import count
from cogs.match.starter import Starter, setup_for, starter_of
from cogs.match.starting import StartingCog
from cogs.match.visits import Visit, Visits, visits_of

__all__ = [
    "COUNTS_AS_LOST",
    "AskHint",
    "Back",
    "LiveMatches",
    "MyHand",
    "Notify",
    "SoloEndings",
    "Starter",
    "Suggestion",
    "Visit",
    "Visits",
    "count",
    "daily_title",
    "deck_line",
    "how_ended",
    "live_matches",
    "setup",
    "setup_for",
    "solo_title",
    "starter_of",
    "stop_notifying_button",
    "visits_of",
]


async def setup(bot: UnoBot) -> None:
    live, at_tables = live_matches(bot), visits_of(bot)
    await bot.add_cog(EventsCog(bot, live, at_tables))
    await bot.add_cog(StartingCog(at_tables, starter_of(bot)))
    await bot.add_cog(QuickPlayCog(at_tables, starter_of(bot), bot.choices, bot.channels))
    for cog in (PlayCog, PeopleCog, GuideCog):
        await bot.add_cog(cog(at_tables))
    await bot.add_cog(LobbyCog(at_tables, bot.router, LastRules(bot.store.database)))
    await bot.add_cog(RefusingCog(at_tables, live))
    await bot.add_cog(NotifyCog())
