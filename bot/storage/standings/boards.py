"""A server's boards, and its members' own figures."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Row, Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.db.database import Database
from bot.storage.db.rows import from_row, storable
from bot.storage.db.schema import entrants, figures, matches, members, rivals, scores
from bot.storage.reports import (
    Board,
    BoardName,
    CurrentRace,
    Entry,
    ExportRow,
    Figures,
    Rivalry,
    Stats,
    turn_to,
)
from bot.storage.standings.ledger import Ledger, end_race, find_ledger, ledger_of, take_ledger
from bot.storage.standings.ranking import month_board, place_of, race_board
from bot.storage.standings.ratings import is_provisional

_CHARTED = 100
_EXPORTED_AT_ONCE = 500


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def board(
        self,
        guild: int,
        board: BoardName,
        now: float,
        *,
        asker: int | None = None,
        page: int = 0,
        size: int = 10,
        race: int | None = None,
    ) -> Board:
        """A page, from 0, of those who have scored on a board. `now` picks the month; `race` a past race."""

        async def look(db: AsyncConnection) -> Board:
            found = await find_ledger(db, guild)
            ledger, number = found.ledger, race or found.race
            name = {"race": race_board(number), "month": month_board(now)}.get(board, board)
            scored = select(scores.c.person, scores.c.score).filter_by(ledger=ledger, board=name)

            total = await _count(db, scored)
            shown, pages = turn_to(page, size, total)
            skipped = shown * size
            best_first = scored.order_by(scores.c.score.desc(), scores.c.person.desc())

            def entry(place: int, row: Row[Any]) -> Entry:
                provisional = board == "rating" and is_provisional(row.rated)
                return Entry(place, row.person, row.name, row.score, provisional)

            listed: list[Entry] = []
            for row in await _named(db, ledger, best_first.offset(skipped).limit(size)):
                if not listed:  # a tie may have begun on an earlier page
                    tied = scored.where(scores.c.score == row.score, scores.c.person > row.person)
                    place = skipped + 1 - await _count(db, tied)
                elif row.score != listed[-1].score:
                    place = skipped + 1 + len(listed)
                listed.append(entry(place, row))

            own = next((each for each in listed if each.id == asker), None)
            if own is None and asker is not None:
                for row in await _named(db, ledger, scored.filter_by(person=asker)):
                    own = entry(await place_of(db, ledger, name, row.score), row)
            return Board(tuple(listed), shown, pages, total, own, number)

        return await self._database.read(look)

    async def stats(self, guild: int, person: int, against: int | None = None) -> Stats | None:
        """None for someone who has not played on this server."""

        async def look(db: AsyncConnection) -> Stats | None:
            ledger = await find_ledger(db, guild)
            found = await _members(db, ledger, members.select().filter_by(person=person))
            if not found:
                return None
            key, member = {"ledger": ledger.ledger, "person": person}, found[0]
            rating = member.rating
            rivalry = None
            if against is not None and against != person:
                record = (await db.execute(rivals.select().filter_by(**key, other=against))).first()
                rivalry = from_row(Rivalry, record) if record else Rivalry()
            ended = select(matches.c.ended).filter_by(ledger=entrants.c.ledger, match=entrants.c.match)
            latest = await db.execute(
                select(ended.scalar_subquery(), entrants.c.rating_after)
                .where(entrants.c.ledger == ledger.ledger, entrants.c.person == person)
                .where(entrants.c.rated_serial.is_not(None))
                .order_by(entrants.c.rated_serial.desc())
                .limit(_CHARTED)
            )
            return from_row(
                Stats,
                member,
                rating_place=None if rating is None else await place_of(db, ledger.ledger, "rating", rating),
                ratings=tuple((at, shown) for at, shown in reversed(latest.all())),
                against=rivalry,
            )

        return await self._database.read(look)

    async def export(self, guild: int, now: float) -> list[ExportRow]:
        """A row for each member, the most points first. Read in pieces, so that taps are not held up."""
        rows: list[ExportRow] = []

        async def look(db: AsyncConnection) -> list[ExportRow]:
            rest = members.select().where(members.c.person > rows[-1].id) if rows else members.select()
            ledger = await find_ledger(db, guild)
            return await _members(db, ledger, rest.limit(_EXPORTED_AT_ONCE), month_board(now))

        while piece := await self._database.read(look):
            rows += piece
        return sorted(rows, key=lambda row: -row.points)

    async def rename(self, guild: int, person: int, name: str) -> None:
        """Keep a member's name current. Nothing is written if it is the same, or if they have not played."""
        ledger = ledger_of(guild)
        stale = (members.c.ledger == ledger, members.c.person == person, members.c.name != storable(name))
        if await self._database.rows(members.select().where(*stale)):
            renamed = members.update().where(*stale).values(name=storable(name))
            await self._database.write(lambda db: db.execute(renamed))

    async def current_race(self, guild: int) -> CurrentRace:
        ledger = await self._database.read(partial(find_ledger, guild=guild))
        return CurrentRace(ledger.race_key, ledger.race, begun=ledger.race_hands > 0)

    async def reset(self, guild: int, at: float, only: str | None = None) -> int | None:
        """Archive the race with no title and give its number.

        None if nobody has scored in it, or if `only` is the key of another race.
        """

        async def archive(db: AsyncConnection) -> int | None:
            ledger = await take_ledger(db, guild)
            if not ledger.race_hands or only not in (None, ledger.race_key):
                return None
            await end_race(db, ledger, at)
            return ledger.race - 1

        return await self._database.write(archive)


async def _count(db: AsyncConnection, query: Select[Any]) -> int:
    return (await db.execute(query.with_only_columns(func.count()))).scalar_one()


async def _named(db: AsyncConnection, ledger: int, scored: Select[Any]) -> Sequence[Row[Any]]:
    # Cut to size first, so that names are looked up for these few alone.
    few = scored.subquery()
    member = (members.c.ledger == ledger) & (members.c.person == few.c.person)
    named = select(few, members.c.name, members.c.rated).join_from(few, members, member)
    return (await db.execute(named.order_by(few.c.score.desc(), few.c.person.desc()))).all()


async def _members(
    db: AsyncConnection, ledger: Ledger, some: Select[Any], month: str = ""
) -> list[ExportRow]:
    """The scores and figures of a run of members, in order of id."""
    people = (await db.execute(some.filter_by(ledger=ledger.ledger).order_by(members.c.person))).all()
    if not people:
        return []
    span = people[0].person, people[-1].person
    race = race_board(ledger.race)
    boards = scores.c.board.in_([race, month, "titles", "all_time", "practice", "rating"])
    query = scores.select().filter_by(ledger=ledger.ledger).where(scores.c.person.between(*span), boards)
    scored: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for row in await db.execute(query):
        scored[row.person][row.board] = row.score
    query = figures.select().filter_by(ledger=ledger.ledger).where(figures.c.person.between(*span))
    counted = {(row.person, row.with_computers): from_row(Figures, row) for row in await db.execute(query)}
    return [
        ExportRow(
            id=member.person,
            name=member.name,
            race_points=scored[member.person].get(race, 0),
            titles=scored[member.person].get("titles", 0),
            points=scored[member.person].get("all_time", 0),
            month_points=scored[member.person].get(month, 0),
            practice=scored[member.person].get("practice", 0),
            rating=scored[member.person].get("rating"),
            provisional=is_provisional(member.rated),
            people=counted.get((member.person, False), Figures()),
            computers=counted.get((member.person, True), Figures()),
        )
        for member in people
    ]
