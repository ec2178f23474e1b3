"""A server's boards, and its members' own figures."""

from collections import defaultdict
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import Integer, and_, bindparam, or_, select

from bot.storage import ranking
from bot.storage.database import Database, Row, Transaction
from bot.storage.ledger import end_race, find_ledger, take_ledger
from bot.storage.query import Query, given, matching, storable
from bot.storage.ratings import is_provisional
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
from bot.storage.roster import MEMBER
from bot.storage.schema import Big, entrants, figures, matches, members, rivals, scores

_CHARTED = 100
_EXPORTED_AT_ONCE = 500

_FIGURES = Query(figures.select().where(matching(figures, "ledger", "person")))
_RIVALRY = Query(rivals.select().where(matching(rivals, "ledger", "person", "other")))
_latest = (
    select(entrants.c.match, entrants.c.rated_serial, entrants.c.rating_after)
    .where(matching(entrants, "person", "ledger"), entrants.c.rated_serial.is_not(None))
    .order_by(entrants.c.rated_serial.desc())
    .limit(_CHARTED)
    .subquery()
)
_ended = select(matches.c.ended).where(matching(matches, "ledger"), matches.c.match == _latest.c.match)
_RATINGS = Query(select(_ended.scalar_subquery(), _latest.c.rating_after).order_by(_latest.c.rated_serial))
_RENAME = Query(members.update().where(matching(members, "ledger", "person")).values(given(members, "name")))

_NEXT_MEMBERS = Query(
    members.select()
    .where(matching(members, "ledger"), members.c.person > bindparam("after"))
    .order_by(members.c.person)
    .limit(bindparam("size", type_=Integer))
)
_span = bindparam("first", type_=Big), bindparam("last", type_=Big)
_THEIR_FIGURES = Query(figures.select().where(matching(figures, "ledger"), figures.c.person.between(*_span)))
_THEIR_SCORES = Query(
    select(scores.c.person, scores.c.board, scores.c.standing).where(
        and_(matching(scores, "ledger"), scores.c.person.between(*_span)),
        or_(
            *(scores.c.board == name for name in ("titles", "all_time", "practice", "rating")),
            scores.c.board == bindparam("race"),
            scores.c.board == bindparam("month"),
        ),
    )
)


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

        async def look(tx: Transaction) -> Board:
            found = await find_ledger(tx, guild)
            ledger, number = found.ledger, race or found.race
            name = {"race": ranking.race_board(number), "month": ranking.month_board(now)}.get(board, board)

            def entry(place: int, score: int, row: Row) -> Entry:
                provisional = board == "rating" and is_provisional(row["rated"])
                return Entry(place, row["person"], row["name"], score, provisional)

            total = await ranking.size_of(tx, ledger, name)
            shown, pages = turn_to(page, size, total)
            entries: list[Entry] = []
            for row in await ranking.rows_from(tx, ledger, name, shown * size, size):
                score = ranking.score_in(row["standing"])
                if not entries:
                    place = await ranking.place_of(tx, ledger, name, score)
                elif score != entries[-1].score:
                    place = shown * size + len(entries) + 1
                entries.append(entry(place, score, row))

            own = None
            if asker is not None and (theirs := await ranking.score_of(tx, ledger, name, asker)) is not None:
                member = await tx.one(MEMBER, ledger=ledger, person=asker)
                own = entry(await ranking.place_of(tx, ledger, name, theirs), theirs, member)
            return Board(tuple(entries), shown, pages, total, own, number)

        return await self._database.read(look)

    async def stats(self, guild: int, person: int, against: int | None = None) -> Stats | None:
        """None for someone who has not played on this server."""

        async def look(tx: Transaction) -> Stats | None:
            ledger = await find_ledger(tx, guild)
            key = {"ledger": ledger.ledger, "person": person}
            member = await tx.one(MEMBER, **key)
            if member is None:
                return None
            score = partial(ranking.score_of, tx, ledger.ledger, person=person)
            rating = await score("rating")
            place = None if rating is None else await ranking.place_of(tx, ledger.ledger, "rating", rating)
            rivalry = None
            if against is not None and against != person:
                rivalry = msgspec.convert(dict(await tx.one(_RIVALRY, **key, other=against) or {}), Rivalry)
            return Stats(
                id=person,
                name=member["name"],
                race_points=await score(ranking.race_board(ledger.race)) or 0,
                titles=await score("titles") or 0,
                points=await score("all_time") or 0,
                practice=await score("practice") or 0,
                rating=rating,
                rating_place=place,
                provisional=is_provisional(member["rated"]),
                ratings=tuple((at, shown) for at, shown in await tx.all(_RATINGS, **key)),
                against=rivalry,
                **_both_figures(list(await tx.all(_FIGURES, **key))),
            )

        return await self._database.read(look)

    async def export(self, guild: int, now: float) -> list[ExportRow]:
        """A row for each member, the most points first. Read in pieces, so that taps are not held up."""
        rows: list[ExportRow] = []
        after = -(1 << 63)
        while piece := await self._database.read(partial(_export, guild=guild, now=now, after=after)):
            rows += piece
            after = piece[-1].id
        return sorted(rows, key=lambda row: -row.points)

    async def rename(self, guild: int, person: int, name: str) -> None:
        """Keep a member's name current. Nothing is written if it is the same, or if they have not played."""
        name = storable(name)

        async def look(tx: Transaction) -> Row | None:
            return await tx.one(MEMBER, ledger=(await find_ledger(tx, guild)).ledger, person=person)

        member = await self._database.read(look)
        if member and member["name"] != name:
            await self._database.write(lambda tx: tx.run(_RENAME, **{**member, "name": name}))

    async def current_race(self, guild: int) -> CurrentRace:
        ledger = await self._database.read(partial(find_ledger, guild=guild))
        return CurrentRace(ledger.race_key, ledger.race, begun=ledger.race_hands > 0)

    async def reset(self, guild: int, at: float, only: str | None = None) -> int | None:
        """Archive the race with no title and give its number.

        None if nobody has scored in it, or if `only` is the key of another race.
        """

        async def archive(tx: Transaction) -> int | None:
            ledger = await take_ledger(tx, guild)
            if not ledger.race_hands or only not in (None, ledger.race_key):
                return None
            await end_race(tx, ledger, at)
            return ledger.race - 1

        return await self._database.write(archive)


