"""Discord's limits on starting sessions."""

import asyncio
from itertools import pairwise

import pytest

from bot.config import load
from bot.hosting.cli.service import Service
from tests.databases import database_url  # noqa: F401
from tests.wire import StandIn


@pytest.mark.slow
@pytest.mark.parametrize("max_concurrency", [1, 2])
async def test_processes_that_start_together_take_turns(tmp_path, database_url, max_concurrency):  # noqa: F811
    async with StandIn() as discord:
        discord.gateway.max_concurrency = max_concurrency
        bots = [
            await discord.launch(
                tmp_path, database_url=database_url, env={"SHARD_COUNT": "3", "SHARD_IDS": str(shard)}
            )
            for shard in range(3)
        ]
        await asyncio.gather(*(bot.connected(90) for bot in bots))
        identified = discord.gateway.identified
    assert len(identified) == 3
    queue = [at for at, shard in identified if shard % max_concurrency == 0]
    assert all(later - earlier >= 5 for earlier, later in pairwise(queue))
    assert not any("without waiting" in bot.log for bot in bots)


@pytest.mark.slow
@pytest.mark.parametrize("count", ["", "1"])
async def test_a_bot_that_is_restarted_for_ever_does_not_get_its_token_reset(tmp_path, count):
    async with StandIn() as discord:
        discord.gateway.identifies = 1000
        bot = await discord.launch(tmp_path, env={"SHARD_COUNT": count})
        await bot.logged("logins to Discord are used up")
        await asyncio.sleep(1)
        assert await bot.stop() == 0 and not discord.gateway.identified


@pytest.mark.parametrize(("api", "limited"), [("", True), ("http://127.0.0.1:8/api/v10", False)])
async def test_no_pace_lifts_the_limit_on_requests_to_discord_itself(api, limited):
    budget = Service(load({"PACE": "0", "DISCORD_API_URL": api}), "token").new_bot().requests.budget
    for _ in range(40):
        await budget.spend(chore=False)
    assert budget.short == limited
