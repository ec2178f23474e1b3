"""The ways that a first set-up goes wrong, each with its own cure."""

import ssl
from pathlib import Path

import pytest

from bot.config import load
from bot.hosting.cli.connection import obstacle
from bot.hosting.cli.platforms import disk_faults
from bot.hosting.cli.tokens import missing_token, rejected_token
from tests.hosting.cli.shell import uno_bot

TOKEN = f"{'M' * 26}.Gabcde.{'x' * 38}"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    (tmp_path / "bot").mkdir()
    monkeypatch.chdir(tmp_path / "bot")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)


@pytest.mark.parametrize(
    ("file", "text", "cure"),
    [
        (".env.example", f"DISCORD_TOKEN={TOKEN}", ".env.example has one"),
        (".env.txt", f"DISCORD_TOKEN={TOKEN}", "named .env.txt"),
        (".env", f"# DISCORD_TOKEN={TOKEN}", "remove the #"),
        (".env", f"BOT_TOKEN={TOKEN}", "BOT_TOKEN holds"),
        ("../.env", f"DISCORD_TOKEN={TOKEN}", "start it there"),
    ],
)
def test_a_token_in_the_wrong_place_is_found_and_need_not_be_reset(file, text, cure):
    Path(".env").write_text("DISCORD_TOKEN=\n")
    Path(file).write_text(text)
    said = missing_token()
    assert cure in said and "Reset" not in said and TOKEN not in said


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("838860800002097152", "Application ID"),
        ("ab12" * 16, "Public Key"),
        ("aB-_" * 8, "Client Secret"),
        (f"<{TOKEN}>", "other characters around"),
        (f"DISCORD_TOKEN={TOKEN}", "other characters around"),
        (TOKEN[:40], "not a whole token"),
        (TOKEN, "has been reset"),
    ],
)
def test_a_rejected_token_is_told_by_its_shape(given, cause):
    assert cause in rejected_token(given) and given not in rejected_token(given)


def test_an_old_token_in_the_environment_hides_the_new_one_in_the_file(monkeypatch):
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN.lower())
    assert "wins over" in rejected_token(TOKEN.lower())


@pytest.mark.parametrize(
    ("platform", "settings", "lost"),
    [
        ({}, {"BACKUP_DIR": "backups"}, []),
        ({"RENDER": "true"}, {}, ["database"]),
        ({"FLY_APP_NAME": "uno"}, {"DATABASE_URL": "sqlite:////dev/shm/uno.db"}, ["database"]),
        ({"DYNO": "worker.1"}, {"DATABASE_URL": "postgres://db/uno", "BACKUP_DIR": "backups"}, ["backups"]),
        ({"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/data"}, {}, ["database"]),
        (
            {"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/data"},
            {"DATABASE_URL": "sqlite:////data/uno.db"},
            [],
        ),
    ],
)
def test_what_a_wiped_disk_would_lose(monkeypatch, platform, settings, lost):
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
    for name, value in platform.items():
        monkeypatch.setenv(name, value)
    assert [subject for subject, _ in disk_faults(load(settings))] == lost


def test_an_untrusted_certificate_is_told_from_a_network_that_is_down():
    assert "root certificates" in obstacle(ssl.SSLCertVerificationError())
    assert obstacle(ConnectionResetError()) is None


async def test_a_fork_that_has_replaced_the_library_is_named(tmp_path):
    (tmp_path / "discord.py").write_text("")
    (tmp_path / "py_cord-2.6.dist-info").mkdir()
    (tmp_path / "py_cord-2.6.dist-info/METADATA").write_text("Name: py-cord\nVersion: 2.6\n")
    (tmp_path / "bot").rmdir()
    assert "py-cord is installed" in (await uno_bot(tmp_path, "doctor")).complaint
