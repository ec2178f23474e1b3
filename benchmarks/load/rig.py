"""The stand-in, a fresh database and the bot's process, and the gauges on them."""

import asyncio
import contextlib
import math
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.load.saved import Shelf
from bot.art import EMOJIS
from tests.databases import fresh_database
from tests.stores import WholeStore
from tests.wire import StandIn
from tests.wire.process import BotProcess

ROOT = Path(__file__).parents[2]


@dataclass
class Rig:
    """All that a run needs before the bot is started."""

    discord: StandIn
    folder: Path
    database_url: str
    shelf: Shelf
    rng: Random

    async def launch(self, *module: str, shard: int | None = None) -> BotProcess:
        shards = {} if shard is None else {"SHARD_COUNT": str(self.discord.shards), "SHARD_IDS": str(shard)}
        process = await self.discord.launch(
            self.folder,
            command=[sys.executable, "-m", *module],
            database_url=self.database_url,
            pace=1,
            env={"PYTHONPATH": str(ROOT), **shards},
        )
        return await process.connected(120)

    async def idle_bot(self, shard: int | None = None) -> BotProcess:
        bot = await self.launch("bot", shard=shard)
        await bot.logged("The commands are registered")
        # discord.py is ready 2 seconds after the last server has arrived.
        await asyncio.sleep(2.5)
        return bot


@contextlib.asynccontextmanager
async def set_up(
    database: str, *, log: int | None = None, history: int = 100, shards: int = 1
) -> AsyncIterator[Rig]:
    # Not /tmp, which is often in memory, where a commit costs nothing.
    with (
        tempfile.TemporaryDirectory(prefix="uno-load-", dir="/var/tmp") as folder,
        fresh_database(database, Path(folder)) as url,
    ):
        store, rng = await WholeStore.open(url), Random(8)
        try:
            async with StandIn(
                shards=shards, rate_limits=True, validate=False, log=log, history=history
            ) as discord:
                for name in EMOJIS:
                    discord.application.add_emoji(name)
                yield Rig(discord, Path(folder), url, Shelf(discord, store, rng), rng)
        finally:
            await store.close()


def cpu_seconds(process: BotProcess) -> float:
    """User and system time, of all its threads."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_kb(process: BotProcess) -> float:
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1000


def quantile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(share * len(ordered)) - 1] if ordered else math.inf


def faults(discord: StandIn, process: BotProcess) -> list[str]:
    return [*discord.violations, *(line for line in process.log.splitlines() if " ERROR " in line)]
