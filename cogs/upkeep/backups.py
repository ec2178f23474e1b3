"""The daily backup."""

import asyncio
import logging

from discord.ext import commands

from bot.clock import now
from bot.config import Settings
from bot.hosting.archive import Archive
from bot.jobs import Job, Tasks
from bot.storage import StorageError

log = logging.getLogger(__name__)

_HOUR = 3600


class BackupsCog(commands.Cog):
    """Looks every hour whether today has its backup. Of several processes, only the one that `leads` does."""

    def __init__(self, settings: Settings, tasks: Tasks, *, leads: bool) -> None:
        self._url = settings.database_url
        self._archive = Archive.of(settings) if leads else None
        self._job = Job(tasks, "the daily backup", self._back_up)

    async def cog_unload(self) -> None:
        self._job.stop()

    @commands.Cog.listener()
    async def on_set_up(self) -> None:
        self._job.poke()

    async def _back_up(self) -> float | None:
        if (archive := self._archive) is None:
            return None
        at = now()
        try:
            # On a loop of its own: copying PostgreSQL's rows on this one would hold up every table.
            file = await asyncio.to_thread(lambda: asyncio.run(archive.daily(self._url, at)))
        except Exception as error:  # not left to the job, which would copy a large database every minute
            unforeseen = not isinstance(error, StorageError)
            log.critical("THE BACKUP FAILED; the next try is in an hour. %s", error, exc_info=unforeseen)
        else:
            if file:
                log.info("Backed up to %s", file)
        return _HOUR