def _both_figures(rows: list[Row]) -> dict[str, Any]:
    found = {bool(row["with_computers"]): msgspec.convert(dict(row), Figures) for row in rows}
    return {"people": found.get(False, Figures()), "computers": found.get(True, Figures())}


async def _export(tx: Transaction, guild: int, now: float, after: int) -> list[ExportRow]:
    ledger = await find_ledger(tx, guild)
    people = await tx.all(_NEXT_MEMBERS, ledger=ledger.ledger, after=after, size=_EXPORTED_AT_ONCE)
    if not people:
        return []
    span = {"ledger": ledger.ledger, "first": people[0]["person"], "last": people[-1]["person"]}
    race, month = ranking.race_board(ledger.race), ranking.month_board(now)
    scored: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for person, board, standing in await tx.all(_THEIR_SCORES, **span, race=race, month=month):
        scored[person][board] = ranking.score_in(standing)
    counted = defaultdict(list)
    for row in await tx.all(_THEIR_FIGURES, **span):
        counted[row["person"]].append(row)

    def exported(member: Row) -> ExportRow:
        theirs = scored[member["person"]]
        return ExportRow(
            id=member["person"],
            name=member["name"],
            race_points=theirs.get(race, 0),
            titles=theirs.get("titles", 0),
            points=theirs.get("all_time", 0),
            month_points=theirs.get(month, 0),
            practice=theirs.get("practice", 0),
            rating=theirs.get("rating"),
            provisional=is_provisional(member["rated"]),
            **_both_figures(counted[member["person"]]),
        )

    return [exported(member) for member in people]
