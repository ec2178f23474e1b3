import asyncio
import shutil
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from bot.hosting.lease import hold, holders
from bot.storage import StorageError
from tests.storage.playing import opened
from tests.storage.relay import relayed

HOLDER = """
import asyncio, sys
from bot.hosting.lease import hold

async def main():
    async with hold(sys.argv[1], None, None):
        print("held", flush=True)
        await asyncio.sleep(60)

asyncio.run(main())
"""


@asynccontextmanager
async def contender(url, *shards):
    """Gives a queue that is told "waiting" and "playing"."""
    news = asyncio.Queue()

    async def play():
        async with hold(url, *shards, on_wait=lambda: news.put_nowait("waiting")):
            news.put_nowait("playing")
            await asyncio.Event().wait()

    task = asyncio.create_task(play())
    try:
        async with asyncio.timeout(20):
            yield news
    finally:
        task.cancel()
        await asyncio.wait([task])


async def test_a_process_waits_only_for_overlapping_shards_or_another_count(database_url):
    everything = (None, None)
    for held, wanted, expected in [
        (everything, everything, "waiting"),
        (everything, (4, [0]), "waiting"),
        ((4, [1]), everything, "waiting"),
        ((4, [1]), (4, None), "waiting"),
        ((4, [0, 1]), (4, [1, 2]), "waiting"),
        ((4, [0]), (2, [1]), "waiting"),
        ((4, [0, 1]), (4, [2, 3]), "playing"),
    ]:
        async with hold(database_url, *held), contender(database_url, *wanted) as news:
            assert await news.get() == expected, (held, wanted)


async def test_of_two_that_start_together_one_plays(database_url):
    async with contender(database_url, 2, [0]) as one, contender(database_url, 3, [1]) as other:
        assert {await one.get(), await other.get()} == {"playing", "waiting"}


async def test_killing_the_holder_frees_the_lease(database_url):
    holder = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        HOLDER,
        database_url,
        stdout=asyncio.subprocess.PIPE,
        cwd=Path(__file__).parents[2],
    )
    try:
        assert (await holder.stdout.readline()).strip() == b"held"
        async with contender(database_url, None, None) as news:
            assert await news.get() == "waiting"
            holder.kill()
            assert await news.get() == "playing"
    finally:
        if holder.returncode is None:
            holder.kill()
        await holder.wait()


async def test_a_lease_that_cannot_be_kept_there_is_refused(file, file_url):
    file.touch()
    with pytest.raises(StorageError, match="writable folder"):
        async with hold(f"{file_url}/uno.db", None, None):
            pass


@pytest.mark.slow
async def test_deleting_the_locks_lets_no_waiting_process_in(file, file_url):
    async with opened(file_url), hold(file_url, None, None) as lease, contender(file_url, None, None) as news:
        assert await news.get() == "waiting"
        shutil.rmtree(f"{file}-locks")
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(lease.lost(), 2.6)
        assert news.empty() and len(await holders(file_url)) == 1


async def test_a_deleted_lock_that_another_took_first_is_lost(file, file_url):
    async with hold(file_url, None, None) as lease, asyncio.timeout(10):
        await asyncio.sleep(0)
        shutil.rmtree(f"{file}-locks")
        async with hold(file_url, None, None):
            await lease.lost()


async def test_a_deleted_lock_that_cannot_be_made_again_is_lost(file, file_url):
    async with hold(file_url, None, None) as lease, asyncio.timeout(10):
        shutil.rmtree(f"{file}-locks")
        Path(f"{file}-locks").touch()
        await lease.lost()


async def test_a_claim_that_a_power_cut_damaged_is_cleared(file, file_url):
    Path(f"{file}-locks").mkdir()
    (damaged := Path(f"{file}-locks/old.claim")).write_bytes(b"\xff" * 4096)
    async with contender(file_url, None, None) as news:
        assert await news.get() == "playing" and not damaged.exists()


async def test_the_locks_of_earlier_releases_are_heeded_and_theirs_see_ours(file, file_url):
    """Up to 0.3.0, a claim was held and tested by beginning a write transaction on its file."""
    async with hold(file_url, None, None):
        (ours,) = Path(f"{file}-locks").glob("*.claim")
        with (
            closing(sqlite3.connect(ours, timeout=0)) as theirs,
            pytest.raises(sqlite3.Error, match="locked"),
        ):
            theirs.execute("BEGIN IMMEDIATE")
    with closing(sqlite3.connect(f"{file}-locks/old.claim", isolation_level=None)) as theirs:
        theirs.executescript("CREATE TABLE claim (shard_count, shard); BEGIN IMMEDIATE")
        async with contender(file_url, None, None) as news:
            assert await news.get() == "waiting"
            theirs.rollback()
            assert await news.get() == "playing"


@pytest.mark.parametrize("tell_server", [True, False])
async def test_a_dropped_lease_is_taken_again(postgres_url, tell_server):
    async with relayed(postgres_url) as relay, hold(relay.url, None, None) as lease:
        relay.cut(tell_server=tell_server)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(lease.lost(), 2)
        relay.cut(tell_server=False)  # the server keeps the newest session, and so the lease, alive
        async with contender(postgres_url, None, None) as news:
            assert await news.get() == "waiting"


async def test_a_lease_that_another_took_meanwhile_is_lost(postgres_url):
    async with relayed(postgres_url) as relay, hold(relay.url, None, None) as lease:
        relay.refusing = True
        relay.cut()
        async with hold(postgres_url, None, None), asyncio.timeout(10):
            relay.refusing = False
            await lease.lost()
