"""`uno-bot status`: whether the bot is up and connected, as another process sees it. It changes nothing."""

import argparse
import asyncio
import time
from collections.abc import Iterator

import msgspec

from bot.config import ConfigError, Settings
from bot.hosting import lease, logs
from bot.hosting.archive import DAY, Archive
from bot.hosting.claims import LeaseHolder
from bot.hosting.cli.environment import read_settings
from bot.hosting.inspection import inspect
from bot.storage import StorageError

STUCK_AFTER = 15  # seconds
_PATIENCE = 25
_OVERDUE_AFTER = DAY + 2 * 3600


class Status(msgspec.Struct):
    """How the bot is doing. These are the keys of --json. What is not known is None."""

    healthy: bool = False
    problem: str | None = None
    up: bool = False
    connected: bool = False
    version: str | None = None
    uptime_seconds: int | None = None
    servers: int | None = None
    live_tables: int | None = None
    database: str | None = None
    backup_age_seconds: int | None = None
    backup_overdue: bool = False


def run(args: argparse.Namespace) -> int:
    logs.set_up("ERROR")
    try:
        settings = read_settings(only=("DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "BACKUP_DIR"))
    except ConfigError as error:
        # Not the usual 2, which Docker reserves.
        status, lines = Status(problem=logs.scrub(str(error))), []
    else:
        status = asyncio.run(look_at(settings))
        lines = [f"{name:<13}{value}" for name, value in _details(status, settings) if value is not None]
    verdict = "healthy: up and connected" if status.healthy else f"not healthy: {status.problem}"
    print(msgspec.json.encode(status).decode() if args.json else "\n".join([verdict, *lines]))
    return 0 if status.healthy else 1


async def look_at(settings: Settings) -> Status:
    status = Status()
    if archive := Archive.of(settings):
        age = archive.age(time.time())
        status.backup_age_seconds = None if age is None else int(age)
        status.backup_overdue = age is not None and age > _OVERDUE_AFTER
    try:
        async with asyncio.timeout(_PATIENCE):
            _judge_processes(status, await lease.holders(settings.database_url), settings.shard_ids)
            found = await inspect(settings.database_url, every_page=False)
    except (StorageError, TimeoutError) as error:
        status.problem = logs.scrub(str(error)) or "the database does not answer"
        return status
    status.database = found.name
    if found.revision is not None:
        status.live_tables = found.live
    elif not status.up or not status.problem:
        status.problem = (
            "there is no database yet: start the bot, or check the working folder and DATABASE_URL"
        )
    status.healthy = status.problem is None
    return status


def span(seconds: int) -> str:
    for unit, length in (("d", DAY), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length} {unit}"
    return f"{seconds} s"


def _judge_processes(status: Status, holders: list[LeaseHolder], shards: tuple[int, ...] | None) -> None:
    """With no `shards`, all the processes on the database are judged together."""
    ours = [
        each
        for each in holders
        if not shards or not each.claim.shard_count or each.claim.shards & set(shards)
    ]
    if not ours:
        status.problem = "the bot is not running"
        return
    status.up = True
    beats = [holder.heartbeat for holder in ours if holder.heartbeat]
    if len(beats) < len(ours):
        status.problem = (
            "the database is held by a restore, or by a version too old to report: restart the bot"
        )
        return
    status.version = ", ".join(sorted({beat.version for beat in beats}))
    status.uptime_seconds = max(0, int(time.time()) - max(beat.started for beat in beats))
    status.servers = sum(beat.servers for beat in beats)
    count, silence = ours[0].claim.shard_count, max(holder.silent_for for holder in ours)
    unplayed = (
        set(shards or range(count)).difference(*(holder.claim.shards for holder in ours)) if count else ()
    )
    if silence > STUCK_AFTER:
        status.problem = f"the bot is stuck: it has shown no sign of life for {span(int(silence))}"
    elif unplayed:
        status.problem = f"no process plays {len(unplayed)} of the shards, such as shard {min(unplayed)}"
    elif not all(beat.connected for beat in beats):
        status.problem = "the bot is up, but not connected to Discord"
    status.connected = status.problem is None


def _details(status: Status, settings: Settings) -> Iterator[tuple[str, object]]:
    yield "version", status.version
    yield "uptime", None if status.uptime_seconds is None else span(status.uptime_seconds)
    yield "servers", status.servers
    yield "live tables", status.live_tables
    yield "database", status.database
    if status.backup_age_seconds is not None:
        yield "last backup", f"{span(status.backup_age_seconds)} ago" + ", OVERDUE" * status.backup_overdue
    else:
        yield (
            "last backup",
            f"none in {settings.backup_dir}" if settings.backup_dir else "backups are off",
        )
