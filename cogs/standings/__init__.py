"""Standings: boards, stats, history, the export, sanctions and being forgotten."""

from bot.client import UnoBot
from cogs.standings.past import not_in_history, sight_of

__all__ = ["not_in_history", "setup", "sight_of"]


async def setup(bot: UnoBot) -> None:
    from cogs.standings import admin, boards, forgetting, history, sanctions

    await admin.setup(bot)
    await boards.setup(bot)
    await forgetting.setup(bot)
    await history.setup(bot)
    await sanctions.setup(bot)
