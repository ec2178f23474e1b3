"""Challenges: one member asks another to a match, and it is dealt when both are there."""

from bot.client import UnoBot
from cogs.challenges.buttons import ChallengeButtonsCog
from cogs.challenges.challenging import ChallengingCog
from cogs.challenges.events import ChallengeEventsCog
from cogs.challenges.live import ChallengeServices, LiveChallenges
from cogs.challenges.queries import SavedChallenges
from cogs.match import starter_of

__all__ = ["setup"]


async def setup(bot: UnoBot) -> None:
    saved = SavedChallenges(bot.store.database)
    services = ChallengeServices(
        saved, bot.store.history, bot.choices, bot.channels, bot.background, bot.router.notices
    )
    live = LiveChallenges(services)
    challenging = ChallengingCog(saved, live, bot.store.bans, bot.requests)
    await bot.add_cog(challenging)
    bot.tree.add_command(challenging.member_menu())
    await bot.add_cog(ChallengeButtonsCog(saved, live, starter_of(bot)))
    await bot.add_cog(ChallengeEventsCog(bot, bot.background, saved, live))
