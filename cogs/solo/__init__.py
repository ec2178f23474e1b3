"""Solo play: hands against computers, the daily deal, hints and reviews."""

from bot.client import UnoBot
from cogs.match import visits_of
from cogs.solo.coach import CoachingCog
from cogs.solo.commands import SoloCog
from cogs.solo.queries.hands import SoloHands
from cogs.solo.queries.reports import LevelRecord
from cogs.solo.screens.ending import against

__all__ = ["LevelRecord", "SoloHands", "against", "setup"]


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(CoachingCog(visits_of(bot)))
    await bot.add_cog(SoloCog(bot))
