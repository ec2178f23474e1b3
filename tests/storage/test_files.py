"""The database's files when they are copied, and when a backup or restore is killed."""

import asyncio
import itertools
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.config import load
from bot.hosting.archive import DAY, Archive
from bot.hosting.backup import backup
from bot.hosting.drafts import drafting, sweep
from bot.storage import Change
from bot.storage.db import checkpoints
from tests.hosting.cli.shell import environment
from tests.storage.playing import NOW, opened, snapshot


def saved(file, scratch):
    """How many matches a copy of the file and its log holds."""
    scratch.mkdir()
    for part in file.parent.glob(f"{file.name}*"):
        if part.name in (file.name, f"{file.name}-wal"):
            shutil.copy(part, scratch)
    with closing(sqlite3.connect(scratch / file.name)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        ((count,),) = connection.execute("SELECT count(*) FROM snapshots")
    shutil.rmtree(scratch)
    return count


async def test_a_plain_copy_is_whole_soon_after_a_move_even_if_a_reader_was_in_the_way(
    file, file_url, tmp_path, monkeypatch
):
    async def copy_gets(matches):
        async with asyncio.timeout(10):
            while True:
                await asyncio.sleep(0.05)
                with suppress(sqlite3.DatabaseError):  # it was copied too soon
                    copy = tmp_path / f"{next(numbers)}.db"
                    # By another process: closing the file in this one would drop SQLite's locks.
                    subprocess.run(["cp", file, copy], check=True)
                    with closing(sqlite3.connect(copy)) as connection:
                        if connection.execute("SELECT count(*) FROM snapshots").fetchall() == [(matches,)]:
                            return

    assert checkpoints.AFTER < 30
    monkeypatch.setattr(checkpoints, "AFTER", 0.02)
    numbers = itertools.count()
    async with opened(file_url) as store:
        await copy_gets(0)
        with closing(sqlite3.connect(file)) as reader:
            reader.executescript("BEGIN; SELECT * FROM snapshots")
            await store.matches.commit(Change(snapshot()))
            await asyncio.sleep(0.1)
        await copy_gets(1)


async def test_databases_in_one_folder_keep_each_its_own_backups(quick_database, tmp_path):
    other = f"sqlite:///{shutil.copy(tmp_path / 'uno.db', tmp_path / 'trial.db')}"
    for day, url in itertools.product(range(2), (quick_database, other)):
        assert await Archive.of(load({"DATABASE_URL": url, "BACKUP_KEEP": "1"})).daily(url, NOW + day * DAY)
    assert sorted(file.name.split("-")[0] for file in (tmp_path / "backups").iterdir()) == ["trial", "uno"]


def test_drafts_in_use_and_a_hosts_own_folders_are_not_swept(tmp_path):
    (tmp_path / ".backup-photos").mkdir()
    (tmp_path / ".backup-photos/cat.png").touch()
    with drafting(tmp_path) as folder:
        sweep(tmp_path)
        assert folder.is_dir()
    assert [path.name for path in tmp_path.rglob("*")] == [".backup-photos", "cat.png"]


@pytest.mark.slow
@pytest.mark.parametrize("command", [("backup", "data/new.db"), ("restore", "empty.db")])
async def test_a_kill_at_any_step_leaves_the_old_data_or_the_new(quick_database, tmp_path, command):
    def run(step, *arguments):
        print(json.dumps([str(folder), step, *arguments]), file=killer.stdin, flush=True)
        return int(killer.stdout.readline())

    # As a crash leaves it: the one match is only in the log.
    crashed, scratch = tmp_path / "crashed", tmp_path / "scratch"
    (crashed / "data").mkdir(parents=True)
    await backup(quick_database, crashed / "empty.db")
    async with opened(quick_database) as store:
        await store.matches.commit(Change(snapshot()))
        for name in ("uno.db", "uno.db-wal"):
            shutil.copy(tmp_path / name, crashed / "data")

    with subprocess.Popen(
        [sys.executable, "-m", "tests.hosting.killing"],
        cwd=Path(__file__).parents[2],
        env=environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as killer:
        for step in itertools.count():
            folder = shutil.copytree(crashed, tmp_path / str(step))
            status = run(step, *command)
            held = {file.name: saved(file, scratch) for file in folder.glob("data/*.db")}
            if held.pop("uno.db") == 0:
                assert command[0] == "restore" and held, step
            assert set(held.values()) <= {1}, step
            if status == 0:
                break
            assert status == -9
            assert run(-1, "backup", "data/next.db") == 0
            assert not list(folder.glob("data/.backup-*")), step
    assert step > 5 and held
