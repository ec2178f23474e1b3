import asyncio
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from tests.databases import needs_postgres
from tests.process import saved
from tests.process.host import until
from tests.process.killer import Killer
from tests.process.kills import kill_during_play
from tests.stores import WholeStore
from tests.wire import Party


def change(host, statement, *values):
    with closing(sqlite3.connect(host.folder / "uno.db")) as file, file:
        return file.execute(statement, values).fetchall()


async def survives_kills(host, kills):
    host.seat_every_kind()
    async with host.playing():
        await kill_during_play(host, Killer(host, random.Random(1)), kills)
        await host.all_move(1)
        await until(lambda: not any(party.arranging for party in host.challengers))
    await host.audit()
    assert not host.errors()


@pytest.mark.slow
async def test_twenty_tables_lose_nothing_to_a_kill(host):
    await survives_kills(host, 2)


@pytest.mark.slow
@needs_postgres
async def test_twenty_tables_lose_nothing_to_kills_on_postgresql(host_on, postgres_url):
    await survives_kills(host_on(postgres_url), 2)


@pytest.mark.slow
async def test_the_witness_notices_one_lost_move(host):
    bot = await host.start()
    party = await host.one_match()
    change(host, "VACUUM INTO ?", str(host.folder / "earlier.db"))
    await party.play(moves=1)
    await bot.stop()
    await host.witness.check_nothing_is_lost(everything=True)
    for file in host.folder.glob("uno.db-[sw]*"):
        file.unlink()
    shutil.copy(host.folder / "earlier.db", host.folder / "uno.db")
    with pytest.raises(AssertionError, match="showed"):
        await host.witness.check_nothing_is_lost(everything=True)


@pytest.mark.slow
async def test_a_table_left_standing_after_the_result_is_removed_by_the_next_process(host, discord):
    host.seat(1, [(1, {"target": 0, "computers": 3})])
    bot = await host.start()
    discord.faults.rate, discord.faults.kinds, discord.faults.route = 1, ["503"], "DELETE /channels"
    async with host.playing():
        await host.all_finish()
    await asyncio.sleep(1)
    await bot.kill()
    assert host.parties[0].table
    discord.faults.rate = 0
    await host.start()
    await host.audit()
    await until(lambda: not change(host, "SELECT 1 FROM snapshots"))


@pytest.mark.slow
async def test_in_a_deploy_the_new_process_waits_and_the_old_one_stops_in_time(
    host_on, database_url, discord
):
    host = host_on(database_url)
    host.seat(5)
    old = await host.start()
    async with host.playing(think=0.1):
        new = await host.launch()
        await new.logged("waiting for it to stop", 60)
        await host.all_move()
        assert {request.port for request in discord.meters.requests} == {old.port}
        began = time.monotonic()
        assert await old.stop() == 0
        assert time.monotonic() - began < 5
        await new.connected(60)
        discord.interactions.give_up()
        await host.all_move()
    await host.audit()
    times = {bot: [r.time for r in discord.meters.requests if r.port == bot.port] for bot in (old, new)}
    assert max(times[old]) < min(times[new])
    assert not host.errors() and "stuck" not in old.log


@pytest.mark.slow
async def test_sigterm_exits_0_in_time_while_every_request_hangs(host, discord):
    host.seat(5)
    bot = await host.start()
    async with host.playing():
        await host.all_move()
        discord.faults.rate, discord.faults.kinds = 1, ["hang"]
        await until(lambda: any(not tap.answer_type for tap in discord.meters.interactions))
        await asyncio.sleep(0.2)
        began = time.monotonic()
        assert await bot.stop() == 0
        assert time.monotonic() - began < 5
    await host.witness.check_nothing_is_lost(everything=True)
    assert not host.errors()


@pytest.mark.slow
async def test_an_unreadable_match_is_set_aside_and_the_others_load_even_after_a_fault(host, discord):
    bot = await host.start()
    *others, unlucky = [await host.one_match() for _ in range(3)]
    await bot.stop()
    matches = (await saved.read(host.database_url)).matches.values()
    match = next(match.id for match in matches if match.channel == unlucky.channel.id)
    # The newest is loaded first.
    change(host, "UPDATE snapshots SET data = substr(data, 1, 99), at = at + 99 WHERE match = ?", match)
    damaged = change(host, "SELECT match, data FROM snapshots WHERE match = ?", match)
    change(host, "CREATE TRIGGER fault BEFORE INSERT ON set_aside BEGIN SELECT RAISE(ABORT, 'fault'); END")
    before = {party: party.channel.changes for party in others}

    bot = await host.start()
    await bot.logged("Loading the saved matches failed")
    change(host, "DROP TRIGGER fault")
    await until(lambda: all(party.channel.changes > seen for party, seen in before.items()))

    assert f"server {unlucky.channel.guild.id}, match {match}: unreadable, set aside" in bot.log
    assert change(host, "SELECT match, data FROM set_aside") == damaged
    for party in others:
        await party.play(moves=2)
    await unlucky.start(target=0)
    await unlucky.play(moves=2)


async def test_a_database_from_a_newer_version_is_refused_untouched(host, discord):
    await (await WholeStore.open(host.database_url)).close()
    change(host, "UPDATE alembic_version SET version_num = '9999'")
    before = (host.folder / "uno.db").read_bytes()
    bot = await host.launch()
    assert await bot.wait(60) == 2
    assert "from a newer version of uno-bot" in bot.log and "Traceback" not in bot.log
    assert (host.folder / "uno.db").read_bytes() == before
    assert not discord.gateway.identifies


@pytest.mark.slow
async def test_a_kill_as_the_first_table_is_posted_leaves_one_table_and_no_lobby(host, discord):
    bot = await host.start()
    party = Party(discord, people=2)
    # The match starts before the bot has heard where its lobby is.
    discord.faults.plan("500 after", "callback")

    def kill_at_the_table(change, message):
        if change == "create" and not message.ephemeral and "Catch!" in message.labels:
            bot.signal(signal.SIGKILL)

    discord.on_message.append(kill_at_the_table)
    await party.start(target=0)
    await bot.wait()
    await host.start()
    await party.play(moves=1)
    await host.witness.check_all_is_current(timeout=10)
    await until(lambda: not party.lobby, 10)
