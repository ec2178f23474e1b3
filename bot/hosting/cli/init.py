"""`uno-bot init`: make the empty database that a start would refuse to make."""

import argparse
import asyncio

from bot.config import ConfigError
from bot.hosting import logs
from bot.hosting.cli.environment import read_settings
from bot.hosting.cli.platforms import check_disk
from bot.hosting.inspection import inspect
from bot.storage import StorageError, Store


def run(args: argparse.Namespace) -> int:
    settings = read_settings(only=("DATABASE_URL", "BACKUP_DIR"))
    logs.set_up("WARNING")
    try:
        check_disk(settings)
        print(f"Made the empty database {asyncio.run(_make(settings.database_url))}. Start the bot.")
    except StorageError as error:
        raise ConfigError(str(error)) from None
    return 0


async def _make(url: str) -> str:
    found = await inspect(url, every_page=False)
    if found.revision is not None:
        raise ConfigError(f"the database {found.name} exists already, and is left as it is")
    await (await Store.open(url)).close()
    return found.name
