"""Turns that the processes on one database take, one at a time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.hosting.claims import file_turn
from bot.storage.db.address import locate


@asynccontextmanager
async def turn(url: str, queue: int) -> AsyncIterator[None]:
    """Waits until no other process has the turn in this queue. Raises StorageError if it cannot ask."""
    place = locate(url)
    if isinstance(place, Path):
        held = file_turn(place, queue)
    else:
        from bot.hosting.advisory import advisory_turn

        held = advisory_turn(place, queue)
    async with held:
        yield
