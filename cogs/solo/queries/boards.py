"""Each server's daily boards: ranking them, making them final, and the days won and streaks that follow."""

from functools import partial
from typing import Any

from sqlalchemy import Subquery, case, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.bans import banned
from bot.storage.crediting.ledger import find_ledger
from bot.storage.daily.days import FIRST_ZONE, day_at, days_down, start_of
from bot.storage.daily.streaks import Attendance
from bot.storage.db.database import Database
from bot.storage.db.rows import from_row, upsert
from bot.storage.db.schema import (
    daily_boards,
    daily_deals,
    daily_players,
    daily_servers,
    daily_streaks,
    daily_tries,
    servers,
    solo_hands,
)
from cogs.solo.queries.reports import DailyBoard, DailyEntry, DailyPlayer, Morning

GRACE = 3600  # for which a board waits after midnight, for the tries that are under way
_TOP = 10
_ITS_TRY = (daily_tries.c.day == daily_boards.c.day) & (daily_tries.c.person == daily_boards.c.person)
_SETTLED = select(daily_servers.c.settled).where(daily_servers.c.guild == daily_boards.c.guild)
_NOT_FINAL = daily_boards.c.day > func.coalesce(_SETTLED.scalar_subquery(), 0)


class DailyBoards:
    """Queries for the boards. `guild` is the key of a server's standings, or of a chat's."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def board(self, guild: int, day: int, now: float, reader: int = 0) -> DailyBoard:
        await self.settle(guild, now)
        return await self._database.read(lambda db: board_of(db, guild, day, now, reader))

    async def settle(self, guild: int, now: float) -> None:
        """Make final the boards whose day is over, and credit their winners. It does no harm twice."""
        if await self._database.read(partial(_days_to_settle, guild=guild, now=now)):
            await self._database.write(partial(_settle, guild=guild, now=now))

    async def unsettled(self, now: float) -> list[int]:
        """Where a board may be due to become final."""
        over = daily_boards.c.day < day_at(now, FIRST_ZONE)
        query = select(daily_boards.c.guild).where(over, _NOT_FINAL).distinct()
        return [row.guild for row in await self._database.rows(query)]

    async def showing(self, person: int) -> list[int]:
        """Where they are on a board that is not final."""
        theirs = daily_boards.c.guild.in_(select(daily_players.c.guild).filter_by(person=person))
        query = select(daily_boards.c.guild).filter_by(person=person).where(theirs, _NOT_FINAL).distinct()
        return [row.guild for row in await self._database.rows(query)]

    async def regulars(self, guild: int, now: float, only: int | None = None) -> list[DailyPlayer]:
        """Everyone who has played the daily deal there, or brought it there, but for the banned."""
        here, streaks = daily_players.c, daily_streaks.c
        query = (
            select(daily_players, streaks.last, streaks.days, streaks.best)
            .where(here.guild == guild, here.person.not_in(banned(guild, now)))
            .join(daily_streaks, streaks.person == here.person)
        )

        async def look(db: AsyncConnection) -> list[DailyPlayer]:
            zone = (await find_ledger(db, guild)).time_zone
            today, down, found = day_at(now, zone), await days_down(db, zone), []
            for row in await db.execute(query if only is None else query.where(here.person == only)):
                streak = from_row(Attendance, row).running(today, down, row.since)
                found.append(DailyPlayer(row.person, row.name, row.won, streak, 0 if row.since else row.best))
            return found

        await self.settle(guild, now)
        return await self._database.read(look)

    async def strike(self, guild: int, person: int) -> None:
        """Their days won go. Their streak is their own, but that server counts it afresh."""
        latest = select(func.coalesce(func.max(daily_tries.c.day), 0)).where(daily_tries.c.person == person)

        async def remove(db: AsyncConnection) -> None:
            key = {"guild": guild, "person": person}
            played = await db.scalar(select(daily_streaks.c.last).filter_by(person=person))
            since = 1 + max(played or 0, await db.scalar(latest) or 0)
            await db.execute(daily_boards.update().filter_by(**key).values(struck=True))
            await db.execute(daily_players.update().filter_by(**key).values(won=0, since=since))

        await self._database.write(remove)

    async def owed_a_morning(self, now: float) -> list[int]:
        """The servers that want a morning post, and may have a day to be told of."""
        days = daily_servers.c
        query = (
            select(days.guild)
            .join(servers, servers.c.guild == days.guild)
            .where(servers.c.home.is_not(None), servers.c.morning_post)
            .where(days.played > days.told, days.played >= day_at(now) - 2)
        )
        return [row.guild for row in await self._database.rows(query)]

    async def morning(self, guild: int) -> Morning | None:
        async def look(db: AsyncConnection) -> Morning | None:
            row = (await db.execute(daily_servers.select().filter_by(guild=guild))).first()
            return from_row(Morning, row, zone=(await find_ledger(db, guild)).time_zone) if row else None

        return await self._database.read(look)

    async def note_told(self, guild: int, day: int) -> None:
        await self._database.write(
            lambda db: db.execute(daily_servers.update().filter_by(guild=guild).values(told=day))
        )


async def board_of(db: AsyncConnection, guild: int, day: int, now: float, reader: int) -> DailyBoard:
    ranked = _ranked(guild, day, now)
    shown = select(ranked).where((ranked.c.line <= _TOP) | (ranked.c.person == reader))
    rows = (await db.execute(shown.order_by(ranked.c.line))).all()
    still_open = select(daily_boards.c.day).filter_by(guild=guild, day=day).where(_NOT_FINAL)
    return DailyBoard(
        day=day,
        zone=(await find_ledger(db, guild)).time_zone,
        par=await db.scalar(select(daily_deals.c.par).filter_by(day=day)) or 0,
        entries=tuple(from_row(DailyEntry, row) for row in rows),
        players=rows[0].players if rows else 0,
        finished=rows[0].finishers if rows else 0,
        final=await db.scalar(still_open.limit(1)) is None,
    )


def _ranked(guild: int, day: int, now: float) -> Subquery:
    """Wins come first: those without hints, then by turns. The rest go by the cards left."""
    hand, board = solo_hands.c, daily_boards.c
    finished = hand.position.is_not(None)
    merit = ~hand.won, ~finished, hand.hints > 0, case((hand.won, hand.turns), else_=hand.cards)
    return (
        select(
            func.rank().over(order_by=merit).label("place"),
            func.row_number().over(order_by=(*merit, hand.at, hand.person)).label("line"),
            func.count().over().label("players"),
            func.count(hand.position).over().label("finishers"),
            finished.label("finished"),
            board.name,
            *(hand[name] for name in ("person", "won", "turns", "cards", "hints")),
        )
        .select_from(daily_boards)
        .where(board.guild == guild, board.day == day, ~board.struck, board.person.not_in(banned(guild, now)))
        .join(daily_tries, _ITS_TRY)
        .join(solo_hands, hand.match == daily_tries.c.match)
        .subquery()
    )


def _late(guild: int, day: int, closes: float) -> tuple[Any, ...]:
    """Picks the lines of that board whose try was not over by then."""
    in_time = exists().where(_ITS_TRY, solo_hands.c.match == daily_tries.c.match, solo_hands.c.at <= closes)
    return daily_boards.c.guild == guild, daily_boards.c.day == day, ~in_time


async def _days_to_settle(db: AsyncConnection, guild: int, now: float) -> dict[int, float]:
    """Each day, oldest first, with the time by which a try had to be over."""
    zone, due = (await find_ledger(db, guild)).time_zone, {}
    over = select(daily_boards.c.day).filter_by(guild=guild).where(daily_boards.c.day < day_at(now, zone))
    for day in (await db.scalars(over.where(_NOT_FINAL).distinct().order_by(daily_boards.c.day))).all():
        closes = start_of(day + 1, zone) + GRACE
        if now < closes and await db.scalar(select(daily_boards.c.day).where(*_late(guild, day, closes))):
            break
        due[day] = closes
    return due


async def _settle(db: AsyncConnection, guild: int, now: float) -> None:
    await upsert(
        db, daily_servers, [{"guild": guild, "settled": 0, "played": 0, "streak": 0, "told": 0}], None
    )
    server = (await db.execute(daily_servers.select().filter_by(guild=guild).with_for_update())).one()
    settled, played, streak = server.settled, server.played, server.streak
    down = await days_down(db, (await find_ledger(db, guild)).time_zone)
    for day, closes in (await _days_to_settle(db, guild, now)).items():
        await db.execute(daily_boards.delete().where(*_late(guild, day, closes)))
        ranked, settled = _ranked(guild, day, now), day
        if winners := list(
            await db.scalars(select(ranked.c.person).where(ranked.c.place == 1, ranked.c.finished))
        ):
            theirs = daily_players.update().filter_by(guild=guild).where(daily_players.c.person.in_(winners))
            await db.execute(theirs.values(won=daily_players.c.won + 1))
            goes_on = all(between in down for between in range(played + 1, day))
            played, streak = day, 1 + streak * goes_on
    change = daily_servers.update().filter_by(guild=guild)
    await db.execute(change.values(settled=settled, played=played, streak=streak))
