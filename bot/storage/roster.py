"""Who played: their names, their slots in a match, and the counts kept for each of them."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import case, select

from bot.storage.database import Transaction
from bot.storage.query import Query, given, matching, storable, upsert
from bot.storage.records import Place, SeatResult, Snapshot
from bot.storage.schema import COUNTS, RIVALRY, entrants, figures, matches, members, rivals

_LOWEST_COMPUTER = -(1 << 31)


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


def _larger(a: Any, b: Any) -> Any:
    return case((a > b, a), else_=b)


def _added_figures(new: Any) -> dict[str, Any]:
    old = figures.c
    streak = case((new.hands == new.hands_won, old.streak + new.streak), else_=new.streak)
    return {name: old[name] + new[name] for name in COUNTS} | {
        "best_hand": _larger(old.best_hand, new.best_hand),
        "streak": streak,
        "best_streak": _larger(_larger(old.best_streak, new.best_streak), streak),
    }


ADD_FIGURES = upsert(figures, _added_figures)
ADD_RIVALRY = upsert(rivals, lambda new: {name: rivals.c[name] + new[name] for name in RIVALRY})
NO_FIGURES = dict.fromkeys((*COUNTS, "best_hand", "streak", "best_streak"), 0)
NO_RIVALRY = dict.fromkeys(RIVALRY, 0)
MEMBER = Query(members.select().where(matching(members, "ledger", "person")))

_OPEN_MATCH = upsert(matches)
_SLOTS = Query(select(entrants.c.person, entrants.c.slot).where(matching(entrants, "ledger", "match")))
_ENTER = Query(
    entrants.insert()
    .values(given(entrants, "ledger", "match", "slot", "person", "name", "computer"))
    .values(total=0, rank=0, team=0, champion=False, provisional=False)
)
_NAME = upsert(members, lambda new: {"name": new.name}, columns=["ledger", "person", "name", "rated"])


def is_alias(person: int) -> bool:
    return person < _LOWEST_COMPUTER


async def enrol(
    tx: Transaction, ledger: int, snapshot: Snapshot, players: Sequence[SeatResult | Place]
) -> dict[int, int]:
    """Make sure that the match and its players are on record, and give each id's slot."""
    key = {"ledger": ledger, "match": snapshot.match}
    taken = await tx.all(_SLOTS, **key)
    if not taken:
        unknown = {"mode": "", "target": 0, "finished": False, "with_computers": False, "setup": b""}
        await tx.run(
            _OPEN_MATCH,
            **key,
            **unknown,
            channel=snapshot.channel,
            started=snapshot.at,
            serial=None,
            ended=None,
        )
    slots: dict[int, int] = {row["person"]: row["slot"] for row in taken}
    entering: list[dict[str, Any]] = []
    people = []
    for player in players:
        row = key | {"person": player.id, "name": "" if is_alias(player.id) else storable(player.name)}
        if player.id not in slots:
            slots[player.id] = len(taken) + len(entering)
            entering.append(row | {"slot": slots[player.id], "computer": player.computer})
        if not player.computer:
            people.append(row | {"rated": 0})
    await tx.run_each(_ENTER, entering)
    await tx.run_each(_NAME, people)
    return slots
