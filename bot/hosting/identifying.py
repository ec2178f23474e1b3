"""Private. Discord's two limits on starting a shard's session, which hold over all of a bot's processes."""

import asyncio
import logging
from typing import TYPE_CHECKING

from bot.hosting.turns import turn
from bot.jobs import Tasks
from bot.storage import StorageError

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

log = logging.getLogger(__name__)

# Discord allows one in 5 seconds for each of `max_concurrency` queues, and some take longer to arrive.
_APART = 5.5


async def wait_for_turn(database_url: str, queue: int, tasks: Tasks) -> None:
    ours = asyncio.Event()

    async def keep_others_out() -> None:
        try:
            async with turn(database_url, queue):
                ours.set()
                await asyncio.sleep(_APART)
        except StorageError as error:
            log.warning("Connecting without waiting for the other processes: %s", error)
            await asyncio.sleep(_APART)
        finally:
            ours.set()

    keeper = asyncio.create_task(keep_others_out())
    tasks.adopt(keeper)
    try:
        await ours.wait()
    except asyncio.CancelledError:
        keeper.cancel()
        raise


async def wait_for_logins(limit: "SessionStartLimit", shards: int) -> None:
    """Past the day's last login Discord resets the token, and a host may restart a failing bot for ever."""
    if limit["remaining"] < shards:
        wait = limit["reset_after"] / 1000
        log.error("The day's %d logins to Discord are used up; connecting in %d s", limit["total"], wait)
        await asyncio.sleep(wait)
