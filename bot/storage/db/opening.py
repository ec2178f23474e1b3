"""Opening a database, and bringing it up to this version's schema in one transaction."""

import logging
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, false, func, inspect, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import __version__
from bot.storage.db.address import Server, check_writable, is_there
from bot.storage.db.database import Database
from bot.storage.db.files import make_database_private
from bot.storage.db.schema import metadata, servers
from bot.storage.db.sqlite import SQLite
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

_MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
HEAD = REVISIONS[-1]

STARTING_PATIENCE = 10.0
_MIGRATION_LOCK = 0x554E4F00


def database_at(place: Path | Server) -> Database:
    """Touches nothing: connections are made when they are first needed."""
    if isinstance(place, Path):
        return SQLite(place)
    try:
        from bot.storage.db.postgres import Postgres
    except ImportError:
        raise StorageError(
            "The PostgreSQL driver, asyncpg, is not installed. Install it: pip install 'uno-bot[postgres]'"
        ) from None
    return Postgres(place)


async def open_database(place: Path | Server) -> Database:
    if isinstance(place, Path):
        check_writable(place)
    database = database_at(place)
    try:
        revision = await known_revision(database, place)
        if isinstance(place, Path):  # only now that it is known to be the bot's own
            make_database_private(place)
        if revision != HEAD:
            await database.write(
                partial(upgrade, name=database.name), None if revision else STARTING_PATIENCE
            )
        # Changes nothing, but fails now if the database is read-only.
        await database.write(lambda db: db.execute(servers.delete().where(false())), STARTING_PATIENCE)
    except BaseException:
        await database.aclose()
        raise
    state = {None: "newly made", HEAD: "as it was left"}.get(revision, f"upgraded from schema {revision}")
    log.info("This is uno-bot %s, on the database %s (%s)", __version__, place, state)
    return database


async def known_revision(database: Database, place: Path | Server) -> str | None:
    """Found without writing a byte."""
    if isinstance(place, Path) and not is_there(place):
        return None
    return await database.read(partial(revision_of, name=database.name), STARTING_PATIENCE)


async def revision_of(db: AsyncConnection, name: str) -> str | None:
    """None if the bot has not set the database up yet. Refuses a newer version's, and another program's."""
    tables = await table_names(db)
    revision: str | None = None
    if "alembic_version" in tables:
        revision = await db.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in REVISIONS:
        raise StorageError(
            f"The database {name} is from a newer version of uno-bot (schema {revision!r}; this one knows "
            f"up to {HEAD!r}). Upgrade uno-bot, or restore a backup made by this version."
        )
    if revision is None and (taken := tables & metadata.tables.keys()):
        raise StorageError(
            f"The database {name} has another program's table {min(taken)!r}. "
            "Name a database of the bot's own in DATABASE_URL."
        )
    return revision


async def table_names(db: AsyncConnection) -> set[str]:
    # Named, or PostgreSQL would list the tables of every schema on the search path.
    return set(await db.run_sync(lambda sync: inspect(sync).get_table_names(db.dialect.default_schema_name)))


async def lock_schema(db: AsyncConnection) -> None:
    if db.dialect.name == "sqlite":
        await db.execute(text("BEGIN IMMEDIATE"))  # the driver begins none for CREATE or ALTER
    else:
        await db.execute(text("SET LOCAL lock_timeout = 0"))
        await db.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


async def upgrade(db: AsyncConnection, name: str, to: str = HEAD) -> None:
    await lock_schema(db)
    if await revision_of(db, name) != to:  # another process may have been first
        await db.run_sync(_run_alembic, to)


def _run_alembic(connection: Connection, to: str) -> None:
    """Alembic keeps its state in globals, so a process can migrate only one database at a time."""
    # Imported late: it takes a tenth of a second, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
