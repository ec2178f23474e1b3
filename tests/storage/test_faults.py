import asyncio
import random
import sqlite3
import threading
from contextlib import closing

from bot.storage import Change, Preferences, Unavailable
from tests.storage.playing import ANN, BOB, GUILD, NOW, Match, opened, scores, snapshot
from tests.storage.relay import relayed
from tests.stores import WholeStore, hang_on_updates


async def refused_in_time(*calls):
    async with asyncio.timeout(3):
        outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Unavailable] * len(calls)
    return str(outcomes[0])


async def test_a_locked_file_refuses_moves_in_time_and_stores_none_of_them_later(file, file_url):
    async def a_little_later(match):
        await asyncio.sleep(0.05)
        await store.matches.commit(Change(snapshot(match)))

    async with opened(file_url) as store:
        match = Match(store, ANN, BOB)
        await match.win(ANN, 10)
        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN EXCLUSIVE")
            assert await scores(store, "race") == {ANN: 10}
            moves = (
                match.win(ANN, 20),
                a_little_later(1),
                store.settings.save_preferences(ANN, Preferences("fr")),
            )
            assert "locked" in await refused_in_time(*moves)
        await match.win(BOB, 5)
        assert await scores(store, "race") == {ANN: 10, BOB: 5}
        assert (await store.matches.load(1), await store.settings.preferences(ANN)) == (None, Preferences())


async def test_a_full_file_refuses_the_move_and_play_goes_on_once_there_is_room(file_url):
    async with opened(file_url) as store:
        await store.database.write(lambda db: db.exec_driver_sql("PRAGMA max_page_count = 1"))
        large = Change(snapshot(data=bytes(100_000)))
        assert "disk space" in await refused_in_time(store.matches.commit(large))
        assert await store.matches.load(1) is None
        await store.database.write(lambda db: db.exec_driver_sql("PRAGMA max_page_count = 100000"))
        await store.matches.commit(large)
        assert await store.matches.load(1) == large.snapshot


async def test_an_ordinary_move_waits_for_a_lock_but_is_not_stored_once_it_was_refused(file, file_url):
    async with opened(file_url) as store:
        await store.matches.commit(Change(snapshot(1)))
        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN EXCLUSIVE")
            asyncio.get_running_loop().call_later(0.3, other.rollback)
            await store.matches.commit(Change(snapshot(1, 2)))
            other.execute("BEGIN EXCLUSIVE")
            assert "locked" in await refused_in_time(store.matches.commit(Change(snapshot(1, 3))))
        await store.matches.commit(Change(snapshot(1, 3, data=b"another")))
        assert await store.matches.load(1) == snapshot(1, 3, data=b"another")


async def test_a_move_behind_another_write_is_also_told_of_the_lock(file, file_url):
    async with opened(file_url) as store:
        await store.matches.commit(Change(snapshot(1)))
        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN EXCLUSIVE")
            ahead = asyncio.create_task(
                store.database.write(lambda db: db.exec_driver_sql("DELETE FROM chores"), patience=None)
            )
            await asyncio.sleep(0.05)
            assert "locked" in await refused_in_time(store.matches.commit(Change(snapshot(1, 2))))
        await ahead
        told = await refused_in_time(store.database.write(lambda db: asyncio.sleep(1), patience=0.01))
        assert "does not answer" in told


async def test_an_ordinary_move_is_refused_by_a_full_file(file_url):
    async with opened(file_url) as store:
        await store.matches.commit(Change(snapshot(1)))
        await store.database.write(lambda db: db.exec_driver_sql("PRAGMA max_page_count = 1"))
        large = Change(snapshot(1, 2, data=bytes(100_000)))
        assert "disk space" in await refused_in_time(store.matches.commit(large))
        assert await store.matches.load(1) == snapshot(1)
        await store.matches.commit(Change(snapshot(1, 2)))


async def test_moves_that_were_refused_while_the_file_hung_are_not_stored_when_it_wakes(file_url):
    awake = threading.Event()

    async with opened(file_url) as store:
        for match in (1, 2):
            await store.matches.commit(Change(snapshot(match)))
        await hang_on_updates(store, until=awake)
        try:
            for match in (1, 2):  # the first is in doubt, as it is during any commit
                assert "does not answer" in await refused_in_time(
                    store.matches.commit(Change(snapshot(match, 2)))
                )
        finally:
            awake.set()
        await store.matches.commit(Change(snapshot(2, 2, data=b"another")))


