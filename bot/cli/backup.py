"""`uno-bot backup`: copy the database."""

import argparse
import asyncio

from bot import logs
from bot.cli.environment import read_settings
from bot.cli.stopping import interrupt_on_signals
from bot.config import ConfigError
from bot.storage import StorageError
from bot.storage.hosting.backup import backup


def run(args: argparse.Namespace) -> int:
    settings = read_settings(only=("DATABASE_URL",))
    logs.hide_password(args.destination)
    logs.set_up("WARNING")
    # So that a backup stopped halfway clears its draft away.
    interrupt_on_signals()
    try:
        copy = asyncio.run(backup(settings.database_url, args.destination))
    except StorageError as error:
        raise ConfigError(str(error)) from None
    print(f"Copied the database to {copy}")
    return 0
