import asyncio
import contextlib
import re
import resource
import sqlite3
from urllib.parse import urlsplit

import pytest

from tests.databases import needs_postgres
from tests.process.postgres_server import own_server

REFUSAL = re.compile(r"The bot cannot save right now, so that was not done\. .*\(Reference (\w+)\)")


async def a_move_is_refused_and_play_goes_on(host, fault):
    bot = await host.start(LOG_LEVEL="DEBUG")
    party = await host.one_match()
    (before,) = (await host.audit(hands=party.players)).matches.values()
    player = party.on_turn

    async with fault(bot):
        moving = asyncio.create_task(player.move())
        refusal = await party.channel.until(
            lambda: player.person.newest(party.channel, lambda message: REFUSAL.fullmatch(message.text)), 60
        )
        moving.cancel()
        assert refusal and refusal.ephemeral, party.shown
        reference = REFUSAL.fullmatch(refusal.text)[1]
        await bot.logged(f"server {before.guild}, match {before.id}: reference {reference}")
        # A fresh hand is drawn from the bot's memory.
        old = player.hand
        async with asyncio.timeout(60):
            while not await player.ask_for_hand():
                await asyncio.sleep(0.1)
        assert await party.channel.until(lambda: player.hand not in (old, None), 60)

    (after,) = (await host.audit(hands=party.players)).matches.values()
    assert after.deal == before.deal
    await party.play(moves=3)
    await host.audit(hands=party.players)
    assert await bot.stop() == 0
    assert not host.errors()
    return bot


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_disk_that_takes_no_more(host):
    @contextlib.asynccontextmanager
    async def full(bot):
        _, most = usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, most))
        yield
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)

    bot = await a_move_is_refused_and_play_goes_on(host, full)
    assert "free space" in bot.log


@pytest.mark.slow
async def test_a_locked_database(host):
    @contextlib.asynccontextmanager
    async def locked(bot):
        with contextlib.closing(sqlite3.connect(host.folder / "uno.db", timeout=60)) as other:
            other.execute("BEGIN EXCLUSIVE")
            yield

    bot = await a_move_is_refused_and_play_goes_on(host, locked)
    assert "it is locked" in bot.log


@pytest.mark.slow
@needs_postgres
async def test_a_postgresql_that_crashes_and_restarts(host_on):
    async with own_server() as server:
        bot = await a_move_is_refused_and_play_goes_on(host_on(server.url), lambda bot: server.crashed())
    assert "Check that PostgreSQL is running" in bot.log
    assert urlsplit(server.url).password not in bot.log
