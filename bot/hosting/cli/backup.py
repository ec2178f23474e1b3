"""`uno-bot backup`: copy the database."""

import argparse
import asyncio

from bot.config import ConfigError
from bot.hosting import logs
from bot.hosting.backup import backup
from bot.hosting.cli.environment import read_settings
from bot.hosting.cli.stopping import interrupt_on_signals
from bot.storage import StorageError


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
