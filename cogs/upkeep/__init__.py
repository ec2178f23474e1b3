"""Upkeep: registering the commands, waking matches, backups and tidying."""

from bot.client import UnoBot


async def setup(bot: UnoBot) -> None:
    from cogs.upkeep import backups, clock, registration, tidying

    await backups.setup(bot)
    await clock.setup(bot)
    await registration.setup(bot)
    await tidying.setup(bot)
