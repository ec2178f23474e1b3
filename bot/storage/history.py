"""Past hands, matches and races of one server."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import find_ledger, ledger_of
from bot.storage.crediting.ranking import count, race_board
from bot.storage.crediting.roster import read_seats
from bot.storage.db.database import Database
from bot.storage.db.rows import from_row
from bot.storage.db.schema import entrants, hands, matches, members, races, rivals, scores, titles
from bot.storage.reports import (
    Entry,
    HandReport,
    MatchReport,
    MatchSummary,
    Page,
    PlaceReport,
    RaceReport,
    Rivalry,
    turn_to,
)
from bot.storage.sight import Sight, matches_in

# Under `play_on`, time can be called after the winner has gone out.
_WON_ON_TIME = hands.c.position.contains(' time"') & ~hands.c.position.contains('"play_on":true')
# The position itself is secret until the match is over.
_OPEN_HANDS = select(
    *(column for column in hands.c if column.name != "position"),
    _WON_ON_TIME.label("time_called"),
)
_NOT_STORED = {"threw": False, "gains_nothing_from": frozenset()}
_LATEST_MATCHES = matches.select().order_by(matches.c.serial.desc())


class History:
    """Pages count from 0. A match or race of another server is simply not found.

    Given a member's `sight`, nor is a match that is out of it.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    async def hand(self, guild: int, match: int, number: int) -> HandReport | None:
        query = _OPEN_HANDS.filter_by(ledger=ledger_of(guild), match=match, number=number)
        return next(iter(await self._database.read(lambda db: _hands(db, query))), None)

    async def match(self, guild: int, match: int, sight: Sight | None = None) -> MatchReport | None:
        """None until a hand of it, or the match itself, has ended."""
        key = {"ledger": ledger_of(guild), "match": match}

        async def look(db: AsyncConnection) -> MatchReport | None:
            for summary in await _summaries(db, _seen(guild, sight).filter_by(match=match)):
                played = await _hands(db, _OPEN_HANDS.filter_by(**key).order_by(hands.c.number))
                return from_row(MatchReport, summary, hands=played)
            return None

        return await self._database.read(look)

    async def matches(
        self, guild: int, page: int = 0, size: int = 10, sight: Sight | None = None
    ) -> Page[MatchSummary]:
        """The matches that are over, the latest first."""
        over = _seen(guild, sight).where(matches.c.serial.is_not(None))

        async def look(db: AsyncConnection) -> Page[MatchSummary]:
            total = await count(db, over)
            shown, pages = turn_to(page, size, total)
            query = over.order_by(matches.c.serial.desc()).offset(shown * size).limit(size)
            return Page(await _summaries(db, query), shown, pages, total)

        return await self._database.read(look)

    async def latest_in(self, guild: int, channel: int) -> MatchSummary | None:
        """The match that was last over in that channel."""
        over = _LATEST_MATCHES.where(matches.c.serial.is_not(None))
        query = over.filter_by(ledger=ledger_of(guild), channel=channel).limit(1)
        return next(iter(await self._database.read(lambda db: _summaries(db, query))), None)

    async def match_hands(self, guild: int, match: int, page: int = 0, size: int = 10) -> Page[HandReport]:
        played = _OPEN_HANDS.filter_by(ledger=ledger_of(guild), match=match)

        async def look(db: AsyncConnection) -> Page[HandReport]:
            total = (await db.execute(played.with_only_columns(func.count()))).scalar_one()
            shown, pages = turn_to(page, size, total)
            listed = await _hands(db, played.order_by(hands.c.number).offset(shown * size).limit(size))
            return Page(listed, shown, pages, total)

        return await self._database.read(look)

    async def positions(self, guild: int, match: int, only: int | None = None) -> list[str] | None:
        """A line for `uno-bot replay` for each hand, or `only` that one; None until the match is over."""
        key = {"ledger": ledger_of(guild), "match": match}
        lines = select(hands.c.position).filter_by(**key).order_by(hands.c.number)

        async def look(db: AsyncConnection) -> list[str] | None:
            if await db.scalar(select(matches.c.serial).filter_by(**key)) is None:
                return None
            return list(await db.scalars(lines if only is None else lines.filter_by(number=only)))

        return await self._database.read(look)

    async def record(self, guild: int, one: int, other: int) -> Rivalry:
        """How `one` has done against `other`, at tables with computers or without."""
        met = await self._database.rows(
            rivals.select().filter_by(ledger=ledger_of(guild), person=one, other=other)
        )
        return Rivalry(*(sum(getattr(row, count) for row in met) for count in Rivalry.__struct_fields__))

    async def races(self, guild: int, page: int = 0, size: int = 10) -> Page[RaceReport]:
        """The races that have ended, the latest first."""

        async def look(db: AsyncConnection) -> Page[RaceReport]:
            ledger = await find_ledger(db, guild)
            total = ledger.race - 1
            shown, pages = turn_to(page, size, total)
            query = races.select().filter_by(ledger=ledger.ledger).where(races.c.race <= total - shown * size)
            return Page(
                await _races(db, query.order_by(races.c.race.desc()).limit(size)), shown, pages, total
            )

        return await self._database.read(look)

    async def race(self, guild: int, race: int) -> RaceReport | None:
        """None until it has ended."""
        query = races.select().filter_by(ledger=ledger_of(guild), race=race)
        return next(iter(await self._database.read(lambda db: _races(db, query))), None)

    async def race_hands(
        self, guild: int, race: int, page: int = 0, size: int = 10, sight: Sight | None = None
    ) -> Page[HandReport]:
        """The hands that scored in a race, past or current, in the order they ended."""
        serial, in_sight = hands.c.race_serial, _seen(guild, sight).where(matches.c.match == hands.c.match)
        scored = _OPEN_HANDS.filter_by(ledger=ledger_of(guild), race=race)
        scored = scored.where(serial.is_not(None), in_sight.exists())

        async def look(db: AsyncConnection) -> Page[HandReport]:
            total = await count(db, scored)
            shown, pages = turn_to(page, size, total)
            listed = await _hands(db, scored.order_by(serial).offset(shown * size).limit(size))
            return Page(listed, shown, pages, total)

        return await self._database.read(look)


