import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.hosting import lease
from bot.hosting.backup import backup
from bot.hosting.inspection import inspect
from bot.hosting.restore import restore
from bot.storage import Change, StorageError
from tests.storage.playing import NOW, contents, opened, season, snapshot, sql

FIRST_RELEASE = Path(__file__).parents[1] / "frozen" / "0.1.0.db"


def files(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


async def test_a_restore_brings_back_every_row_and_can_itself_be_undone(database_url, tmp_path):
    async with opened(database_url) as store:
        await season(store)
        monday = await contents(database_url)
        await backup(database_url, tmp_path / "monday.db")
        await store.matches.commit(Change(snapshot()))
    tuesday = await contents(database_url)
    assert tuesday != monday

    aside = await restore(database_url, str(tmp_path / "monday.db"), tmp_path / "aside", NOW)
    assert await contents(database_url) == monday
    assert aside.stat().st_mode & 0o077 == 0
    assert await restore(database_url, str(aside), tmp_path / "aside", NOW) != aside
    assert await contents(database_url) == tuesday


async def test_an_older_backup_keeps_its_schema_so_that_its_own_version_can_run_on_it(database_url, tmp_path):
    assert await restore(database_url, str(FIRST_RELEASE), tmp_path, NOW) is None
    assert await sql(database_url, "SELECT version_num FROM alembic_version") == [[("0001",)]]
    migrated = f"sqlite:///{shutil.copy(FIRST_RELEASE, tmp_path)}"
    async with opened(database_url), opened(migrated):
        when_migrated = {"chores": None}
        assert await contents(database_url) | when_migrated == await contents(migrated) | when_migrated


async def test_it_is_refused_while_any_shard_is_played(store, database_url, tmp_path):
    async with lease.hold(database_url, 4, [3]):
        with pytest.raises(StorageError, match="The bot is running"):
            await restore(database_url, str(FIRST_RELEASE), tmp_path, NOW)
    assert (await inspect(database_url)).live == 0
    assert not list(tmp_path.glob("*before-restore*"))


def altered(statement):
    def alter(file):
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(statement)

    return alter


def overwritten(start, data):
    def overwrite(file):
        whole = file.read_bytes()
        file.write_bytes(whole[:start] + data + whole[start + len(data) :])

    return overwrite


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda file: file.write_bytes(b""), "is damaged, or is no backup"),
        (lambda file: file.write_text("-- PostgreSQL database dump\n" * 9), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-1]), "is damaged"),
        (overwritten(5 * 4096, bytes(4096)), "is damaged"),
        (altered("DROP TABLE titles"), "cannot read its tables"),
        (altered("UPDATE hands SET seats = x'7b'"), "cannot read its tables"),
        (altered("UPDATE alembic_version SET version_num = '9999'"), "newer uno-bot"),
        (Path.unlink, "No such file"),
    ],
)
async def test_a_bad_file_changes_nothing(quick_database, tmp_path, spoil, named):
    file = Path(shutil.copy(FIRST_RELEASE, tmp_path))
    spoil(file)
    before = files(tmp_path)
    with pytest.raises(StorageError, match=named):
        await restore(quick_database, str(file), tmp_path, NOW)
    assert files(tmp_path) == before


async def test_one_changed_letter_in_a_backup_is_found(store, database_url, tmp_path):
    await store.matches.commit(Change(snapshot(data=b"the cards")))
    file = await backup(database_url, tmp_path / "monday.db")
    file.write_bytes(file.read_bytes().replace(b"the cards", b"the carts"))
    with pytest.raises(StorageError, match="checksum is wrong"):
        await restore(f"sqlite:///{tmp_path}/new.db", str(file), tmp_path, NOW)


async def test_a_backup_that_sqlite_has_since_changed_or_copied_is_not_damaged(quick_database, tmp_path):
    copied, edited, used = [await backup(quick_database, tmp_path / f"{name}.db") for name in "abc"]
    with closing(sqlite3.connect(copied)) as connection:
        connection.execute("VACUUM INTO ?", [str(tmp_path / "copy.db")])
    altered("INSERT INTO removals VALUES (1, 0)")(edited)
    async with opened(f"sqlite:///{used}") as store:
        await store.privacy.bot_removed(1, NOW)
    for file, rows in ((tmp_path / "copy.db", 0), (edited, 1), (used, 1)):
        await restore(quick_database, str(file), tmp_path, NOW)
        assert await sql(quick_database, "SELECT count(*) FROM removals") == [[(rows,)]]


async def test_a_ruined_database_is_set_aside_byte_for_byte_with_its_log(file, file_url, tmp_path):
    file.write_bytes(b"ruined" * 999)
    Path(f"{file}-wal").write_bytes(b"its log")
    aside = await restore(file_url, str(FIRST_RELEASE), tmp_path, NOW)
    assert (aside.read_bytes(), Path(f"{aside}-wal").read_bytes()) == (b"ruined" * 999, b"its log")
    assert not Path(f"{file}-wal").exists()
    assert (await inspect(file_url)).live


async def test_rows_that_postgresql_refuses_leave_its_data_as_it_was(postgres_url, tmp_path):
    async with opened(postgres_url) as store:
        await season(store)
    before = await contents(postgres_url)
    file = Path(shutil.copy(FIRST_RELEASE, tmp_path))
    altered("UPDATE snapshots SET version = 'text'")(file)
    with pytest.raises(StorageError):
        await restore(postgres_url, str(file), tmp_path, NOW)
    assert await contents(postgres_url) == before


async def test_another_programs_table_on_the_same_server_is_left_alone(postgres_url, tmp_path):
    async with opened(postgres_url):
        await sql(postgres_url, "CREATE TABLE recipes AS SELECT 7 AS eggs")
    await restore(postgres_url, str(FIRST_RELEASE), tmp_path, NOW)
    assert await sql(postgres_url, "SELECT eggs FROM recipes") == [[(7,)]]
