"""The database that 0.1.0 left, as a file and on a server, brought up to today's schema."""

import json
import shutil
import sqlite3
from contextlib import aclosing, closing
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import MetaData

from bot.storage import StorageError, Store, inspect
from bot.storage.db.address import locate
from bot.storage.db.opening import database_at, upgrade
from bot.storage.hosting.backup import backup
from tests.frozen.playing import standings
from tests.storage.playing import opened, sql

FROZEN = Path(__file__).parents[1] / "frozen" / "0.1.0.db"
FACTS = json.loads(FROZEN.with_suffix(".json").read_text())


async def tables(url):
    """Whatever the schema: each table's rows, in order of key."""

    async def look(db):
        found = MetaData()
        await db.run_sync(found.reflect)
        return {
            name: list(map(dict, (await db.execute(table.select().order_by(*table.primary_key))).mappings()))
            for name, table in found.tables.items()
        }

    async with aclosing(database_at(locate(url))) as database:
        return await database.read(look, None)


@pytest.fixture
async def old_url(database_url, tmp_path):
    place = locate(database_url)
    file = place if isinstance(place, Path) else tmp_path / "frozen.db"
    shutil.copy(FROZEN, file)
    if file != place:
        rows = await tables(f"sqlite:///{file}")

        async def fill(db):
            found = MetaData()
            await db.run_sync(found.reflect)
            for name in rows.keys() - {"alembic_version"}:
                if rows[name]:
                    await db.execute(found.tables[name].insert(), rows[name])

        async with aclosing(database_at(place)) as database:
            await database.write(partial(upgrade, name="", to="0001"), None)
            await database.write(fill, None)
    return database_url


async def test_the_frozen_database_loses_nothing_but_its_histogram(old_url):
    # Ratings can fall below zero.
    await sql(old_url, "INSERT INTO scores VALUES (1, 1, 'rating', -3 * 256 + 250)")
    before = await tables(old_url)
    assert all(before[name] for name in ("snapshots", "hands", "entrants", "scores", "tallies", "rivals"))
    async with opened(old_url) as store:
        assert await standings(store, FACTS["guild"], FACTS["now"]) == FACTS["standings"]

    del before["tallies"]
    for row in before["scores"]:
        row["score"] = row.pop("standing") // 256
    assert await tables(old_url) == before | {
        "alembic_version": [{"version_num": "0003"}],
        "entrants": [row | {"left": False, "out_in": 0} for row in before["entrants"]],
        "hands": [row | {"forfeit": False, "ranked": True} for row in before["hands"]],
        "matches": [row | {"ranked": True, "aborted": False, "guarded": False} for row in before["matches"]],
        "preferences": [row | {"auto_draw": None} for row in before["preferences"]],
        "bans": [],
        "notified": [],
    }


async def test_an_old_hand_whose_last_move_was_a_leave_is_a_forfeit(old_url):
    await sql(
        old_url,
        """UPDATE hands SET position = '{"moves":["0 draw","1 leave"]}' WHERE number = 9""",
        """UPDATE hands SET position = '{"moves":["1 leave","0 play R5"]}' WHERE number = 10""",
    )
    await (await Store.open(old_url)).close()
    assert await sql(old_url, "SELECT number FROM hands WHERE forfeit") == [[(9,)]]


async def test_a_migration_that_fails_halfway_changes_nothing(old_url):
    await sql(old_url, "DROP INDEX scores_in_order")
    before = await tables(old_url)
    with pytest.raises(StorageError, match="scores_in_order"):
        await Store.open(old_url)
    assert await tables(old_url) == before


async def test_a_backup_or_an_inspection_before_the_upgrade_keeps_the_old_schema(old_url, tmp_path):
    before = await tables(old_url)
    assert (await inspect(old_url)).revision == "0001"
    await backup(old_url, tmp_path / "copy.db")
    assert await tables(f"sqlite:///{tmp_path}/copy.db") == await tables(old_url) == before
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("PRAGMA journal_mode").fetchall() == [("delete",)]
