import dataclasses
import re
from pathlib import Path

import pytest

from bot.config import NAMES, ConfigError, load
from bot.hosting.cli.environment import read_env_file, read_settings
from bot.hosting.cli.tokens import missing_token

ROOT = Path(__file__).parents[3]
TOKEN = "first.second.third-part"
SAVED = f"# caffè\nDISCORD_TOKEN={TOKEN}\nPACE=0.5\n"


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in re.findall(r"(?m)^#?([A-Z_]+)=", (ROOT / ".env.example").read_text()):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


def test_nothing_set_gives_the_defaults():
    assert dataclasses.asdict(load({})) == {
        "token": None,
        "database_url": "sqlite:///data/uno.db",
        "dev_guild_id": None,
        "shard_count": None,
        "shard_ids": None,
        "log_level": "INFO",
        "pace": 1,
        "api_url": None,
        "gateway_url": None,
        "backup_dir": Path("data/backups").absolute(),
        "backup_keep": 14,
        "metrics_port": None,
        "metrics_host": "127.0.0.1",
    }


@pytest.mark.parametrize(
    ("name", "text", "field", "value"),
    [
        ("DISCORD_TOKEN", f' "Bot {TOKEN}"\n', "token", TOKEN),
        ("DISCORD_TOKEN", "  ", "token", None),
        (
            "DATABASE_URL",
            "postgres://a:b@c/d?sslmode=require",
            "database_url",
            "postgres://a:b@c/d?sslmode=require",
        ),
        ("DEV_GUILD_ID", "838860800002097152", "dev_guild_id", 838860800002097152),
        ("SHARD_IDS", "3, 1", "shard_ids", (1, 3)),
        ("LOG_LEVEL", "debug", "log_level", "DEBUG"),
        ("PACE", "0", "pace", 0),
        ("BACKUP_DIR", '"~/my backups/"', "backup_dir", Path.home() / "my backups"),
        ("BACKUP_DIR", "Off", "backup_dir", None),
        ("DATABASE_URL", "sqlite:////srv/uno/cards.db", "backup_dir", Path("/srv/uno/backups")),
        ("DATABASE_URL", "postgres://db/uno", "backup_dir", None),
        ("BACKUP_KEEP", " 3 ", "backup_keep", 3),
        ("METRICS_PORT", "'9100'", "metrics_port", 9100),
        ("METRICS_HOST", "[::1]", "metrics_host", "::1"),
        ("DISCORD_API_URL", "http://127.0.0.1:8/api/v10/", "api_url", "http://127.0.0.1:8/api/v10"),
    ],
)
def test_a_setting_is_read_as_people_type_it(name, text, field, value):
    assert getattr(load({"SHARD_COUNT": "4", name: text}), field) == value


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("DISCORD_TOKEN", "two words"),
        ("DISCORD_TOKEN", "cut…short"),
        *[
            ("DATABASE_URL", url)
            for url in ("data/uno.db", "mysql://a:b@c/d", "sqlite://", "sqlite:///C:\new")
        ],
        *[("DEV_GUILD_ID", text) for text in ("my server", "-1", "8.3886E+17", "9" * 20)],
        *[("SHARD_COUNT", text) for text in ("0", "two", "²", "99999")],
        *[("SHARD_IDS", text) for text in ("4", "1,1", "0-3", ",")],
        ("LOG_LEVEL", "lo\nud"),
        *[
            ("BACKUP_DIR", text)
            for text in ("s3://bucket/uno", "C:\backups", "$HOME/b", "no", "~no-such-user/b")
        ],
        *[("BACKUP_KEEP", text) for text in ("0", "-1", "14 days", "1.5")],
        *[("METRICS_PORT", text) for text in ("0", "65536", ":9100", "true")],
        *[("METRICS_HOST", text) for text in ("0.0.0.0:9100", "http://127.0.0.1")],
        *[("PACE", text) for text in ("-1", "nan", "inf", "0,5", "11")],
        *[("DISCORD_API_URL", url) for url in ("localhost", "http://", "http://a:port", "http://[")],
        ("DISCORD_GATEWAY_URL", "http://127.0.0.1"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(name, text):
    with pytest.raises(ConfigError, match=rf"\A{name} [^\n]+: [^\n]+\Z"):
        load({"SHARD_COUNT": "4", name: text})


@pytest.mark.parametrize("passed_on", ["{} # the usual", "{}\t#a # b", '"{}" # "mine"', "'{}'#me@home"])
def test_a_comment_that_another_program_passed_on_is_no_part_of_any_value(passed_on):
    values = {
        "DISCORD_TOKEN": TOKEN,
        "DATABASE_URL": "sqlite:///data/uno#1.db",
        "BACKUP_DIR": "/srv/my backups",
        "BACKUP_KEEP": "3",
        "METRICS_PORT": "9100",
        "METRICS_HOST": "::1",
        "DEV_GUILD_ID": "12",
        "SHARD_COUNT": "4",
        "SHARD_IDS": "1, 3",
        "LOG_LEVEL": "DEBUG",
        "PACE": "2",
        "DISCORD_API_URL": "http://127.0.0.1:8/api/v10",
        "DISCORD_GATEWAY_URL": "ws://127.0.0.1:8",
    }
    assert values.keys() == set(NAMES)
    settings = load({name: passed_on.format(value) for name, value in values.items()})
    assert settings == load(values) and settings.database_url == values["DATABASE_URL"]
    assert load({name: passed_on.format("") for name in NAMES}) == load({})


def test_a_hash_in_a_password_or_in_quotes_is_no_comment(env_file):
    url = "postgres://uno:a #b@db/uno"
    assert load({"DATABASE_URL": url}).database_url == url
    assert load({"DATABASE_URL": f"{url} # ask me@home"}).database_url == url
    env_file.write_text('BACKUP_DIR="/srv/disk #2" # the new one')
    assert read_settings().backup_dir == Path("/srv/disk #2")


def test_compose_passes_values_on_as_they_are_written():
    assert re.search(r"- path: \.env\s+format: raw", (ROOT / "compose.yaml").read_text())


def test_shard_ids_need_a_count():
    with pytest.raises(ConfigError, match="without SHARD_COUNT"):
        load({"SHARD_IDS": "0"})


def test_secrets_are_in_neither_the_repr_nor_an_error():
    settings = load({"DISCORD_TOKEN": TOKEN, "DATABASE_URL": "postgres://uno:hunter2@db/uno"})
    assert TOKEN not in repr(settings) and "hunter2" not in repr(settings)
    with pytest.raises(ConfigError) as refusal:
        load({"DEV_GUILD_ID": TOKEN * 3})
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize(
    "data",
    [
        *[SAVED.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252")],
        SAVED.replace("\n", "\r\n").encode("utf-16"),
        SAVED.replace("\n", "\r").encode(),
        SAVED.encode() + b"\x1a",
        f"export DISCORD_TOKEN = \"Bot {TOKEN}\"  # mine\n\n  pace='0.5'".encode(),
        f"DISCORD_TOKEN=“{TOKEN}”\nPACE=0.5\nDISCORD_TOKEN=\n".encode(),
        # PowerShell's `echo ... >> .env` adds UTF-16 to whatever was there.
        (ROOT / ".env.example").read_bytes() + f"PACE=0.5\r\nDISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"),
    ],
)
def test_an_env_file_is_read_however_it_was_saved(env_file, data):
    env_file.write_bytes(data)
    settings = read_settings()
    assert (settings.token, settings.pace) == (TOKEN, 0.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("password", ["pässwort", "contraseña", "£100", "€uro", "ä€ñ"])
def test_a_password_keeps_its_accents(env_file, encoding, password):
    url = f"postgres://uno:{password}@db/uno"
    env_file.write_text(f"DATABASE_URL={url}\n", encoding)
    assert read_env_file(env_file) == {"DATABASE_URL": url}


@pytest.mark.parametrize("start", [b"PACE=0.5\r\n", b"PACE=10\n"])
def test_a_short_file_in_two_encodings_is_refused_and_not_misread(env_file, start):
    env_file.write_bytes(start + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"))
    with pytest.raises(ConfigError, match="mixes encodings"):
        read_settings()


def test_the_environment_wins_over_the_file(env_file, monkeypatch):
    env_file.write_text(SAVED)
    monkeypatch.setenv("PACE", "2")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert (read_settings().token, read_settings().pace) == (None, 2)
    assert "empty in the environment" in missing_token()


def test_a_dollar_in_a_password_is_no_variable(env_file):
    env_file.write_text("DATABASE_URL=postgres://uno:a${HOME}#b@db/uno")
    assert read_settings().database_url == "postgres://uno:a${HOME}#b@db/uno"


@pytest.mark.parametrize(
    "line",
    [
        TOKEN,
        f"DISCORD_TOKEN: {TOKEN}",
        f'DISCORD_TOKEN="{TOKEN}',
        f'"DISCORD_TOKEN={TOKEN}"',
        f'$env:DISCORD_TOKEN="{TOKEN}"',
    ],
)
def test_a_line_that_is_no_setting_is_named_but_not_shown(env_file, line):
    env_file.write_text(f"PACE=1\n\n{line}\n")
    with pytest.raises(ConfigError, match=r"^line 3 of \.env") as refusal:
        read_settings()
    assert TOKEN not in str(refusal.value)


def test_a_parent_folders_env_file_is_not_read(env_file, monkeypatch):
    env_file.write_text(SAVED)
    (env_file.parent / "below" / ".env").mkdir(parents=True)
    monkeypatch.chdir("below")
    assert read_settings().token is None


def test_notepads_added_suffix_is_pointed_out(env_file):
    Path(".env.txt").write_text(SAVED)
    assert "rename it to .env" in missing_token()


def test_the_example_and_the_manual_name_every_setting():
    assert set(re.findall(r"(?m)^#?([A-Z_]+)=", (ROOT / ".env.example").read_text())) == set(NAMES)
    assert len(NAMES) == len(dataclasses.fields(load({})))
    assert [name for name in NAMES if f"`{name}`" not in (ROOT / "docs/hosting.md").read_text()] == []


def test_the_example_holds_the_defaults(env_file):
    env_file.write_text(re.sub(r"(?m)^#(?=[A-Z_]+=)", "", (ROOT / ".env.example").read_text()))
    assert read_env_file(env_file).keys() == {
        "DATABASE_URL",
        "BACKUP_KEEP",
        "METRICS_HOST",
        "LOG_LEVEL",
        "PACE",
    }
    assert read_settings() == load({})
