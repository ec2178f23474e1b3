"""Moving one person's figures on one server to their alias, which may already have some."""

import secrets
from collections.abc import Sequence
from typing import Any

from sqlalchemy import RowMapping, Table, case
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.roster import add_figures, add_rivalries
from bot.storage.db.rows import Values, upsert
from bot.storage.db.schema import (
    crowned,
    entrants,
    figures,
    ledgers,
    members,
    night_places,
    rivals,
    scores,
    solo_records,
    titles,
)


def new_alias() -> int:
    """An id for a forgotten person. It is random, so nothing leads back from it."""
    return -(1 << 61) - secrets.randbits(61)


async def forget_in(db: AsyncConnection, ledger: int, person: int, alias: int) -> None:
    async def take(table: Table, whose: int = person) -> Sequence[RowMapping]:
        taken = await db.execute(table.delete().filter_by(ledger=ledger, person=whose).returning(table))
        return taken.mappings().all()

    await db.execute(ledgers.select().filter_by(ledger=ledger).with_for_update())
    await db.execute(entrants.update().filter_by(ledger=ledger, person=person).values(person=alias, name=""))
    for table in (titles, night_places):
        await db.execute(table.update().filter_by(ledger=ledger, person=person).values(person=alias))
    await take(crowned)
    await take(solo_records)

    # The person's before the alias's, which is the order they were earned in: a streak depends on it.
    for counted in (await take(figures), await take(figures, alias)):
        await add_figures(db, [{**row, "person": alias} for row in counted])

    records = await take(rivals)
    theirs = rivals.c.person.in_([row["other"] for row in records])
    mirrored = rivals.delete().filter_by(ledger=ledger, other=person).where(theirs).returning(rivals)
    await add_rivalries(db, [{**row, "other": alias} for row in (await db.execute(mirrored)).mappings()])
    await add_rivalries(db, [{**row, "person": alias} for row in records])

    await upsert(db, scores, [{**row, "person": alias} for row in await take(scores)], _merged)

    if both := [*await take(members), *await take(members, alias)]:
        skill = next((row for row in both if row["rated"]), both[0])
        rated = sum(row["rated"] for row in both)
        await db.execute(members.insert(), {**skill, "person": alias, "name": "", "rated": rated})


def _merged(new: Any) -> Values:
    return {"score": case((new.board == "rating", new.score), else_=scores.c.score + new.score)}
