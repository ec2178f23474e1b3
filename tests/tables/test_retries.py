"""A table whose saves fail waits before it tries again."""

import asyncio
import random
import sqlite3
import threading
from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.storage import Store, Unavailable
from bot.tables import lobby, seats
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.options import Options
from bot.tables.registry import Tables
from bot.tables.table import TableContext
from bot.tables.venue import ChannelVenue
from tests.stores import hang_on_updates


async def test_a_save_that_keeps_failing_is_not_retried_at_once(tmp_path, caplog):
    path = tmp_path / "uno.db"
    store = await Store.open(f"sqlite:///{path}")
    tables = Tables(TableContext(store, lambda: 1000.0, pace=0, rng=random.Random(1)))
    table = await tables.open(ChannelVenue(1, 2), Person(11, "Ann"), Setup(Options()))
    await table.act(seats.join, Person(12, "Bob"))
    await table.act(lobby.start, 11)
    with closing(sqlite3.connect(path)) as database:
        database.execute(
            f"CREATE TRIGGER full BEFORE UPDATE ON snapshots WHEN NEW.version > {table.match.version + 1} "
            "BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
    # A seat that a computer plays is always due at this pace.
    await table.act(
        lambda match, at: replace(
            match.with_player(1, level="easy").with_player(2, timeouts=3), deadline=at.now
        )
    )
    await asyncio.sleep(2.6)
    tables.close()
    await tables.context.tasks.close()
    await store.close()
    assert 1 <= caplog.text.count("will be tried again") <= 4


@pytest.mark.slow
async def test_a_change_that_was_refused_but_stored_is_soon_found_even_if_the_match_is_amended(tables):
    awake = threading.Event()
    table = await tables.open(ChannelVenue(1, 2), Person(11, "Ann"), Setup(Options()))
    await hang_on_updates(tables.context.store, until=awake)
    try:
        with pytest.raises(Unavailable):
            await table.act(lambda match, at: replace(match, language="fr"))
    finally:
        awake.set()
    await table.amend(lambda match, at: replace(match, anyone_starts=1))
    async with asyncio.timeout(10):
        while table.match.language != "fr":
            await asyncio.sleep(0.1)
