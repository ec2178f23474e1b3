"""`uno-bot restore`: put a backup in the place of the database."""

import argparse
import asyncio
import time
from pathlib import Path

from bot.config import ConfigError
from bot.hosting import logs
from bot.hosting.cli.environment import read_settings
from bot.hosting.cli.platforms import check_disk
from bot.hosting.cli.stopping import interrupt_on_signals
from bot.hosting.restore import restore
from bot.storage import StorageError
from bot.storage.db.address import locate


def run(args: argparse.Namespace) -> int:
    settings = read_settings(only=("DATABASE_URL", "BACKUP_DIR"))
    logs.set_up("WARNING")
    interrupt_on_signals()
    aside_in = settings.backup_dir or Path("data").absolute()
    try:
        check_disk(settings)
        aside = asyncio.run(restore(settings.database_url, args.file, aside_in, time.time()))
    except StorageError as error:
        raise ConfigError(str(error)) from None
    if aside:
        print(f"Set the present data aside in {aside}")
    print(f"Restored {args.file} to {locate(settings.database_url)}. Start the bot.")
    return 0
