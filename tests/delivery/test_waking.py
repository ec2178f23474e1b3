import asyncio
import time

from bot.storage import Store
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.registry import Tables
from bot.tables.table import TableContext
from bot.tables.venue import ChannelVenue


async def test_after_a_start_no_saved_match_is_woken_while_requests_are_crowded(tmp_path):
    store = await Store.open(f"sqlite:///{tmp_path}/uno.db")
    context, woken, seen = TableContext(store, time.time), [], []
    before, after = Tables(context), Tables(context)
    after.watch(woken.append)

    def crowded():
        seen.append(len(woken))
        return len(seen) == 1

    try:
        await asyncio.gather(
            *(before.open(ChannelVenue(1, n), Person(n, "Ann"), Setup()) for n in range(1, 28))
        )
        await after.wake_all(crowded)
    finally:
        before.close()
        after.close()
        await store.close()
    assert seen == [26, 26, 27]
