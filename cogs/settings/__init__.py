"""Settings: a member's preferences, and a server's own choices."""

from bot.client import UnoBot
from cogs.settings.preferences import PreferencesCog
from cogs.settings.server import ServerSettingsCog


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(PreferencesCog())
    await bot.add_cog(ServerSettingsCog())
