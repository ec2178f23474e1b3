"""Solo play: hands against computers, the daily deal, hints and reviews."""

from bot.client import UnoBot


async def setup(bot: UnoBot) -> None:
    from cogs.solo import coach, commands

    await coach.setup(bot)
    await commands.setup(bot)
