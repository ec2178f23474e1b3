"""UNO nights: tournaments that run themselves."""

from bot.client import UnoBot


async def setup(bot: UnoBot) -> None:
    from cogs.nights import commands

    await commands.setup(bot)
