"""Standings: boards, stats, history, the export, sanctions and being forgotten."""

from bot.client import UnoBot


async def setup(bot: UnoBot) -> None:
    from cogs.standings import admin, boards, forgetting, history, sanctions

    await admin.setup(bot)
    await boards.setup(bot)
    await forgetting.setup(bot)
    await history.setup(bot)
    await sanctions.setup(bot)
