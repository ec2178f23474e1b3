import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.hosting.backup import backup
from bot.hosting.inspection import inspect
from bot.storage import Ban, Change, Preferences, SavedNight, ServerSettings, StorageError, Thread
from bot.storage.db.schema import metadata
from tests.databases import KINDS, POSTGRES, fresh_database, needs_postgres
from tests.storage.playing import (
    ANN,
    BOB,
    GUILD,
    NOW,
    Match,
    contents,
    daily_try,
    opened,
    scores,
    season,
    snapshot,
)
from tests.stores import WholeStore


async def fill_empty_tables(store, filled):
    """A made-up row for each table that play has left empty, so that a new table needs no work here."""
    samples = {int: 1 << 14, float: 0.5, bool: True, str: "é", bytes: b"\0\xff"}

    async def fill(db):
        for table in (table for table in metadata.sorted_tables if table.name not in filled):
            row = {column.name: samples[column.type.python_type] for column in table.columns}
            for key in table.foreign_key_constraints:
                parent = (await db.execute(key.referred_table.select())).first()._mapping
                row |= {part.parent.name: parent[part.column.name] for part in key.elements}
            await db.execute(table.insert().values(row))

    await store.database.write(fill)


@pytest.mark.parametrize("kind", KINDS)
async def test_a_restored_copy_has_every_row_and_plays_on(store, database_url, kind, tmp_path):
    await store.seasons.change(GUILD, NOW, guard=True)
    await store.seasons.note_crowned(GUILD, ANN, 5)
    await season(store)
    match = Match(store, ANN, BOB)
    await match.win(BOB, 12)
    await store.settings.save_preferences(ANN, Preferences(None, False, True))
    await store.settings.save_server(GUILD, ServerSettings("fr", (1,), b"\0\xff"))
    await store.privacy.bot_removed(5, NOW)
    await store.bans.impose(GUILD, BOB, Ban(None))
    await store.notify.toggle(GUILD, ANN)
    await store.matches.commit(Change(snapshot()))
    await store.matches.set_aside(1, "damaged", NOW)
    await store.nights.commit(SavedNight(1, GUILD, "live", 1, (ANN,), b"x"))
    await store.daily.secret()
    await daily_try(store, ANN, guild=-77)
    await store.privacy.keep_limits(ANN, -1 << 61, NOW)
    await store.privacy.forget(5, -1 << 62)
    await store.threads.note(GUILD, [Thread(2, 1)])
    await fill_empty_tables(store, await contents(database_url))
    original = await contents(database_url)
    assert set(original) == set(metadata.tables)

    with fresh_database(kind, tmp_path) as copy:
        await backup(database_url, copy)
        assert await contents(copy) == original
        async with opened(copy) as match.store:
            await match.win(BOB, 8)
            assert (await match.end()).hands[-1].totals == {ANN: 0, BOB: 20}
        played_on = await contents(copy)
        with pytest.raises(StorageError, match="never overwrites"):
            await backup(database_url, copy)
        assert await contents(copy) == played_on


async def test_a_copy_made_during_play_is_of_one_moment(store, database_url, tmp_path):
    match = Match(store, ANN, BOB)
    await match.win(ANN, 1)
    copying = asyncio.create_task(backup(database_url, tmp_path / "new" / "copy.db"))
    while not copying.done():
        await match.win(ANN, 1)
    await copying
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["copy.db"]
    async with opened(f"sqlite:///{tmp_path}/new/copy.db") as copy:
        version = (await copy.matches.load(match.id)).version
        assert await scores(copy, "all_time") == {ANN: version}
        assert (await copy.history.match(GUILD, match.id)).hand_count == version


async def test_nothing_is_made_when_there_is_nothing_to_copy(database_url, tmp_path):
    with pytest.raises(StorageError, match="no database"):
        await backup(database_url, str(tmp_path / "copy.db"))
    assert list(tmp_path.iterdir()) == []


async def test_a_destination_that_cannot_be_written_is_named(store, database_url, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match=r"Cannot copy to .*copy\.db"):
        await backup(database_url, tmp_path / "file" / "copy.db")


@needs_postgres
async def test_a_fault_in_the_destinations_url_is_not_laid_on_the_source(store, database_url):
    with pytest.raises(StorageError, match="correct its name in the destination's URL"):
        await backup(database_url, f"{POSTGRES}_missing")


@pytest.mark.parametrize(
    ("destination", "named"),
    [
        ("postgres:/uno:hunter2@127.0.0.1/uno", "Write it as"),
        ("sqlite:copy.db", "Write it as"),
        ("sqlite:///copy.db?timeout=30", "takes no options"),
        ("backups/", "folder's name"),
        ("~no-such-user/copy.db", "home folder"),
        ("sqlite:///~no-such-user/copy.db", "home folder"),
    ],
)
async def test_a_mistyped_destination_makes_no_file(tmp_path, monkeypatch, destination, named):
    monkeypatch.chdir(tmp_path)
    await (await WholeStore.open("sqlite:///uno.db")).close()
    with pytest.raises(StorageError, match=named) as raised:
        await backup("sqlite:///uno.db", destination)
    assert "hunter2" not in str(raised.value)
    assert [path.name for path in tmp_path.iterdir()] == ["uno.db"]


async def test_a_damaged_page_is_found_by_inspecting_and_laid_on_the_source(tmp_path):
    file = tmp_path / "uno.db"
    async with opened(f"sqlite:///{file}") as store:
        await season(store)
    with closing(sqlite3.connect(file)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'hands'")
    with file.open("rb+") as written:
        written.seek((page - 1) * 4096)
        written.write(b"\xff" * 4096)
    with pytest.raises(StorageError, match="Restore a backup"):
        await inspect(f"sqlite:///{file}")
    with pytest.raises(StorageError, match=r"Cannot copy \S*uno\.db: .*malformed"):
        await backup(f"sqlite:///{file}", tmp_path / "copy.db")
