"""What a start with no setting but the token does for the data, and when it refuses."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from bot.art import EMOJIS
from bot.config import ConfigError, load
from bot.hosting.cli.platforms import check_disk
from bot.hosting.inspection import inspect
from bot.storage import StorageError
from bot.storage.db import files
from tests.hosting.cli.shell import UNO_BOT, settings_for, uno_bot
from tests.wire import StandIn

ROOT = Path(__file__).parents[3]
FIRST_RELEASE = ROOT / "tests/frozen/0.1.0.db"
DEFAULT = {"DATABASE_URL": ""}
IMAGE = dict(re.findall(r"(?m)^ENV (\w+)=(.*)", (ROOT / "Dockerfile").read_text()))
slow = pytest.mark.slow


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def add_command(discord, guild=None, name="uno", kind=1):
    command = {"id": "1", "application_id": "2", "type": kind, "name": name, "description": "-"}
    discord.application.commands[guild] = {name: command}


@slow
@pytest.mark.parametrize("old", [False, True])
async def test_a_start_backs_up_and_leaves_nothing_for_others_to_read(discord, tmp_path, usual_umask, old):
    (tmp_path / ".env").write_text("LOG_LEVEL=INFO\n")
    if old:
        (tmp_path / "data").mkdir()
        shutil.copyfile(FIRST_RELEASE, tmp_path / "data/uno.db")
    bot = await discord.launch(tmp_path, env=DEFAULT)
    await bot.logged("Backed up to")
    await bot.connected()
    (backup,) = tmp_path.glob(f"data/backups/uno-*-{'before-upgrade' if old else 'daily'}.db")
    assert (await inspect(f"sqlite:///{backup}")).up_to_date != old
    private = [tmp_path / name for name in (".env", "data/uno.db", "data/uno.db-wal", "data/uno.db-shm")]
    assert [path for path in (*private, backup, backup.parent) if path.stat().st_mode & 0o077] == []
    assert await bot.stop() == 0


@slow
async def test_backups_can_be_switched_off(discord, tmp_path):
    shutil.copyfile(FIRST_RELEASE, tmp_path / "uno.db")
    bot = await (await discord.launch(tmp_path, env={"BACKUP_DIR": "off"})).connected()
    assert await bot.stop() == 0
    assert [path.name for path in tmp_path.iterdir() if not path.name.startswith("uno.db")] == []


@slow
@pytest.mark.parametrize("sign", ["commands", "commands in one server", "pictures"])
async def test_a_start_from_another_folder_stops_until_it_is_meant(discord, tmp_path, sign):
    settings = {}
    if sign == "pictures":
        discord.application.add_emoji(next(iter(EMOJIS)))
    elif sign == "commands":
        add_command(discord)
    else:
        guild = discord.add_guild()
        add_command(discord, guild.id)
        settings = {"DEV_GUILD_ID": str(guild.id)}
    complaint = (await uno_bot(tmp_path, **settings_for(discord, **settings))).complaint
    assert f"{tmp_path}/data/uno.db" in complaint and "uno-bot init" in complaint
    doctor = await uno_bot(tmp_path, "doctor", **settings_for(discord, **settings))
    assert "MEND folder" in doctor.out and not doctor.err
    assert not list(tmp_path.iterdir())

    assert (await uno_bot(tmp_path, "init")).status == 0
    assert "exists already" in (await uno_bot(tmp_path, "init")).complaint
    await (await discord.launch(tmp_path, env=DEFAULT | settings)).connected()


@slow
async def test_what_another_program_left_on_discord_is_no_sign_of_an_earlier_run(discord, tmp_path):
    add_command(discord, name="ping")
    discord.application.add_emoji("party")
    await (await discord.launch(tmp_path, env=DEFAULT)).connected()


@slow
async def test_a_database_that_has_gone_is_not_replaced_while_it_has_backups(discord, tmp_path):
    backup = tmp_path / "backups/uno-2026-01-01T000000Z-daily.db"
    backup.parent.mkdir()
    shutil.copyfile(FIRST_RELEASE, backup)
    bot = await discord.launch(tmp_path)
    assert await bot.wait() == 2 and f"uno-bot restore {backup}" in bot.log
    assert not (tmp_path / "uno.db").exists()


@slow
async def test_data_in_a_file_named_with_its_comment_is_not_left_behind(discord, tmp_path):
    file = shutil.copyfile(FIRST_RELEASE, tmp_path / "uno.db # the usual place")
    ended = await uno_bot(tmp_path, **settings_for(discord, DATABASE_URL=f"sqlite:///{file}"))
    assert str(file) in ended.complaint and list(tmp_path.iterdir()) == [file]


@slow
@pytest.mark.parametrize("command", [(), ("init",), ("restore", str(FIRST_RELEASE))])
@pytest.mark.parametrize("host", [{"DYNO": "worker.1"}, IMAGE])
async def test_no_data_is_put_on_a_disk_that_is_wiped(discord, tmp_path, host, command):
    ended = await uno_bot(tmp_path, *command, **settings_for(discord, **host))
    assert "would be lost" in ended.complaint and "PostgreSQL" in ended.complaint
    assert not list(tmp_path.iterdir()) and not discord.meters.requests


@pytest.mark.parametrize(
    ("mount", "refusal"),
    [
        ("", "mount a volume at /app/my data"),
        (r"/dev/sda1 /app/my\040data ext4 rw 0 0", None),
        ("/dev/sda1 /app ext4 rw 0 0", None),
        (r"tmpfs /app/my\040data tmpfs rw 0 0", "would be lost"),
        (r"/dev/sda1 /app/my\040data/uno.db ext4 rw 0 0", "/app/my data/uno.db is mounted alone"),
    ],
)
def test_our_image_needs_its_data_folder_on_a_lasting_mount(tmp_path, monkeypatch, mount, refusal):
    assert "VOLUME" not in (ROOT / "Dockerfile").read_text()
    (tmp_path / "mounts").write_text(f"overlay / overlay rw 0 0\n{mount}")
    monkeypatch.setattr(files, "MOUNTS", tmp_path / "mounts")
    for name, value in IMAGE.items():
        monkeypatch.setenv(name, value)
    settings = load({"DATABASE_URL": "sqlite:////app/my data/uno.db"})
    if refusal is None:
        check_disk(settings)
    else:
        with pytest.raises((ConfigError, StorageError), match=refusal):
            check_disk(settings)


@slow
@pytest.mark.parametrize("command", [(), ("doctor",), ("restore", str(FIRST_RELEASE))])
async def test_a_file_that_is_mounted_alone_is_refused(discord, tmp_path, command):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/uno.db").touch()
    outside = shutil.copyfile(FIRST_RELEASE, tmp_path / "uno.db")
    # The mount is seen only by that one process, and goes with it.
    mounted = ("unshare", "-m", "sh", "-c", 'mount --bind uno.db data/uno.db && exec "$@"', "sh")
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], cwd=tmp_path).returncode:
        pytest.skip("this user may not mount")
    ended = await uno_bot(tmp_path, *command, command=(*mounted, *UNO_BOT), **settings_for(discord))
    assert ended.status == 2 and f"{tmp_path}/data/uno.db is mounted alone" in ended.out + ended.err
    assert outside.read_bytes() == FIRST_RELEASE.read_bytes()


@slow
async def test_it_runs_without_its_speed_ups(discord, tmp_path):
    for name in ("uvloop", "orjson"):
        (tmp_path / f"{name}.py").write_text(f"raise ModuleNotFoundError(name={name!r})")
    await (await discord.launch(tmp_path)).connected()
