"""A look at a database that creates and changes nothing."""

from contextlib import aclosing
from pathlib import Path

from msgspec import Struct, structs
from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.hosting.file_locks import check_locks
from bot.storage.db.address import check_writable, is_there, locate
from bot.storage.db.database import Kind
from bot.storage.db.opening import HEAD, STARTING_PATIENCE, database_at, revision_of
from bot.storage.db.schema import ledgers, set_aside, snapshots
from bot.storage.errors import StorageError

_MAY_WRITE = text("""
    SELECT NOT pg_is_in_recovery() AND current_setting('default_transaction_read_only') = 'off'
        AND coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)
""")


class Inspection(Struct, frozen=True):
    """What `inspect` found."""

    kind: Kind
    name: str  # the path, or host, port and database: never a password
    revision: str | None = None  # None if the bot has not made its tables yet
    live: int = 0
    paused: int = 0
    set_aside: int = 0
    servers: int = 0  # with standings

    @property
    def up_to_date(self) -> bool:
        """If not, the next start creates or migrates it."""
        return self.revision == HEAD


async def inspect(url: str, *, every_page: bool = True) -> Inspection:
    """Raises StorageError for whatever would keep the bot from opening the database."""
    place = locate(url)
    database = database_at(place)
    blank = Inspection(database.kind, database.name)
    if isinstance(place, Path):
        check_writable(place)
        check_locks(place)
        if not is_there(place):
            return blank

    reads_all = every_page and blank.kind == "sqlite"

    async def look(db: AsyncConnection) -> Inspection:
        revision = await revision_of(db, blank.name)
        if blank.kind == "postgresql" and not await db.scalar(_MAY_WRITE):
            raise StorageError(
                f"Cannot write to the database {blank.name}. Name the primary server in DATABASE_URL, "
                "and let this user create tables there."
            )
        if revision is None:
            return blank
        if reads_all and await db.scalar(text("PRAGMA quick_check(1)")) != "ok":
            raise StorageError(f"The database {blank.name} is damaged. Restore a backup.")
        return structs.replace(
            blank,
            revision=revision,
            live=await db.scalar(select(func.count()).where(snapshots.c.state == "live")),
            paused=await db.scalar(select(func.count()).where(snapshots.c.state == "paused")),
            set_aside=await db.scalar(select(func.count()).select_from(set_aside)),
            servers=await db.scalar(select(func.count(ledgers.c.guild))),
        )

    async with aclosing(database):
        # Checking a large file takes as long as reading it.
        return await database.read(look, None if reads_all else STARTING_PATIENCE)