async def test_a_file_that_is_only_slow_is_not_said_to_be_full(file_url):
    async with opened(file_url) as store:
        told = await refused_in_time(store.database.write(lambda db: asyncio.sleep(1), patience=0.01))
        assert "does not answer" in told and "overloaded" in told and "space" not in told


async def test_play_goes_on_after_the_server_restarts_or_hangs(postgres_url):
    async with relayed(postgres_url) as relay, opened(relay.url) as store:
        match = Match(store, ANN, BOB)
        await match.win(ANN, 1)
        relay.cut()
        await match.win(ANN, 2)

        relay.refusing = True
        relay.cut()
        await refused_in_time(match.win(ANN, 100), store.matches.load(1))
        relay.refusing = False
        await match.win(ANN, 4)

        relay.silent = True
        assert "does not answer" in await refused_in_time(match.win(ANN, 100), store.matches.load(1))
        relay.silent = False
        await match.win(ANN, 8)
        assert await scores(store, "race") == {ANN: 15}


async def test_on_a_server_a_move_does_not_wait_for_another_tables_scoring(postgres_url):
    import asyncpg

    async with opened(postgres_url) as store:
        other = await asyncpg.connect(postgres_url)
        await other.execute("BEGIN; LOCK TABLE ledgers")
        scoring = asyncio.create_task(Match(store, ANN, BOB).win(ANN, 5))
        await asyncio.sleep(0.05)
        await store.matches.commit(Change(snapshot(1)))
        assert not scoring.done()
        await other.close()
        await scoring
        assert await scores(store, "race") == {ANN: 5}


async def test_closing_finishes_the_commits_asked_for_and_refuses_later_ones(store, database_url):
    saving = asyncio.create_task(store.matches.commit(Change(snapshot())))
    await asyncio.sleep(0)
    await store.close()
    await saving
    await refused_in_time(store.matches.commit(Change(snapshot(2))), store.matches.load(1))
    async with opened(database_url) as again:
        assert await again.matches.of_guild(GUILD) == [1]


async def cancel_all_after(turns, before):
    for _ in range(turns):
        await asyncio.sleep(0)
    started = asyncio.all_tasks() - before
    for task in started:
        task.cancel()
    return await asyncio.gather(*started, return_exceptions=True)


async def test_whenever_tasks_are_cancelled_the_store_works_on_and_leaves_no_thread(database_url):
    threads, tasks = set(threading.enumerate()), asyncio.all_tasks()
    for turns in (0, 1, 2, 3, 4, 6, 10, 30, 100, 300):
        store = await WholeStore.open(database_url)
        match = Match(store, ANN, BOB, guild=turns)
        calls = [match.save(match.hand(ANN, 10)), store.standings.board(turns, "race", NOW)]
        started = [asyncio.create_task(call) for call in calls]
        await cancel_all_after(turns, tasks)
        assert all(task.done() for task in started)
        if turns % 2 == 0:
            await Match(store, ANN, BOB, guild=turns).win(BOB, 5)
            saved = await store.matches.load(match.id)
            assert await scores(store, "race", turns) == ({ANN: 10, BOB: 5} if saved else {BOB: 5})
        await store.close()
        assert set(threading.enumerate()) <= threads
        assert asyncio.all_tasks() == tasks


async def test_a_read_cancelled_at_any_moment_gives_its_connection_back(file_url):
    store, tasks = await WholeStore.open(file_url), asyncio.all_tasks()
    for turns in random.Random(1).choices(range(120), k=200):
        reading = asyncio.create_task(store.standings.board(1, "race", NOW))
        await cancel_all_after(turns, tasks)
        assert reading.done() and await scores(store, "race", 1) == {}
    await store.close()


async def test_cancelling_an_open_leaves_no_thread(file_url):
    threads, tasks = set(threading.enumerate()), asyncio.all_tasks()
    for turns in [1, 2, 3, 4, *random.Random(1).choices(range(200), k=20)]:
        opening = asyncio.create_task(WholeStore.open(file_url))
        await cancel_all_after(turns, tasks)
        if not opening.cancelled():
            await opening.result().close()
        for starting in set(threading.enumerate()) - threads:  # told to stop before it had begun to run
            starting.join(5)
        assert set(threading.enumerate()) <= threads
    async with opened(file_url) as store:
        await store.matches.load(1)
        started = [
            asyncio.create_task(store.matches.commit(Change(snapshot()))),
            asyncio.create_task(store.close()),
        ]
        await cancel_all_after(1, tasks)
        assert started[1].cancelled()
        assert set(threading.enumerate()) <= threads
