"""`uno-bot init`, `backup` and `restore`: the commands that make, copy and replace the database."""

import argparse
import asyncio
import time
from pathlib import Path

from bot.config import ConfigError, Settings
from bot.hosting import logs
from bot.hosting.backup import backup
from bot.hosting.cli.environment import read_settings
from bot.hosting.cli.platforms import check_disk
from bot.hosting.cli.stopping import interrupt_on_signals
from bot.hosting.inspection import inspect
from bot.hosting.restore import restore
from bot.storage import StorageError, Store
from bot.storage.db.address import locate


def run(args: argparse.Namespace) -> int:
    logs.set_up("WARNING")
    # So that a copy stopped halfway clears its draft away.
    interrupt_on_signals()
    try:
        if args.command == "backup":
            _back_up(read_settings(only=("DATABASE_URL",)), args.destination)
            return 0
        settings = read_settings(only=("DATABASE_URL", "BACKUP_DIR"))
        check_disk(settings)
        if args.command == "restore":
            _restore(settings, args.file)
        else:
            asyncio.run(_init(settings.database_url))
    except StorageError as error:
        raise ConfigError(str(error)) from None
    return 0


async def _init(url: str) -> None:
    """Makes the empty database that a start would refuse to make."""
    found = await inspect(url, every_page=False)
    if found.revision is not None:
        raise ConfigError(f"the database {found.name} exists already, and is left as it is")
    await (await Store.open(url)).close()
    print(f"Made the empty database {found.name}. Start the bot.")


def _back_up(settings: Settings, destination: str) -> None:
    logs.hide_password(destination)
    print(f"Copied the database to {asyncio.run(backup(settings.database_url, destination))}")


def _restore(settings: Settings, file: str) -> None:
    aside_in = settings.backup_dir or Path("data").absolute()
    if aside := asyncio.run(restore(settings.database_url, file, aside_in, time.time())):
        print(f"Set the present data aside in {aside}")
    print(f"Restored {file} to {locate(settings.database_url)}. Start the bot.")
