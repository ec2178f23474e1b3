import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.hosting.lease import hold
from bot.storage import StorageError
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
