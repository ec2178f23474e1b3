"""Putting a backup in the place of the database, whose present data is set aside first."""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import aclosing, closing
from pathlib import Path

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.hosting import lease
from bot.hosting.archive import stamp
from bot.hosting.backup import Damaged, backup, check_whole, fill, revision_at, tables_in
from bot.hosting.drafts import drafting, publish
from bot.storage.db.address import Server, check_writable, file_at, locate
from bot.storage.db.files import COMPANIONS
from bot.storage.db.opening import REVISIONS, STARTING_PATIENCE, database_at, lock_schema, open_database
from bot.storage.db.schema import metadata
from bot.storage.db.sqlite import code_of
from bot.storage.errors import StorageError, Unavailable, one_line


async def restore(url: str, name: str, aside_in: Path, now: float) -> Path | None:
    """Gives the file with the data that was replaced, if there was any. PostgreSQL's goes to `aside_in`.

    Raises StorageError, and then the database is as it was.
    """
    place = locate(url)
    if "://" in name:
        raise StorageError("A backup is named by its file's path, not by a URL.")
    file = file_at(name)
    if isinstance(place, Path):
        check_writable(place)
        place = place.resolve()
        if os.path.realpath(file) == str(place):
            raise StorageError(f"{file} is the database itself. Name a backup of it.")

    def refuse() -> None:
        raise StorageError(f"The bot is running on {place}. Stop it, and then restore.")

    aside = f"uno-{stamp(now)}-before-restore.db"
    try:
        with drafting(Path(tempfile.gettempdir())) as folder:
            copy = await _checked_copy(file, folder)
            async with lease.hold(url, None, None, on_wait=refuse):
                if isinstance(place, Path):
                    return await _replace_file(url, place, copy, _unused(place.with_name(aside)))
                return await _replace_tables(url, place, copy, _unused(aside_in / aside))
    except (OSError, sqlite3.Error) as error:
        raise StorageError(
            f"Cannot restore to {place}: {one_line(error)}. Check the permissions and the free space."
        ) from None


async def _checked_copy(file: Path, folder: Path) -> Path:
    """The backup itself is only read as bytes, since SQLite may write to a file that it opens."""
    copy, trial = folder / "copy.db", folder / "trial.db"
    try:
        _copy_with_log(file, copy)
    except OSError as error:
        raise StorageError(f"Cannot read {file}: {one_line(error)}.") from None
    try:
        check_whole(copy)
        with closing(sqlite3.connect(copy)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")  # folds the log in
            ((revision,),) = connection.execute("SELECT max(version_num) FROM alembic_version")
    except (sqlite3.Error, UnicodeDecodeError, Damaged) as error:
        raise _damaged(file, one_line(error)) from None
    if revision not in REVISIONS:
        raise StorageError(f"{file} is from a newer uno-bot, or another program. Upgrade uno-bot first.")
    shutil.copyfile(copy, trial)
    try:
        async with aclosing(await open_database(trial)) as database:
            for table in metadata.sorted_tables:
                await database.rows(table.select().limit(1))
    except Exception:  # a migration that meets a damaged value can fail in any way
        raise _damaged(file, "the bot cannot read its tables") from None
    return copy


def _damaged(file: Path, cause: str) -> StorageError:
    return StorageError(f"{file} is damaged, or is no backup of uno-bot's: {cause}. Nothing was changed.")


async def _replace_file(url: str, database: Path, copy: Path, aside: Path) -> Path | None:
    there = database.exists()
    owned = database if there else database.parent
    with drafting(database.parent) as folder:
        draft, kept = folder / "restored.db", folder / aside.name
        _copy_with_log(copy, draft)
        if there:
            try:
                await backup(url, kept)
            except StorageError:  # too damaged, or too new, to be read
                _copy_with_log(database, kept)
        if sys.platform != "win32" and os.geteuid() == 0:  # under sudo, the bot's user must still own them
            for file in folder.iterdir():
                os.chown(file, owned.stat().st_uid, owned.stat().st_gid)
        # In this order, a kill between any two steps leaves no database without its log, or with another's.
        for file in sorted(folder.glob(f"{aside.name}*"), reverse=True):
            publish(file, aside.with_name(file.name))
        if there:
            _fold_log(database)
        for suffix in COMPANIONS:
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        publish(draft, database)
    return aside if there else None


def _fold_log(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database, timeout=STARTING_PATIENCE)) as connection:
            ((busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.DatabaseError as error:
        if code_of(error) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
    else:
        if busy:
            raise StorageError(f"Another program is using {database}. Close it, and then restore.")


async def _replace_tables(url: str, server: Server, copy: Path, aside: Path) -> Path | None:
    try:
        there = await revision_at(server) is not None
    except Unavailable:
        raise
    except StorageError:
        raise StorageError(
            f"The database {server} is a newer version's or another program's, so it cannot be set aside. "
            "Name an empty database in DATABASE_URL, and restore to that."
        ) from None
    if there:
        await backup(url, aside)

    async def replace(db: AsyncConnection) -> None:
        await lock_schema(db)
        for name in tables_in(aside) if there else ():
            await db.execute(text(f'DROP TABLE "{name}"'))
        await fill(db, server.name, copy)

    async with aclosing(database_at(server)) as database:
        await database.write(replace, None)
    return aside if there else None


def _copy_with_log(source: Path, target: Path) -> None:
    """After a crash, the latest moves are only in the log."""
    for suffix in ("", "-wal") if os.path.exists(f"{source}-wal") else ("",):
        written = Path(f"{target}{suffix}")
        written.touch(0o600)
        shutil.copyfile(f"{source}{suffix}", written)


def _unused(file: Path) -> Path:
    while os.path.lexists(file) or os.path.lexists(f"{file}-wal"):
        file = file.with_stem(f"{file.stem}-again")
    return file
