"""Taking turns to connect, as Discord limits how often all of a bot's processes may start a session."""

import asyncio
import logging

from bot.client import UnoBot
from bot.hosting.lease import turn
from bot.storage import StorageError

log = logging.getLogger(__name__)

# Discord allows one in 5 seconds for each of `max_concurrency` queues, and some take longer to arrive.
_APART = 5.5


class HostedBot(UnoBot):
    """The bot as the command line runs it, which may be one process of several."""

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.settings.shard_ids:
            await self._wait_for_turn((shard_id or 0) % self.max_concurrency)
        else:  # discord.py spaces one process's shards out
            await super().before_identify_hook(shard_id, initial=initial)

    async def _wait_for_turn(self, queue: int) -> None:
        ours = asyncio.Event()

        async def keep_others_out() -> None:
            try:
                async with turn(self.settings.database_url, queue):
                    ours.set()
                    await asyncio.sleep(_APART)
            except StorageError as error:
                log.warning("Connecting without waiting for the other processes: %s", error)
                await asyncio.sleep(_APART)
            finally:
                ours.set()

        keeper = asyncio.create_task(keep_others_out())
        self.background.adopt(keeper)
        try:
            await ours.wait()
        except asyncio.CancelledError:
            keeper.cancel()
            raise
