"""The bot's groups of slash commands, without starting it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from discord import app_commands

from bot import config
from bot.client import create_bot
from bot.storage import Store
from bot.storage.db.address import locate
from bot.storage.db.opening import database_at


@cache
def command_groups():
    async def load():
        bot = create_bot(config.load({}))
        await bot.load_features(Store(database_at(locate(bot.settings.database_url))))
        return [command for command in bot.tree.get_commands() if isinstance(command, app_commands.Group)]

    with ThreadPoolExecutor(1) as thread:  # the caller may have an event loop of its own
        return thread.submit(asyncio.run, load()).result()
