"""Seasons: their settings, the podium and the champion's role."""

from bot.client import UnoBot
from cogs.seasons.queries import Seasons

__all__ = ["Seasons", "setup"]


async def setup(bot: UnoBot) -> None:
    from cogs.seasons import commands

    await commands.setup(bot)
