"""The settings, read from a mapping such as the environment."""

import ipaddress
import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

DEFAULT_DATABASE_URL = "sqlite:///data/uno.db"
PORTAL = "https://discord.com/developers/applications"
TOKEN_CURE = (
    f"open your application at {PORTAL}, choose Bot, then Reset Token, "
    "and give the token to `uno-bot setup`, or put it in .env as DISCORD_TOKEN=..."
)
NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "BACKUP_DIR",
    "BACKUP_KEEP",
    "METRICS_PORT",
    "METRICS_HOST",
    "DEV_GUILD_ID",
    "SHARD_COUNT",
    "SHARD_IDS",
    "LOG_LEVEL",
    "PACE",
    "DISCORD_API_URL",
    "DISCORD_GATEWAY_URL",
)
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MAX_SHARDS = 4096
MAX_PACE = 10
MAX_BACKUPS = 10_000
BACKUP_FOLDER = "backups"

# Hosts' dashboards, systemd and `docker --env-file` keep quotes or a comment, and editors make quotes curly.
_QUOTED = re.compile(r"""["'“‘](.*?)["'”’](?:\s*#.*)?""", re.DOTALL)
# No comment starts within a URL's password.
_COMMENTED = re.compile(r"((?:[\w+]+://[^/@]*:[^/@]*@)?+.*?)(?:(?:^|\s)#.*)?", re.DOTALL)


class ConfigError(Exception):
    """A setting is wrong. The message is one line that names the cause and the cure."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The checked settings. docs/hosting.md says what each means."""

    token: str | None = field(repr=False)
    # Any of the three URLs may hold a password.
    database_url: str = field(repr=False)
    dev_guild_id: int | None
    shard_count: int | None
    shard_ids: tuple[int, ...] | None
    log_level: str
    pace: float
    api_url: str | None = field(repr=False)
    gateway_url: str | None = field(repr=False)
    backup_dir: Path | None
    backup_keep: int
    metrics_port: int | None
    metrics_host: str

    @property
    def database_file(self) -> Path | None:
        return sqlite_file(self.database_url)


def load(environ: Mapping[str, str]) -> Settings:
    """Read and check the settings. An empty value counts as none, and the token may be missing."""

    def value(name: str) -> str:
        return _bare(environ.get(name) or "")

    database_url = _database_url(value("DATABASE_URL"))
    shard_count = _count("SHARD_COUNT", value("SHARD_COUNT"), MAX_SHARDS)
    return Settings(
        token=_token(value("DISCORD_TOKEN")),
        database_url=database_url,
        dev_guild_id=_guild_id(value("DEV_GUILD_ID")),
        shard_count=shard_count,
        shard_ids=_shard_ids(value("SHARD_IDS"), shard_count),
        log_level=_log_level(value("LOG_LEVEL")),
        pace=_pace(value("PACE")),
        api_url=_address("DISCORD_API_URL", value("DISCORD_API_URL"), "http", "/api/v10"),
        gateway_url=_address("DISCORD_GATEWAY_URL", value("DISCORD_GATEWAY_URL"), "ws", ""),
        backup_dir=_backup_dir(value("BACKUP_DIR"), sqlite_file(database_url)),
        backup_keep=_count("BACKUP_KEEP", value("BACKUP_KEEP"), MAX_BACKUPS) or 14,
        metrics_port=_count("METRICS_PORT", value("METRICS_PORT"), 65535),
        metrics_host=_metrics_host(value("METRICS_HOST")),
    )


def sqlite_file(url: str) -> Path | None:
    """Relative if the URL's path is. None for PostgreSQL."""
    return Path(os.path.expanduser(url.partition(":///")[2])) if url.startswith("sqlite") else None


def _bare(text: str) -> str:
    text = text.strip().strip("\u200b\ufeff").strip()
    found = _QUOTED.fullmatch(text) or _COMMENTED.fullmatch(text)
    assert found
    return found[1].strip()


def _wrong(name: str, text: str, cure: str) -> ConfigError:
    # A long value may be a secret pasted on the wrong line.
    shown = repr(text) if len(text) <= 24 else f"a text of {len(text)} characters"
    return ConfigError(f"{name} is {shown}: {cure}")


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,20}", text) else None


