"""Who played: their names, their slots in a match, and the counts kept for each of them."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Table, case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.rows import Values, storable, upsert
from bot.storage.db.schema import COUNTS, RIVALRY, entrants, figures, matches, members, rivals
from bot.storage.records import Place, SeatResult, Snapshot

_LOWEST_COMPUTER = -(1 << 31)
_NOT_OVER = {"mode": "", "target": 0, "finished": False, "with_computers": False, "setup": b""}
_NOT_PLACED = {"total": 0, "rank": 0, "team": 0, "champion": False, "provisional": False}


class StoredSeat(Struct, frozen=True, array_like=True):
    """An entry of `hands.seats`. It holds a slot, not an id, so forgetting a person rewrites no hand."""

    slot: int
    won: bool
    total: int
    credit: int
    practice: int
    race_points: int | None
    title: bool
    seat: int = 0
    left: bool = False
    capped: int | None = None  # what the guard let count in race and season, if that was not all the credit
    unchosen: tuple[int, ...] = ()
    all_time: int | None = None  # the same for all-time points


read_seats = msgspec.json.Decoder(list[StoredSeat]).decode


async def enrol(
    db: AsyncConnection, ledger: int, snapshot: Snapshot, players: Sequence[SeatResult | Place]
) -> dict[int, int]:
    """Make sure that the match and its players are on record, and give each id's slot."""
    key = {"ledger": ledger, "match": snapshot.match}
    taken = (await db.execute(select(entrants.c.person, entrants.c.slot).filter_by(**key))).all()
    if not taken:
        opened = key | _NOT_OVER | {"channel": snapshot.channel, "started": snapshot.at}
        await upsert(db, matches, [opened], None)
    slots: dict[int, int] = {row.person: row.slot for row in taken}
    entering: list[Values] = []
    people = {}
    for player in players:
        forgotten = player.id < _LOWEST_COMPUTER
        row = {"ledger": ledger, "person": player.id, "name": "" if forgotten else storable(player.name)}
        if player.id not in slots:
            slots[player.id] = len(taken) + len(entering)
            entering.append(key | row | _NOT_PLACED | {"slot": slots[player.id], "computer": player.computer})
        if not player.computer:
            people[player.id] = "" if forgotten else player.name
    if entering:
        await db.execute(entrants.insert(), entering)
    await add_members(db, ledger, people)
    return slots


async def add_members(db: AsyncConnection, ledger: int, names: Mapping[int, str]) -> None:
    rows = [
        {"ledger": ledger, "person": id_, "name": storable(name), "rated": 0} for id_, name in names.items()
    ]
    await upsert(db, members, rows, _renamed)


async def add_figures(db: AsyncConnection, rows: Sequence[Values]) -> None:
    await upsert(db, figures, _with_zeros(figures, rows), _added_figures)


async def add_rivalries(db: AsyncConnection, rows: Sequence[Values]) -> None:
    await upsert(db, rivals, _with_zeros(rivals, rows), _added_rivalry)


def _with_zeros(table: Table, rows: Sequence[Values]) -> list[Values]:
    return [{column.name: row.get(column.name, 0) for column in table.c} for row in rows]


def _renamed(new: Any) -> Values:
    return {"name": new.name}


def _added_rivalry(new: Any) -> Values:
    return {name: rivals.c[name] + new[name] for name in RIVALRY}


def _added_figures(new: Any) -> Values:
    old = figures.c
    streak = case((new.hands == new.hands_won, old.streak + new.streak), else_=new.streak)
    return {name: old[name] + new[name] for name in COUNTS} | {
        "best_hand": _larger(old.best_hand, new.best_hand),
        "streak": streak,
        "best_streak": _larger(_larger(old.best_streak, new.best_streak), streak),
    }


def _larger(a: Any, b: Any) -> Any:
    return case((a > b, a), else_=b)
