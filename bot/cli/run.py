"""`uno-bot` with no command: hold the shards, connect to Discord and play until told to stop."""

import argparse
import asyncio
import gc
import logging
import sys
import time

from bot import logs
from bot.backoff import Backoff
from bot.cli.connection import FAILURES, describe, log_in, point_at_discord, wrong_setting
from bot.cli.environment import disk_warning, missing_token, read_settings
from bot.cli.stopping import run_until_stopped
from bot.client import create_bot
from bot.config import ConfigError, Settings
from bot.storage import StorageError, lease
from bot.ui.transport.failures import told_to_wait

log = logging.getLogger(__name__)

# Discord resets the token of a bot that logs in 1,000 times in a day.
LONGEST_WAIT = 300


def run(args: argparse.Namespace) -> int:
    settings = read_settings()
    if settings.token is None:
        raise ConfigError(missing_token())
    logs.set_up(settings.log_level)
    if warning := disk_warning(settings):
        log.critical(warning)
    point_at_discord(settings)
    # A full collection stops every table, and need not look at the imported modules.
    gc.freeze()
    # SQLite's thread needs the interpreter a dozen times for a commit, and would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    try:
        return run_until_stopped(_serve(settings, settings.token))
    except StorageError as error:
        raise ConfigError(str(error)) from None


async def _serve(settings: Settings, token: str) -> int:
    def waiting() -> None:
        log.warning("Another process is playing on this database and these shards; waiting for it to stop")

    async with lease.hold(
        settings.database_url, settings.shard_count, settings.shard_ids, on_wait=waiting
    ) as held:
        playing = asyncio.create_task(_stay_connected(settings, token))
        lost = asyncio.create_task(held.lost())
        try:
            done, _ = await asyncio.wait((playing, lost), return_when=asyncio.FIRST_COMPLETED)
        finally:
            # The bot must be closed before the next process is let in.
            playing.cancel()
            lost.cancel()
            await asyncio.wait((playing, lost))
        if playing in done:
            playing.result()
            return 0
        log.error("Another process has taken over these shards, so this one has stopped")
        return 1


async def _stay_connected(settings: Settings, token: str) -> None:
    backoff = Backoff(1, LONGEST_WAIT)
    while True:
        began = time.monotonic()
        try:
            return await _connect(settings, token)
        except FAILURES as error:
            if cure := wrong_setting(error, settings):
                raise ConfigError(cure) from None
            if time.monotonic() - began > 2 * LONGEST_WAIT:
                backoff.reset()
            wait = backoff.next(told_to_wait(error))
            log.warning("Discord cannot be reached (%s); trying again in %d s", describe(error), wait)
        await asyncio.sleep(wait)


async def _connect(settings: Settings, token: str) -> None:
    bot = create_bot(settings)
    try:
        await log_in(bot, token)
        await bot.connect()
    finally:
        await bot.close()
