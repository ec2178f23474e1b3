"""Following the gateway: which shards are up, and which servers the bot is in."""

import logging

import discord
from discord.ext import commands

from bot.client import UnoBot
from bot.clock import differs_from_machine, now
from bot.delivery.failures import NO_ACCESS, Forbidden
from bot.jobs import retried
from cogs.match import live_matches

log = logging.getLogger(__name__)

_SERVER_UNKNOWN = 10004


class GatewayCog(commands.Cog):
    """Tells the rest of the bot when a shard or a server comes or goes."""

    def __init__(self, bot: UnoBot) -> None:
        self.bot = bot
        self._announced: dict[int, set[int]] = {}  # by shard, the servers that its login has brought so far

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._announced.get(guild.shard_id, set()).add(guild.id)
        self.bot.departed.discard(guild.id)
        await self._store_membership(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._store_membership(guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._announced.get(guild.shard_id, set()).add(guild.id)
        if guild.id in self.bot.departed:
            self.bot.dispatch("guild_join", guild)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._announced[shard] = set()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """After a new login, discord.py still has the servers that removed the bot while it was cut off."""
        if (announced := self._announced.pop(shard, None)) is None:
            return
        for guild in self.bot.guilds:
            if guild.shard_id == shard and not guild.unavailable and guild.id not in announced:
                self.bot.background.start(self._check_membership(guild))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.bot.reachability.shard_down(shard)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        self.bot.reachability.shard_up(shard)
        if differs_from_machine():
            # The machine may have slept. Any answer from Discord sets the clock, but an idle bot gets none.
            self.bot.background.start(self._ask_the_time())

    async def _ask_the_time(self) -> None:
        await retried(lambda: self.bot.requests.by_bot(self.bot.application_info))

    async def _check_membership(self, guild: discord.Guild) -> None:
        """A removal ends the server's matches, so it takes Discord's own word."""
        bot = self.bot
        try:
            await retried(lambda: bot.requests.by_bot(lambda: bot.fetch_guild(guild.id), chore=True))
        except Forbidden as failure:
            if failure.code in (_SERVER_UNKNOWN, NO_ACCESS):
                bot.departed.add(guild.id)
                bot.dispatch("guild_remove", guild)

    async def _store_membership(self, guild: int) -> None:
        bot = self.bot

        async def store() -> None:
            # Looked up at each try, as the bot may have come or gone again while the database was down.
            if self.bot.get_guild(guild):
                await bot.store.privacy.bot_returned(guild)
            else:
                await live_matches(self.bot).server_gone(guild)
                await bot.store.privacy.bot_removed(guild, now())
                log.info("server %s: the bot was removed", guild)

        await retried(store, name=f"server {guild}, storing whether the bot is in it")
