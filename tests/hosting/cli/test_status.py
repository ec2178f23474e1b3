import asyncio
import os
import time
from contextlib import AsyncExitStack

import pytest

from bot.config import load
from bot.hosting import lease
from bot.hosting.claims import Heartbeat
from bot.hosting.cli.status import look_at
from tests.databases import database_url  # noqa: F401
from tests.hosting.cli.shell import uno_bot
from tests.stores import WholeStore


def holding(url, count=None, shards=None, *, connected=True):
    # The longest that a heartbeat gets, as PostgreSQL would cut a longer one short.
    heartbeat = Heartbeat("10.20.30", int(time.time()) - 100, connected, 1_000_000)
    return lease.hold(url, count, shards, heartbeat=lambda: heartbeat)


async def test_with_no_database_it_exits_1_and_makes_none(tmp_path):
    ended = await uno_bot(tmp_path, "status")
    assert (ended.status, ended.err) == (1, "")
    assert ended.out.startswith("not healthy: there is no database yet")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
async def test_a_wrong_setting_is_exit_1_and_still_json(tmp_path):
    ended = await uno_bot(tmp_path, "status", "--json", DATABASE_URL="uno.db")
    assert ended.status == 1 and ended.out.startswith('{"healthy":false,"problem":"DATABASE_URL')


async def test_processes_are_judged_together_unless_shards_are_named(database_url):  # noqa: F811
    async def seen(**shards):
        await asyncio.sleep(0.01)
        return await look_at(load({"DATABASE_URL": database_url, "SHARD_COUNT": "3"} | shards))

    await (await WholeStore.open(database_url)).close()
    assert (await seen()).problem == "the bot is not running"
    async with AsyncExitStack() as running:
        await running.enter_async_context(holding(database_url, 3, [0, 2]))
        assert "such as shard 1" in (await seen()).problem
        assert (await seen(SHARD_IDS="0,2")).healthy
        assert not (await seen(SHARD_IDS="1")).up
        async with holding(database_url, 3, [1], connected=False):
            assert "not connected" in (await seen()).problem
            assert (await seen(SHARD_IDS="0")).healthy
        await running.enter_async_context(holding(database_url, 3, [1]))
        status = await seen()
        assert (status.healthy, status.servers, status.version) == (True, 2_000_000, "10.20.30")
        assert 100 <= status.uptime_seconds < 130
    async with lease.hold(database_url, None, None):
        assert "held by a restore" in (await seen()).problem


async def test_a_process_that_holds_its_lock_but_does_nothing_is_stuck(quick_database, tmp_path):
    async with holding(quick_database):
        await asyncio.sleep(0.01)
        (note,) = tmp_path.glob("uno.db-locks/*.note")
        os.utime(note, (time.time() - 60,) * 2)
        assert "stuck" in (await look_at(load({"DATABASE_URL": quick_database}))).problem
