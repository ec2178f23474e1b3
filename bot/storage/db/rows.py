"""Rows on their way in and out, alike on both kinds of database."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import Insert, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

Values = Mapping[str, Any]
Update = Callable[[Any], Values]
S = TypeVar("S", bound=Struct)


def from_row(kind: type[S], row: object, **rest: Any) -> S:
    """Each field that is not given is the column of its name."""
    return kind(**{name: getattr(row, name) for name in kind.__struct_fields__ if name not in rest}, **rest)


@cache
def upserting(kind: str, table: Table, update: Update | None = None, key: str = "") -> Insert:
    """An INSERT that, if the key is taken, sets what `update` makes of the offered row, or else does nothing.

    Kept, since building one costs more than running it; so `update` must be a module's function.
    """
    new = sqlite.insert(table) if kind == "sqlite" else postgresql.insert(table)
    if update is None:
        return new.on_conflict_do_nothing()
    return new.on_conflict_do_update(
        index_elements=key.split() or table.primary_key, set_=update(new.excluded)
    )


async def upsert(db: AsyncConnection, table: Table, rows: Sequence[Values], update: Update | None) -> None:
    if rows:
        await db.execute(upserting(db.dialect.name, table, update), rows)


def replaced(new: Any) -> Values:
    return {column.name: column for column in new if not column.primary_key}


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and both databases refuse half a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()


def join_ids(ids: Iterable[int]) -> str:
    return " ".join(map(str, ids))


def split_ids(ids: str) -> tuple[int, ...]:
    return tuple(map(int, ids.split()))
