"""The daily backup."""

import asyncio
import logging

from discord.ext import commands, tasks

from bot.client import UnoBot
from bot.clock import now
from bot.hosting.archive import Archive
from bot.storage import StorageError

log = logging.getLogger(__name__)


class BackupsCog(commands.Cog):
    def __init__(self, bot: UnoBot) -> None:
        self.bot = bot

    async def cog_unload(self) -> None:
        self.back_up.cancel()

    @commands.Cog.listener()
    async def on_set_up(self) -> None:
        if self.bot.leads and (archive := Archive.of(self.bot.settings)):
            self.back_up.start(archive)

    @tasks.loop(hours=1)
    async def back_up(self, archive: Archive) -> None:
        url = self.bot.settings.database_url
        try:
            # On a loop of its own: copying PostgreSQL's rows on this one would hold up every table.
            file = await asyncio.to_thread(lambda: asyncio.run(archive.daily(url, now())))
        except Exception as error:  # whatever it is, tomorrow's must still be made
            unforeseen = not isinstance(error, StorageError)
            log.critical("THE BACKUP FAILED; the next try is in an hour. %s", error, exc_info=unforeseen)
        else:
            if file:
                log.info("Backed up to %s", file)


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(BackupsCog(bot))
