"""`uno-bot` with no command: hold the shards, connect to Discord and play until told to stop."""

import argparse
import asyncio
import gc
import logging
import os
import sys
from contextlib import AsyncExitStack

from bot.config import ConfigError, Settings
from bot.hosting import lease, logs
from bot.hosting.cli.connection import point_at_discord
from bot.hosting.cli.environment import ENV_FILE, read_settings
from bot.hosting.cli.misplaced_data import named_with_its_comment
from bot.hosting.cli.platforms import check_disk
from bot.hosting.cli.service import Service
from bot.hosting.cli.stopping import run_until_stopped
from bot.hosting.cli.tokens import missing_token
from bot.storage import StorageError
from bot.storage.db.files import make_private

# Only here: the demo's SimCord needs asyncio's own loop.
try:
    from uvloop import run as run_loop
except ImportError:
    from asyncio import run as run_loop  # type: ignore[assignment]

log = logging.getLogger(__name__)


def run(args: argparse.Namespace) -> int:
    if os.path.isfile(ENV_FILE):
        make_private(ENV_FILE, spare_group=True)
    settings = read_settings()
    if settings.token is None:
        raise ConfigError(missing_token())
    logs.set_up(settings.log_level)
    if mistake := named_with_its_comment(settings):
        raise ConfigError(mistake)
    point_at_discord(settings)
    # A full collection stops every table, and need not look at the imported modules.
    gc.freeze()
    # Collected less often, most of what a move makes is gone before it has been looked at once.
    # The middle generation is kept small, as no tap is answered during a collection.
    gc.set_threshold(10_000, 1, 15)
    # SQLite's thread needs the interpreter several times for a commit, and would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    try:
        check_disk(settings)
        return run_until_stopped(_serve(settings, settings.token), run_loop)
    except StorageError as error:
        raise ConfigError(str(error)) from None


async def _serve(settings: Settings, token: str) -> int:
    def waiting() -> None:
        log.warning("Another process is playing on this database and these shards; waiting for it to stop")

    service, shards = Service(settings, token), (settings.shard_count, settings.shard_ids)
    # Before the lease, which would leave its locks in the wrong folder.
    await service.check_folder()
    async with AsyncExitStack() as stack:
        held = await stack.enter_async_context(
            lease.hold(settings.database_url, *shards, waiting, service.heartbeat)
        )
        # Only now, as the process that this one replaces had the same port.
        on_new_bot = None
        if settings.metrics_port:
            from bot.hosting.cli.metrics import serving

            server = serving(service, settings.metrics_host, settings.metrics_port)
            on_new_bot = (await stack.enter_async_context(server)).attach
        playing = asyncio.create_task(service.stay_connected(on_new_bot))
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
        log.error(
            "Another process has taken over these shards, or their lock is lost, so this one has stopped"
        )
        return 1
