import asyncio
import os
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.hosting import lease
from bot.hosting.inspection import inspect
from bot.storage import Change, StorageError, Store
from bot.storage.db.opening import open_database
from bot.storage.db.schema import metadata
from tests.databases import administer
from tests.storage.playing import ANN, BOB, Match, opened, snapshot, sql
from tests.stores import WholeStore


async def refusal(url):
    """The line that opening gives. Inspecting must be refused too."""
    for attempt in (inspect, Store.open):
        with pytest.raises(StorageError) as raised:
            await attempt(url)
        assert "\n" not in str(raised.value)
        assert "hunter" not in str(raised.value)
    return str(raised.value)


async def test_the_migrations_build_the_schema_that_the_queries_use(store, database_url):
    engine = create_async_engine(
        database_url.replace("sqlite:", "sqlite+aiosqlite:").replace("postgresql:", "postgresql+asyncpg:")
    )
    async with engine.connect() as connection:
        differences = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    await engine.dispose()
    assert differences == []


async def test_a_new_database_can_be_opened_by_several_at_once(database_url):
    stores = await asyncio.gather(*(WholeStore.open(database_url) for _ in range(4)))
    for number, store in enumerate(stores, 1):
        await store.matches.commit(Change(snapshot(number)))
        await store.close()
    assert (await inspect(database_url)).live == 4


async def test_a_file_is_made_with_its_folders_and_is_fully_durable(tmp_path):
    path = tmp_path / "a b" / "50%?#" / "uno.db"
    async with opened(f"sqlite:///{path}") as store:

        async def pragmas(db):
            return [await db.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")]

        assert await store.database.write(pragmas) == ["wal", 2]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "url",
    [
        "",
        "uno.db",
        "sqlite://",
        "sqlite:///:memory:",
        "mysql://uno:hunter2@127.0.0.1/uno",
        "postgres://uno:hunter2@127.0.0.1:port/uno",
        "postgres://uno:hunter2",
        "postgres://uno:hunter\udce9@127.0.0.1/uno",
        "postgres://uno:hunter?user=2@127.0.0.1/uno",
        "postgres://uno@127.0.0.1/uno?password=2#hunter",
    ],
)
async def test_a_bad_url_is_refused_with_the_right_form(url):
    assert "sqlite:///data/uno.db" in await refusal(url)


async def test_a_server_that_is_not_there_is_named_without_its_password():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{ours.getsockname()[1]}/uno"
        assert place in await refusal(f"postgres://uno:hunter2@{place}?password=hunter2")
        assert "sslmode" in await refusal(f"postgres://uno:hunter2@{place}?sslmode=hunter2")


async def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    monkeypatch.delitem(sys.modules, "bot.storage.db.postgres", raising=False)
    assert "uno-bot[postgres]" in await refusal("postgres://uno:hunter2@127.0.0.1/uno")


async def test_urls_work_as_hosts_write_them(postgres_url):
    short = postgres_url.replace("postgresql:", "postgres:")
    async with opened(f"{short}?sslmode=prefer&channel_binding=require&connect_timeout=5") as store:
        assert await store.matches.load(1) is None
    parts = urlsplit(postgres_url)
    assert "password" in await refusal(
        postgres_url.replace(f"{parts.netloc.partition('@')[0]}@", "nobody:hunter2@")
    )
    assert "Create the database" in await refusal(f"{postgres_url}_missing")


async def test_a_read_only_server_is_refused(postgres_url):
    await (await WholeStore.open(postgres_url)).close()
    administer(f"ALTER DATABASE {urlsplit(postgres_url).path[1:]} SET default_transaction_read_only = on")
    assert "primary" in await refusal(postgres_url)


async def test_a_place_that_cannot_hold_a_file_is_refused(file, file_url):
    assert "writable" in await refusal(f"sqlite:///{file.parent}")
    file.write_text("notes")
    assert "writable" in await refusal(f"{file_url}/uno.db")


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() == 0, reason="root may write to any file")
async def test_a_read_only_file_is_refused(file, file_url):
    await (await WholeStore.open(file_url)).close()
    file.chmod(0o444)
    assert "writable" in await refusal(file_url)
    assert list(file.parent.iterdir()) == [file]


async def test_a_file_that_is_no_database_is_refused_untouched(file, file_url):
    file.write_text("my notes " * 99)
    assert "not a database" in await refusal(file_url)
    assert file.read_text() == "my notes " * 99


async def test_a_database_from_a_newer_version_is_refused(store, database_url):
    await sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer version" in await refusal(database_url)


@pytest.mark.parametrize("journal", ["delete", "wal"])
async def test_a_newer_file_keeps_its_bytes_even_after_a_crash(file, file_url, journal):
    await (await WholeStore.open(file_url)).close()
    crashed = file.parent / "crashed"
    crashed.mkdir()
    with closing(sqlite3.connect(file, isolation_level=None)) as newer:
        newer.executescript(f"PRAGMA journal_mode={journal}; UPDATE alembic_version SET version_num = '9999'")
        copies = [crashed / path.name for path in file.parent.glob("uno.db*") if path.name != "uno.db-shm"]
        for copy in copies:
            shutil.copy(file.parent / copy.name, copy)
    before = [path.read_bytes() for path in (file, *copies)]
    assert "newer version" in await refusal(file_url)
    assert "newer version" in await refusal(f"sqlite:///{crashed}/uno.db")
    assert [path.read_bytes() for path in (file, *copies)] == before


async def test_inspecting_reports_and_creates_nothing(database_url, tmp_path):
    for _ in range(2):
        blank = await inspect(database_url)
        assert (blank.revision, blank.up_to_date, list(tmp_path.iterdir())) == (None, False, [])
    async with opened(database_url) as store:
        await Match(store, ANN, BOB).win(ANN, 5)
        await store.matches.commit(Change(snapshot(state="paused")))
    files = list(tmp_path.iterdir())
    found = await inspect(database_url)
    assert (found.up_to_date, found.live, found.paused, found.set_aside, found.servers) == (True, 1, 1, 0, 1)
    assert list(tmp_path.iterdir()) == files


async def test_another_programs_table_is_named(database_url):
    await sql(database_url, "CREATE TABLE members (name TEXT)")
    assert "another program's table 'members'" in await refusal(database_url)


async def test_locks_that_cannot_be_taken_are_named(file, file_url):
    file.with_name(f"{file.name}-locks").touch()
    with pytest.raises(StorageError, match=r"cannot write in \S*-locks"):
        await inspect(file_url)
    with pytest.raises(StorageError, match=r"cannot write in \S*-locks"):
        async with lease.hold(file_url, None, None):
            pass


async def test_closing_in_mid_write_leaves_everything_in_the_one_file(tmp_path):
    database, begun = await open_database(tmp_path / "uno.db"), asyncio.Event()

    async def change(db):
        begun.set()
        await db.execute(text("INSERT INTO removals VALUES (1, 0)"))

    await database.rows(text("SELECT * FROM servers"))
    writing = asyncio.create_task(database.write(change))
    await begun.wait()
    writing.cancel()
    await database.aclose()
    assert [path.name for path in tmp_path.iterdir()] == ["uno.db"]
