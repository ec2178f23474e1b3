"""A consistent, checked copy of a database that may be in use. Every copy passes through a new SQLite file.

A copy keeps the schema of its source, so that the version which wrote the source can read it.
"""

import asyncio
import os
import re
import sqlite3
import tempfile
from contextlib import aclosing, closing
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnClause, MetaData, column, table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.hosting.drafts import drafting, publish
from bot.hosting.seal import is_broken, seal
from bot.storage.db.address import Server, file_at, locate
from bot.storage.db.opening import (
    STARTING_PATIENCE,
    database_at,
    known_revision,
    lock_schema,
    revision_of,
    table_names,
    upgrade,
)
from bot.storage.db.sqlite import code_of, reading_uri
from bot.storage.errors import StorageError, Unavailable, one_line

_ROWS_AT_ONCE = 2000


class Damaged(Exception):
    """A file is not whole."""


async def backup(source_url: str, destination: str | Path) -> Path | Server:
    """Copy to a new SQLite file, named by path or URL, or into an empty PostgreSQL database.

    Raises StorageError, and then has left nothing at the destination.
    """
    source = locate(source_url)
    # A mistyped URL must not become a file's name.
    is_url = re.search(r"(?i)://|^(postgres|postgresql|sqlite)(\+\w+)?:", str(destination))
    target = locate(str(destination)) if is_url else file_at(str(destination))
    try:
        if await revision_at(source) is None:
            raise StorageError(f"There is no database of uno-bot's at {source} to copy. Check DATABASE_URL.")
        if isinstance(target, Path):
            await _to_file(source, target)
        else:
            with drafting(Path(tempfile.gettempdir())) as folder:
                await _to_file(source, folder / "copy.db")
                await _to_server(folder / "copy.db", target)
    except (OSError, sqlite3.Error, Damaged) as error:
        cause = one_line(error)
        if isinstance(error, Damaged) or code_of(error) == sqlite3.SQLITE_CORRUPT:
            raise StorageError(f"Cannot copy {source}: {cause}. Restore an earlier backup.") from None
        raise StorageError(
            f"Cannot copy to {target}: {cause}. Check the folder, its permissions and the free space."
        ) from None
    return target


async def revision_at(place: Path | Server) -> str | None:
    async with aclosing(database_at(place)) as database:
        return await known_revision(database, place)


def check_whole(file: Path) -> None:
    """Reads every page, and compares every index with its table."""
    if is_broken(file):
        raise Damaged("its checksum is wrong")
    with closing(sqlite3.connect(file)) as connection:
        ((verdict,),) = connection.execute("PRAGMA integrity_check(1)")
        ((page,),) = connection.execute("PRAGMA page_size")
    if file.stat().st_size % page:  # SQLite reads the missing end of a page as zeros
        raise Damaged("it is cut short")
    if verdict != "ok":
        raise Damaged(f"SQLite's check fails ({verdict.splitlines()[-1]})")


def tables_in(file: Path) -> list[str]:
    with closing(sqlite3.connect(file)) as connection:
        found = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return [name for (name,) in found if not name.startswith("sqlite_")]


async def fill(db: AsyncConnection, name: str, copy: Path) -> None:
    """Make the copy's tables in a PostgreSQL database that has none of them, and put its rows in them."""
    others, made = await table_names(db), MetaData()
    with closing(sqlite3.connect(copy)) as file:
        ((revision,),) = file.execute("SELECT version_num FROM alembic_version")
        await upgrade(db, name, to=revision)
        await db.run_sync(made.reflect, only=list(await table_names(db) - others))
        file.row_factory = sqlite3.Row
        for filled in made.sorted_tables:
            await db.execute(filled.delete())  # a migration may have put rows there
            found = file.execute(f'SELECT * FROM "{filled.name}"')
            while rows := found.fetchmany(_ROWS_AT_ONCE):
                await db.execute(filled.insert(), list(map(dict, rows)))
            await db.execute(text(f'ANALYZE "{filled.name}"'))


async def _to_file(source: Path | Server, target: Path) -> None:
    _check_free(target)
    with drafting(target.parent) as folder:
        draft = folder / "copy.db"
        draft.touch(0o600)
        if isinstance(source, Path):
            await asyncio.to_thread(_from_file, source, draft)
        else:
            await _from_server(source, draft)
        await asyncio.to_thread(check_whole, draft)
        seal(draft)
        _check_free(target)
        publish(draft, target)


def _check_free(target: Path) -> None:
    # A log left by an earlier database of that name would be played into the copy.
    for taken in (target, Path(f"{target}-wal")):
        if os.path.lexists(taken):
            raise StorageError(f"{taken} already exists, and a backup never overwrites. Choose a new name.")


def _from_file(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(reading_uri(source), uri=True, timeout=STARTING_PATIENCE)) as connection:
        connection.execute("VACUUM INTO ?", (str(draft),))


async def _from_server(source: Server, draft: Path) -> None:
    async def copy(db: AsyncConnection) -> None:
        revision = await revision_of(db, source.name) or ""
        async with aclosing(database_at(draft)) as empty:
            await empty.write(partial(upgrade, name=empty.name, to=revision), None)
        names = tables_in(draft)
        with closing(sqlite3.connect(draft)) as file, file:
            file.execute("PRAGMA journal_mode=DELETE")  # so that it opens in a read-only folder
            for name in names:
                file.execute(f'DELETE FROM "{name}"')  # a migration may have put rows there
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
    async def fill_if_empty(db: AsyncConnection) -> None:
        await lock_schema(db)
        if await table_names(db):
            raise StorageError(
                f"The database {target} already has tables, and a backup never overwrites. Name an empty one."
            )
        await fill(db, target.name, copy)

    try:
        async with aclosing(database_at(target)) as database:
            await database.write(fill_if_empty, None)
    except Unavailable as error:
        raise Unavailable(str(error).replace("DATABASE_URL", "the destination's URL")) from None
