"""Waking the saved matches at the start, and deleting what has expired."""

import logging

from discord.ext import commands

from bot.client import UnoBot
from bot.clock import now
from bot.jobs import Job
from cogs.match import live_matches

log = logging.getLogger(__name__)

_EVERY = 6 * 3600


class TidyingCog(commands.Cog):
    """Starts once the bot is first ready, and then tidies every six hours."""

    def __init__(self, bot: UnoBot) -> None:
        self.bot = bot
        self._job = Job(
            bot.background, "tidying the database", self._tidy, retries=(60, _EVERY), refusals=(60, _EVERY)
        )
        self._started = False

    async def cog_unload(self) -> None:
        self._job.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._started:
            self._started = True
            self._job.poke()
            self.bot.tables.start_waking(lambda: self.bot.requests.budget.short)

    async def _tidy(self) -> float:
        bot = self.bot
        privacy, shards = bot.store.privacy, bot.settings.shard_ids
        bot.reachability.forget_idle()
        # While a shard logs in again its servers are missing, as if they had removed the bot.
        if bot.is_ready() and bot.reachability.settled:
            present = [guild.id for guild in bot.guilds]
            await privacy.reconcile(present, bot.shard_count if shards else None, shards, now())
        await live_matches(bot).give_up_old()
        await bot.tables.expire_waiting()
        for guild in await privacy.purge(now()):
            bot.choices.servers.drop(guild)
            log.info("server %s: its data is deleted, 30 days after the bot was removed", guild)
        return _EVERY
