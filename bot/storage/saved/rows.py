"""The rows of a table of saved values: loading, saving on top of a version, and setting aside."""

from typing import Any, Generic, TypeVar

import sqlalchemy
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, LargeBinary, cast, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.database import Database
from bot.storage.db.rows import Values, from_row, join_ids, split_ids, storable, upserting
from bot.storage.db.schema import set_aside
from bot.storage.errors import Conflict

R = TypeVar("R", bound=Struct)


class SavedRows(Generic[R]):
    """One table of saved values. `R` is a Struct with a field for each of its columns.

    The table has one key, named for the kind of value, and the columns guild, version, people and data.
    """

    def __init__(self, database: Database, table: sqlalchemy.Table, row: type[R]) -> None:
        self._database, self._table, self._row = database, table, row
        (self._key,) = table.primary_key
        self.kind: str = self._key.name
        # The cast is for SQLite, where a damaged row can hold any type.
        self._whole = select(*(cast(c, LargeBinary) if c.name == "data" else c for c in table.c))

    async def load(self, key: int) -> R | None:
        if not 0 <= key < 1 << 63:  # ids come back from buttons
            return None
        return next(iter(await self.where(self._key == key)), None)

    async def where(self, condition: ColumnElement[bool], *order: ColumnElement[Any]) -> list[R]:
        rows = await self._database.rows(self._whole.where(condition).order_by(*order))
        return [from_row(self._row, row, people=split_ids(row.people)) for row in rows]

    async def of_person(self, person: int) -> list[int]:
        query = select(self._key).where((" " + self._table.c.people + " ").like(f"% {person} %"))
        return [row[0] for row in await self._database.rows(query)]

    async def save(self, db: AsyncConnection, row: R) -> None:
        """Write it in that transaction, or raise Conflict."""
        if conflict := await save_row(db, self._table, row):
            raise conflict

    async def delete(self, key: int) -> None:
        """What it added to the history stays."""
        await self._database.write(lambda db: self._delete(db, key))

    async def set_aside(self, key: int, reason: str, at: float) -> None:
        """Move an unreadable row out of the way, keeping its bytes."""
        c = self._table.c
        kept = {
            "match": self._key,
            "guild": c.guild,
            "channel": c.channel if "channel" in c else literal(0),
            "people": c.people,
            "data": c.data,
            "reason": literal(storable(f"{self.kind}: {reason}")),
            "at": literal(at),
        }

        async def move(db: AsyncConnection) -> None:
            row = select(*kept.values()).where(self._key == key)
            await db.execute(set_aside.insert().from_select(list(kept), row))
            await self._delete(db, key)

        await self._database.write(move)

    async def _delete(self, db: AsyncConnection, key: int) -> None:
        await db.execute(self._table.delete().where(self._key == key))


async def save_row(db: AsyncConnection, table: sqlalchemy.Table, row: Struct) -> Conflict | None:
    """Version 1 is inserted. Any other is written only on top of the version before it."""
    (key,), values = table.primary_key, columns_of(row)
    previous = values["version"] - 1
    rewrite = table.update().where(key == values[key.name], table.c.version == previous)
    if (await db.execute(rewrite if previous else upserting(db.dialect.name, table), values)).rowcount:
        return None
    why = f"is not stored at version {previous}" if previous else "clashes with one that is stored"
    return Conflict(f"{key.name.capitalize()} {values[key.name]} {why}.")


def columns_of(row: Struct) -> Values:
    values = asdict(row)
    return values | {"people": join_ids(values["people"])}
