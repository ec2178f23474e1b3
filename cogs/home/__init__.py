"""The front door: the panel, the greeting of a new server, and the home that a server gives the game."""

from bot.client import UnoBot
from cogs.home.admin import HomeAdminCog
from cogs.home.greeting import GreetingCog
from cogs.home.homes import HomesCog
from cogs.home.panel import PanelCog
from cogs.home.tables import TableNewsCog


async def setup(bot: UnoBot) -> None:
    homes = HomesCog(bot)
    for cog in (PanelCog(bot.tree), GreetingCog(bot), homes, HomeAdminCog(homes), TableNewsCog(bot)):
        await bot.add_cog(cog)
