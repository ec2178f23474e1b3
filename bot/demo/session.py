"""A running demo: the bot, the simulated Discord, the page, and the clock that drives them."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from simcord import Env, SetupError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import config
from bot.client import create_bot
from bot.demo.page import LivePage
from bot.demo.world import PEOPLE, SteppedEnv, World, add_the_bot, build
from bot.storage import Store
from bot.storage.db.schema import challenges, nights, post_logs, servers

log = logging.getLogger(__name__)

TICK_SECONDS = 0.1
# A longer gap is a sleeping laptop or a held demo, and is charged to nobody's turn.
LONGEST_STEP = 2
SETTLE_SECONDS = 30


class Demo:
    def __init__(self, env: Env, world: World, page: LivePage) -> None:
        self.env = env
        self.channel = world.channel
        self.people = world.people  # the first has Manage Server, and the second Manage Messages
        self.url = page.url
        self._page = page
        self._clock = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """Stop the clock, so that Python can act through `people` and `env`. The page still takes taps."""
        async with self._clock:
            yield
            await self.refresh()

    async def refresh(self) -> None:
        """Show what has happened. Outside `held` the clock does so by itself."""
        async with self._page.acting:
            await self._page.refresh()

    async def ended(self) -> None:
        """Return when someone ends the session from the page's menu."""
        await self._page.wait_closed()

    async def _keep_time(self) -> None:
        then = time.perf_counter()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            async with self._clock, self._page.acting:
                step, then = time.perf_counter() - then, time.perf_counter()
                try:
                    await self.env.advance_time(step if step <= LONGEST_STEP else TICK_SECONDS)
                    self._page.catch_up()
                except (SetupError, TimeoutError) as error:
                    log.warning("The demo's clock missed a step: %s", error)


@contextlib.asynccontextmanager
async def open_demo(
    database: Path, *, port: int = 0, pace: float = 1, names: Sequence[str] = PEOPLE
) -> AsyncIterator[Demo]:
    url = f"sqlite:///{database}"
    settings = {"DATABASE_URL": url, "PACE": str(pace), "SHARD_COUNT": "1", "BACKUP_DIR": "off"}
    bot = create_bot(config.load(settings))
    env = SteppedEnv(bot, settle_timeout=SETTLE_SECONDS)
    world = build(env, names)
    async with contextlib.AsyncExitStack() as stack:
        await _drop_unfinished(url, env.guild.id)
        # SimCord cancels the bot's tasks, but does not close it.
        stack.push_async_callback(bot.close)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.enter_context(env.time_context())
        await add_the_bot(env)
        page = LivePage(env, world, port)
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise config.ConfigError(
                f"port {port} is taken or not allowed: choose another with --port, or leave it out"
            ) from None
        demo = Demo(env, world, page)
        clock = asyncio.create_task(demo._keep_time())
        stack.push_async_callback(asyncio.wait, [clock])
        stack.callback(clock.cancel)
        yield demo


async def _drop_unfinished(url: str, guild: int) -> None:
    """All whose messages went with the last run. Finished hands stay in the standings."""

    async def drop_the_rest(db: AsyncConnection) -> None:
        for table in (nights, challenges, post_logs):
            await db.execute(table.delete())
        await db.execute(servers.update().values(home=None))

    store = await Store.open(url)
    try:
        for match in await store.matches.of_guild(guild):
            await store.matches.delete(match)
        await store.database.write(drop_the_rest)
    finally:
        await store.close()
