"""Upkeep: backups, registering the commands, following the bot's servers and shards, and tidying."""

from bot.client import UnoBot
from bot.hosting.starting import before_opening
from cogs.upkeep.backups import BackupsCog
from cogs.upkeep.gateway import GatewayCog
from cogs.upkeep.registration import RegistrationCog
from cogs.upkeep.tidying import TidyingCog

__all__ = ["before_opening", "setup"]


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(BackupsCog(bot.settings, bot.background, leads=bot.leads))
    await bot.add_cog(GatewayCog(bot))
    await bot.add_cog(RegistrationCog(bot))
    await bot.add_cog(TidyingCog(bot))
