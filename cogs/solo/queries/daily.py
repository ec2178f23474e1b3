"""The daily deal: its secret, each day's seed, everyone's one try, and each server's board."""

import secrets
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.database import Database
from bot.storage.db.rows import Values, from_row, storable, upsert
from bot.storage.db.schema import daily_boards, daily_deals, daily_tries, solo_hands, spent_tries
from bot.storage.hashes import hash_of, kept_secret
from cogs.solo.queries.reports import DailyDeal, DailyEntry, DailyReport

_TOP = 10


class Daily:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def secret(self) -> bytes:
        return await self._database.write(lambda db: kept_secret(db, "daily"))

    async def deal(self, day: int) -> DailyDeal | None:
        rows = await self._database.rows(daily_deals.select().filter_by(day=day))
        return from_row(DailyDeal, rows[0]) if rows else None

    async def keep(self, deal: DailyDeal) -> DailyDeal:
        """Gives the one that stands, which may be another process's."""

        async def kept(db: AsyncConnection) -> DailyDeal:
            await upsert(db, daily_deals, [asdict(deal)], None)
            return from_row(DailyDeal, (await db.execute(daily_deals.select().filter_by(day=deal.day))).one())

        return await self._database.write(kept)

    async def enter(self, guild: int, day: int, person: int, name: str) -> int | None:
        """Put them on that server's board, and give the id of their one match of that day, anywhere.

        None if they had their try and were then forgotten.
        """

        async def entered(db: AsyncConnection) -> int | None:
            spent = spent_tries.select().filter_by(day=day, person=await hash_of(db, person))
            if (await db.execute(spent)).first():
                return None
            before = await db.scalar(select(daily_tries.c.streak).filter_by(day=day - 1, person=person))
            key = {"day": day, "person": person}
            new = {"match": 1 + secrets.randbits(61), "streak": 1 + (before or 0)}
            await upsert(db, daily_tries, [key | new], None)
            await upsert(db, daily_boards, [key | {"guild": guild, "name": storable(name)}], _renamed)
            return int((await db.execute(select(daily_tries.c.match).filter_by(**key))).scalar_one())

        return await self._database.write(entered)


async def day_report(db: AsyncConnection, guild: int, day: int, person: int) -> DailyReport:
    """Wins come first: those without hints, then by turns. The rest go by the cards left."""
    hand = solo_hands.c
    finished = hand.position.is_not(None)
    merit = ~hand.won, ~finished, hand.hints > 0, case((hand.won, hand.turns), else_=hand.cards)
    board = (
        select(
            func.rank().over(order_by=merit).label("place"),
            func.row_number().over(order_by=(*merit, hand.at, hand.person)).label("line"),
            func.count().over().label("players"),
            finished.label("finished"),
            daily_boards.c.name,
            *(hand[name] for name in ("person", "won", "turns", "cards", "hints")),
        )
        .select_from(daily_boards)
        .where(daily_boards.c.guild == guild, daily_boards.c.day == day, ~daily_boards.c.struck)
        .join(daily_tries, (daily_tries.c.day == day) & (daily_tries.c.person == daily_boards.c.person))
        .join(solo_hands, hand.match == daily_tries.c.match)
        .subquery()
    )
    shown = select(board).where((board.c.line <= _TOP) | (board.c.person == person)).order_by(board.c.line)
    rows = (await db.execute(shown)).all()
    return DailyReport(
        par=await db.scalar(select(daily_deals.c.par).filter_by(day=day)) or 0,
        streak=await db.scalar(select(daily_tries.c.streak).filter_by(day=day, person=person)) or 0,
        board=tuple(from_row(DailyEntry, row) for row in rows),
        players=rows[0].players if rows else 0,
    )


def _renamed(new: Any) -> Values:
    return {"name": new.name}