def _token(text: str) -> str | None:
    token = re.sub(r"(?i)^bot\s+", "", text)
    if not re.fullmatch(r"[!-~]*", token):
        raise ConfigError(f"DISCORD_TOKEN holds a space or a character that no token has: {TOKEN_CURE}")
    return token or None


def _database_url(text: str) -> str:
    if text and not re.match(r"sqlite(\+aiosqlite)?:///.|postgres(ql)?(\+\w+)?://", text):
        raise ConfigError(
            "DATABASE_URL is not a SQLite or PostgreSQL URL: "
            "write it as sqlite:///data/uno.db or postgres://user:password@host/database"
        )
    if not text.isprintable():
        raise ConfigError(
            "DATABASE_URL holds a line break or a tab: write a Windows path with / in place of \\"
        )
    return text or DEFAULT_DATABASE_URL


def _guild_id(text: str) -> int | None:
    if not text:
        return None
    number = _whole(text)
    if not number or number >= 2**63:
        raise _wrong("DEV_GUILD_ID", text, "use the number from Copy Server ID in Discord, or leave it empty")
    return number


def _count(name: str, text: str, most: int) -> int | None:
    if not text:
        return None
    count = _whole(text)
    if not count or count > most:
        raise _wrong(name, text, f"use a whole number from 1 to {most}, or leave it empty")
    return count


def _shard_ids(text: str, count: int | None) -> tuple[int, ...] | None:
    if not text:
        return None
    if count is None:
        raise ConfigError("SHARD_IDS is set without SHARD_COUNT: set that to the total over all processes")
    listed = [_whole(word) for word in text.replace(",", " ").split()]
    ids = {shard for shard in listed if shard is not None and shard < count}
    if not ids or len(ids) != len(listed):
        raise _wrong("SHARD_IDS", text, f"list shards from 0 to {count - 1}, each once, with commas between")
    return tuple(sorted(ids))


def _log_level(text: str) -> str:
    level = text.upper() or "INFO"
    if level == "WARN":
        return "WARNING"
    if level not in LOG_LEVELS:
        raise _wrong("LOG_LEVEL", text, f"use one of {', '.join(LOG_LEVELS)}")
    return level


def _pace(text: str) -> float:
    try:
        pace = float(text or 1)
    except ValueError:
        pace = math.nan
    if not 0 <= pace <= MAX_PACE:
        raise _wrong("PACE", text, f"use a number from 0 to {MAX_PACE}, such as 0.5")
    return pace


def _address(name: str, text: str, scheme: str, path: str) -> str | None:
    if not text:
        return None
    try:
        parts = urlsplit(text)
        usable = parts.scheme in (scheme, f"{scheme}s") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"\s", text):
        raise ConfigError(f"{name} is not a URL like {scheme}s://host{path}: mend it, or leave it empty")
    return text.rstrip("/")


def _backup_dir(text: str, database: Path | None) -> Path | None:
    if not text:
        return database and database.absolute().parent / BACKUP_FOLDER
    if text.lower() == "off":
        return None
    if text.lower() in ("on", "yes", "no", "true", "false", "none", "0", "1"):
        raise _wrong("BACKUP_DIR", text, f"write off for no backups, or name a folder, such as ./{text}")
    if not text.isprintable():
        raise ConfigError(
            "BACKUP_DIR holds a line break or a tab: write a Windows path with / in place of \\"
        )
    if "://" in text:
        raise ConfigError(
            "BACKUP_DIR is a URL: name a folder on this machine, and copy it elsewhere from there"
        )
    if re.match(r"\$|%\w+%", text):
        raise _wrong(
            "BACKUP_DIR", text, "variables are not expanded, so write the path out, or start it with ~/"
        )
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise _wrong("BACKUP_DIR", text, "for your own home folder, start it with ~/") from None


def _metrics_host(text: str) -> str:
    if text.lower() in ("", "localhost"):
        return "127.0.0.1"
    try:
        return str(ipaddress.ip_address(text.strip("[]")))
    except ValueError:
        raise _wrong(
            "METRICS_HOST", text, "use an IP address with no port, such as 0.0.0.0 for all"
        ) from None
