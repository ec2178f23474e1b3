"""Writing and removing a saved match, together with the index of who is in it."""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import BigInteger, bindparam, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.rows import Values, join_ids
from bot.storage.db.schema import LIVE, seated, snapshots
from bot.storage.db.sqlite import SQLite
from bot.storage.errors import Conflict
from bot.storage.records import Snapshot
from bot.storage.saved.rows import columns_of, save_row

_STEADY = ("match", "guild", "channel", "state", "people")
# All that an ordinary move runs, so it is built only once.
_MOVE = snapshots.update().filter_by(**{name: bindparam(f"old_{name}") for name in (*_STEADY, "version")})
_MOVES_AT_ONCE = """
    WITH moved(id, guild, channel, state, people, version, at, data) AS (VALUES {})
    UPDATE snapshots AS s SET version = m.version, at = m.at, data = m.data FROM moved AS m
    WHERE s."match" = m.id AND s.guild = m.guild AND s.channel = m.channel AND s.state = m.state
        AND s.people = m.people AND s.version = m.version - 1
    RETURNING "match"
"""


async def save_moves_at_once(database: SQLite, moved: Sequence[Snapshot], patience: float) -> set[int]:
    """The matches whose change was an ordinary move, and is now durable. The others are left for `save`."""
    if len({s.match for s in moved}) < len(moved):
        return set()
    rows = [
        (s.match, s.guild, s.channel, s.state, join_ids(s.people), s.version, s.at, s.data) for s in moved
    ]
    sql = _MOVES_AT_ONCE.format(", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * len(rows)))
    return {match for (match,) in await database.write_at_once(sql, [*chain(*rows)], patience)}


async def save_moves(db: AsyncConnection, moved: Sequence[Snapshot]) -> bool:
    """All in one statement, if each is an ordinary move. If not, the transaction must be rolled back."""
    return (await db.execute(_MOVE, [_move(snapshot) for snapshot in moved])).rowcount == len(moved)


async def save(db: AsyncConnection, snapshot: Snapshot) -> Conflict | None:
    """A conflict is returned and not raised: it has changed nothing, so the transaction can go on."""
    # Tried even for a new match: on SQLite it takes the write lock, before the channel is looked at.
    if await save_moves(db, [snapshot]):
        return None

    if snapshot.state == "live":
        if db.dialect.name == "postgresql":
            await db.execute(select(func.pg_advisory_xact_lock(literal(snapshot.channel, BigInteger))))
        live = await db.scalar(select(snapshots.c.match).filter_by(channel=snapshot.channel).where(LIVE))
        if live not in (None, snapshot.match):
            return Conflict(f"Another match is live in channel {snapshot.channel}.")
    if conflict := await save_row(db, snapshots, snapshot):
        return conflict
    await db.execute(seated.delete().filter_by(match=snapshot.match))
    if people := [{"match": snapshot.match, "person": person} for person in set(snapshot.people)]:
        await db.execute(seated.insert(), people)
    return None


async def delete(db: AsyncConnection, match: int) -> None:
    await db.execute(snapshots.delete().filter_by(match=match))
    await db.execute(seated.delete().filter_by(match=match))


def _move(snapshot: Snapshot) -> Values:
    row = {f"old_{name}" if name in _STEADY else name: value for name, value in columns_of(snapshot).items()}
    return row | {"old_version": snapshot.version - 1}
