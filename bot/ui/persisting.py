"""Storing what Discord tells only once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.backoff import Backoff
from bot.storage import StorageError

log = logging.getLogger(__name__)


async def persisted(change: Callable[[], Awaitable[object]]) -> None:
    """Try until the database takes it. The change must do no harm twice."""
    backoff = Backoff(1, 60)
    while True:
        try:
            await change()
            return
        except StorageError as error:
            wait = backoff.next()
            log.warning("A change on Discord is not stored yet (%s); trying again in %d s", error, wait)
        await asyncio.sleep(wait)
