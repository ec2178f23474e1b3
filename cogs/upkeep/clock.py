"""Asking Discord the time after a machine has slept, as an idle bot would not ask it anything."""

from discord.ext import commands

from bot import clock
from bot.client import UnoBot
from bot.jobs import retried


class ClockCog(commands.Cog):
    def __init__(self, bot: UnoBot) -> None:
        self.bot = bot

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_back(self, shard: int) -> None:
        if clock.differs_from_machine():
            self.bot.background.start(self._ask())

    async def _ask(self) -> None:
        await retried(lambda: self.bot.requests.by_bot(self.bot.application_info))


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(ClockCog(bot))
