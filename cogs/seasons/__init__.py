"""Seasons: their settings, the podium and the champion's role."""

from bot.client import UnoBot
from cogs.seasons.announcer import SeasonAnnouncer
from cogs.seasons.clock import SeasonClock
from cogs.seasons.commands import SeasonsCog
from cogs.seasons.queries import Seasons
from cogs.seasons.role import ChampionRole
from cogs.seasons.sanctions import RoleHooks
from cogs.standings import Standings

__all__ = ["Seasons", "setup"]


async def setup(bot: UnoBot) -> None:
    seasons = Seasons(bot.store.database)
    role = ChampionRole(bot.requests, seasons)
    announcer = SeasonAnnouncer(seasons, Standings(bot.store.database), role, bot.channels, bot.choices)
    await bot.add_cog(SeasonsCog(seasons, role))
    await bot.add_cog(SeasonClock(bot, bot.background, seasons, announcer))
    await bot.add_cog(RoleHooks(bot, seasons, role))
