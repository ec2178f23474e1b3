import os
from pathlib import Path

import pytest

from bot.hosting.archive import DAY, Archive
from bot.hosting.inspection import inspect
from bot.storage import StorageError

NOON = 1_800_014_400  # of 15 January 2027


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path / "backups", keep=2)


async def test_each_day_has_one_backup_and_only_the_oldest_of_the_bots_own_go(archive, quick_database):
    assert archive.age(NOON) is None
    assert await archive.daily(quick_database, NOON)
    assert await archive.daily(quick_database, NOON + 11 * 3600) is None
    (archive.folder / "uno-2020-01-01.db").write_text("the host's own")
    (archive.folder / ".backup-killed").mkdir()
    os.utime(archive.folder / ".backup-killed", (NOON, NOON))
    for day in (1, 2):
        newest = await archive.daily(quick_database, NOON + day * DAY)
    assert names(archive.folder) == [
        "uno-2020-01-01.db",
        "uno-2027-01-16T120000Z-daily.db",
        "uno-2027-01-17T120000Z-daily.db",
    ]
    assert archive.age(NOON + 2 * DAY + 60) == 60
    assert (await inspect(f"sqlite:///{newest}")).up_to_date


async def test_a_failed_backup_costs_no_older_one(archive, quick_database):
    for day in (0, 1):
        await archive.daily(quick_database, NOON + day * DAY)
    before = names(archive.folder)
    database = Path(quick_database.removeprefix("sqlite:///"))
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    for attempt in (archive.daily, archive.before_upgrade):
        with pytest.raises(StorageError, match=r"malformed\. Restore"):
            await attempt(quick_database, NOON + 2 * DAY)
    assert names(archive.folder) == before


async def test_backups_dated_by_a_wrong_clock_neither_stop_nor_push_out_a_new_one(archive, quick_database):
    for day in (900, 901):
        await archive.daily(quick_database, NOON + day * DAY)
    assert (await archive.daily(quick_database, NOON)).exists()
    assert archive.age(NOON + 5) == 5


async def test_an_upgrade_that_is_tried_again_and_again_pushes_out_nothing(archive, store, database_url):
    yesterday = await archive.daily(database_url, NOON - DAY)
    await store.privacy.bot_removed(5, NOON)
    for second in (0, 0, 90, 180):
        newest = await archive.before_upgrade(database_url, NOON + second)
    assert [made.file for made in archive.backups()] == [yesterday, newest]
