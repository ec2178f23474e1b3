"""The guard against farming: how much of a day's play against the same people counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.rows import Values, upserting
from bot.storage.db.schema import entrants, matches, takings
from bot.storage.records import SeatResult
from bot.storage.standings.ledger import Ledger
from bot.storage.standings.months import day_of

POINTS_A_DAY = 250
RATED_A_DAY = 3
_LOOKED_BACK = 200  # rated matches of one person; more than a day holds


async def cap(db: AsyncConnection, ledger: Ledger, at: float, people: Sequence[SeatResult]) -> dict[int, int]:
    """Note what was taken from whom. For each person whose credit is cut, give what does count."""
    given = {seat.id: seat.given for seat in people if seat.given}
    credits = {seat.id: seat.credit for seat in people if seat.credit}
    if not (ledger.guard and given and credits):
        return {}
    today = {"ledger": ledger.ledger, "day": day_of(at, ledger.time_zone)}
    rows = [today | {"person": p, "other": other, "points": given[other]} for p in credits for other in given]
    cut: Counter[int] = Counter()
    for row in await db.execute(upserting(db.dialect.name, takings, _added_today).returning(takings), rows):
        cut[row.person] += min(given[row.other], max(0, row.points - POINTS_A_DAY))
    return {person: credits[person] - points for person, points in cut.items() if points}


async def rated_enough(db: AsyncConnection, ledger: Ledger, at: float, people: set[int]) -> bool:
    """Whether exactly these people have had their rated matches for the day."""
    if not ledger.guard:
        return False
    latest = (
        select(entrants.c.match)
        .filter_by(ledger=ledger.ledger, person=max(people))
        .where(entrants.c.rated_serial.is_not(None))
        .order_by(entrants.c.rated_serial.desc())
        .limit(_LOOKED_BACK)
        .subquery()
    )
    rated = (
        select(matches.c.match, matches.c.ended, entrants.c.person)
        .where(matches.c.ledger == ledger.ledger, matches.c.match == latest.c.match)
        .where(entrants.c.ledger == ledger.ledger, entrants.c.match == latest.c.match)
        .where(matches.c.ended > at - 2 * 24 * 3600, entrants.c.rating_after.is_not(None))
    )
    today: defaultdict[int, set[int]] = defaultdict(set)
    for row in await db.execute(rated):
        if day_of(row.ended, ledger.time_zone) == day_of(at, ledger.time_zone):
            today[row.match].add(row.person)
    return list(today.values()).count(people) >= RATED_A_DAY


def _added_today(new: Any) -> Values:
    earlier = case((takings.c.day == new.day, takings.c.points), else_=0)
    return {"day": new.day, "points": earlier + new.points}
