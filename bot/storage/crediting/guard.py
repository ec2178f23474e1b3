"""The guard against farming: how much of a day's play against the same people counts."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import Ledger
from bot.storage.crediting.months import day_of
from bot.storage.crediting.roster import read_seats
from bot.storage.db.rows import Values, join_ids, replaced, upsert
from bot.storage.db.schema import entrants, hands, rated_groups, takings
from bot.storage.hashes import hashes_of
from bot.storage.records import SeatResult

THROWN_A_DAY = 250  # points from one opponent's thrown hands, on every board


class Limits(NamedTuple):
    """How much of a day's play against the same people counts."""

    points: int  # a day from one opponent, in the race and the season
    rated: int  # matches a day among the same people


class Counted(NamedTuple):
    """What the guard lets count of a winner's credit."""

    all_time: int
    race: int  # and in the season


def limits(strict: bool) -> Limits:
    return Limits(250, 3) if strict else Limits(1500, 10)


async def take_points(
    db: AsyncConnection, ledger: Ledger, at: float, people: Sequence[SeatResult]
) -> dict[int, Counted]:
    """Note what was taken from whom, and give what counts for each person who has credit."""
    winners, givers = [seat for seat in people if seat.credit], [seat for seat in people if seat.given]
    if not winners:
        return {}
    hashes = await hashes_of(db, [seat.id for seat in people])
    theirs = takings.c.person.in_([hashes[seat.id] for seat in winners])
    today = takings.select().filter_by(ledger=ledger.ledger).where(theirs, takings.c.until > at)
    taken = {(row["person"], row["other"]): dict(row) for row in (await db.execute(today)).mappings()}
    fresh = {"ledger": ledger.ledger, "until": _day_end(ledger, at), "points": 0, "thrown": 0}

    counted, rows = {}, []
    for winner in winners:
        all_time = race = winner.credit
        for giver in givers:
            person, other = hashes[winner.id], hashes[giver.id]
            row = taken.setdefault((person, other), fresh | {"person": person, "other": other})
            allowed = giver.given
            if giver.threw:
                allowed = min(allowed, THROWN_A_DAY - row["thrown"])
                row["thrown"] += allowed
            raced = min(allowed, max(0, limits(ledger.guard).points - row["points"]))
            row["points"] += allowed
            all_time -= giver.given - allowed
            race -= giver.given - raced
            rows.append(row)
        counted[winner.id] = Counted(max(0, all_time), max(0, race))
    await upsert(db, takings, rows, replaced)
    return counted


async def rated_enough(db: AsyncConnection, ledger: Ledger, at: float, people: Collection[int]) -> bool:
    """Whether exactly these people have had their rated matches for the day."""
    today = select(rated_groups.c.matches).filter_by(**await _group(db, ledger, people))
    return (await db.scalar(today.where(rated_groups.c.until > at)) or 0) >= limits(ledger.guard).rated


async def note_rated(db: AsyncConnection, ledger: Ledger, at: float, people: Collection[int]) -> None:
    row = {**await _group(db, ledger, people), "until": _day_end(ledger, at), "matches": 1}
    await upsert(db, rated_groups, [row], _one_more_today)


async def farmed(db: AsyncConnection, ledger: int, match: int) -> set[int]:
    """Who was thrown more in that match than the day allows."""
    key = {"ledger": ledger, "match": match}
    entered = await db.execute(select(entrants.c.slot, entrants.c.person).filter_by(**key))
    people = {row.slot: row.person for row in entered}
    played = await db.scalars(select(hands.c.seats).filter_by(**key))
    return {people[s.slot] for seats in played for s in read_seats(seats) if s.all_time is not None}


async def _group(db: AsyncConnection, ledger: Ledger, people: Collection[int]) -> Values:
    return {"ledger": ledger.ledger, "people": join_ids(sorted((await hashes_of(db, people)).values()))}


def _day_end(ledger: Ledger, at: float) -> float:
    zone = ZoneInfo(ledger.time_zone)
    return datetime.fromordinal(day_of(at, ledger.time_zone) + 1).replace(tzinfo=zone).timestamp()


def _one_more_today(new: Any) -> Values:
    earlier = case((rated_groups.c.until >= new.until, rated_groups.c.matches), else_=0)
    return {"until": new.until, "matches": earlier + 1}