def _seen(guild: int, sight: Sight | None) -> Select[Any]:
    every = matches.select().filter_by(ledger=ledger_of(guild))
    return every.where(matches_in(guild, sight)) if sight else every


async def _hands(db: AsyncConnection, query: Select[Any]) -> tuple[HandReport, ...]:
    rows = (await db.execute(query)).all()
    players = {}
    for ledger, match in {(row.ledger, row.match) for row in rows}:
        entered = entrants.select().filter_by(ledger=ledger, match=match).order_by(entrants.c.slot)
        players[match] = (await db.execute(entered)).all()
    return tuple(_hand(row, players[row.match]) for row in rows)


def _hand(row: Row[Any], players: Sequence[Row[Any]]) -> HandReport:
    seats = {players[seat.slot].person: seat for seat in read_seats(row.seats)}
    return from_row(
        HandReport,
        row,
        winner=players[row.winner].person,
        names={person: players[seat.slot].name for person, seat in seats.items()},
        totals={person: seat.total for person, seat in seats.items()},
        credits={person: seat.credit for person, seat in seats.items() if seat.credit},
        practice={person: seat.practice for person, seat in seats.items() if seat.practice},
        race_points={p: seat.race_points for p, seat in seats.items() if seat.race_points is not None},
        titles=tuple(person for person, seat in seats.items() if seat.title),
        seats={person: seat.seat for person, seat in seats.items()},
        left=tuple(person for person, seat in seats.items() if seat.left),
        capped={person: seat.capped for person, seat in seats.items() if seat.capped is not None},
        all_time={person: seat.all_time for person, seat in seats.items() if seat.all_time is not None},
    )


async def _summaries(db: AsyncConnection, query: Select[Any]) -> tuple[MatchSummary, ...]:
    played = select(func.count()).where(hands.c.ledger == matches.c.ledger, hands.c.match == matches.c.match)
    placed = entrants.select().where(entrants.c.listed.is_not(None)).order_by(entrants.c.listed)
    summaries = []
    for row in await db.execute(query.add_columns(played.label("hand_count"))):
        players = await db.execute(placed.filter_by(ledger=row.ledger, match=row.match))
        places = tuple(from_row(PlaceReport, player, id=player.person, **_NOT_STORED) for player in players)
        summaries.append(
            from_row(MatchSummary, row, id=row.match, over=row.serial is not None, places=places)
        )
    return tuple(summaries)


async def _races(db: AsyncConnection, query: Select[Any]) -> tuple[RaceReport, ...]:
    reports = []
    for row in await db.execute(query):
        winners = select(titles.c.person).filter_by(ledger=row.ledger, race=row.race)
        champions = await db.execute(
            select(scores.c.person, members.c.name, scores.c.score)
            .where(scores.c.ledger == row.ledger, scores.c.board == race_board(row.race))
            .where(members.c.ledger == row.ledger, members.c.person == scores.c.person)
            .where(members.c.person.in_(winners))
            .order_by(scores.c.score.desc(), scores.c.person)
        )
        entries = tuple(Entry(1, person, name, score) for person, name, score in champions)
        struck = not entries and await _was_won(db, row)
        reports.append(RaceReport(row.race, row.started, row.ended, row.hands, entries, struck))
    return tuple(reports)


async def _was_won(db: AsyncConnection, race: Row[Any]) -> bool:
    """A strike deletes the title, but not the hand that took it."""
    last = select(hands.c.seats).filter_by(ledger=race.ledger, race=race.race, race_serial=race.hands)
    return any(seat.title for seats in await db.scalars(last) for seat in read_seats(seats))
