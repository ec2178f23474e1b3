"""A consistent copy of a database that may be in use. Every copy passes through a new SQLite file."""

import asyncio
import os
import re
import sqlite3
import tempfile
from contextlib import aclosing, closing
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnClause, column, table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.address import Server, file_at, locate
from bot.storage.db.opening import (
    STARTING_PATIENCE,
    database_at,
    known_revision,
    lock_schema,
    open_database,
    revision_of,
    table_names,
    upgrade,
)
from bot.storage.db.schema import metadata
from bot.storage.db.sqlite import code_of, reading_uri
from bot.storage.errors import StorageError, Unavailable, one_line

_ROWS_AT_ONCE = 2000


async def backup(source_url: str, destination: str | Path) -> Path | Server:
    """Copy to a new SQLite file, named by path or URL, or into an empty PostgreSQL database.

    Raises StorageError, and then has left nothing at the destination.
    """
    source = locate(source_url)
    # A mistyped URL must not become a file's name.
    is_url = re.search(r"(?i)://|^(postgres|postgresql|sqlite)(\+\w+)?:", str(destination))
    target = locate(str(destination)) if is_url else file_at(str(destination))
    try:
        await _check_source(source)
        if isinstance(target, Path):
            await _to_file(source, target)
        else:
            with tempfile.TemporaryDirectory() as folder:
                await _to_file(source, Path(folder, "copy.db"))
                await _to_server(Path(folder, "copy.db"), target)
    except (OSError, sqlite3.Error) as error:
        cause = one_line(error)
        if code_of(error) == sqlite3.SQLITE_CORRUPT:
            raise StorageError(f"Cannot copy {source}: {cause}. Restore an earlier backup.") from None
        raise StorageError(
            f"Cannot copy to {target}: {cause}. Check the folder, its permissions and the free space."
        ) from None
    return target


async def _check_source(source: Path | Server) -> None:
    async with aclosing(database_at(source)) as database:
        if await known_revision(database, source) is None:
            raise StorageError(f"There is no database of uno-bot's at {source} to copy. Check DATABASE_URL.")


async def _to_file(source: Path | Server, target: Path) -> None:
    # A log left by an earlier database of that name would be played into the copy.
    for taken in (target, Path(f"{target}-wal")):
        if os.path.lexists(taken):
            raise StorageError(f"{taken} already exists, and a backup never overwrites. Choose a new name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        draft = Path(folder, "copy.db")
        draft.touch(0o600)
        if isinstance(source, Path):
            await asyncio.to_thread(_from_file, source, draft)
        else:
            await _from_server(source, draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        target.touch(exist_ok=False)
        draft.replace(target)


def _from_file(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(reading_uri(source), uri=True, timeout=STARTING_PATIENCE)) as connection:
        connection.execute("VACUUM INTO ?", (str(draft),))


async def _from_server(source: Server, draft: Path) -> None:
    async def copy(db: AsyncConnection) -> None:
        # At the source's own revision: a backup is often made just before a migration.
        revision = await revision_of(db, source.name) or ""
        async with aclosing(database_at(draft)) as empty:
            await empty.write(partial(upgrade, name=empty.name, to=revision), None)
            names = await empty.write(table_names) - {"alembic_version"}
        with closing(sqlite3.connect(draft)) as file, file:
            file.execute("PRAGMA journal_mode=DELETE")  # so that it opens in a read-only folder
            for name in names:
                columns: list[ColumnClause[Any]] = [
                    column(c) for (c,) in file.execute("SELECT name FROM pragma_table_info(?)", [name])
                ]
                add = f'INSERT INTO "{name}" VALUES ({", ".join("?" * len(columns))})'
                async with db.stream(table(name, *columns).select()) as found:
                    async for rows in found.partitions(_ROWS_AT_ONCE):
                        file.executemany(add, map(tuple, rows))

    async with aclosing(database_at(source)) as database:
        await database.read(copy, None)


async def _to_server(copy: Path, target: Server) -> None:
    async def fill(db: AsyncConnection) -> None:
        await lock_schema(db)
        if await table_names(db):
            raise StorageError(
                f"The database {target} already has tables, and a backup never overwrites. Name an empty one."
            )
        await upgrade(db, target.name)
        with closing(sqlite3.connect(copy)) as file:
            file.row_factory = sqlite3.Row
            for name, filled in metadata.tables.items():
                found = file.execute(f'SELECT * FROM "{name}"')
                while rows := found.fetchmany(_ROWS_AT_ONCE):
                    await db.execute(filled.insert(), list(map(dict, rows)))
                await db.execute(text(f'ANALYZE "{name}"'))

    await (await open_database(copy)).aclose()  # migrates the copy
    try:
        async with aclosing(database_at(target)) as database:
            await database.write(fill, None)
    except Unavailable as error:
        raise Unavailable(str(error).replace("DATABASE_URL", "the destination's URL")) from None
