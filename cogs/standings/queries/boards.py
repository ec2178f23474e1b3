"""Reading and changing a server's boards, and its members' own figures."""

from collections import defaultdict
from functools import partial
from typing import Any, get_args

from sqlalchemy import Select, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import Ledger, end_race, find_ledger, ledger_of, take_ledger
from bot.storage.crediting.months import end_of
from bot.storage.crediting.ranking import past_seasons, place_of, race_board, season_board
from bot.storage.crediting.ratings import is_provisional
from bot.storage.db.database import Database
from bot.storage.db.rows import from_row, storable
from bot.storage.db.schema import (
    daily_players,
    entrants,
    figures,
    matches,
    members,
    night_places,
    rivals,
    scores,
    seasons,
    solo_records,
    titles,
)
from bot.storage.reports import (
    Board,
    BoardName,
    CurrentRace,
    ExportRow,
    Figures,
    Rivalry,
    Stats,
)
from cogs.standings.queries.paging import board_page

_CHARTED = 100
_EXPORTED_AT_ONCE = 500


class Standings:
    """The queries behind the boards, the stats, the export and a strike. `guild` may also be a chat."""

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
        season: str | None = None,
    ) -> Board:
        """A page, from 0, of those on a board: as it is `now`, or in a past race or season."""

        async def look(db: AsyncConnection) -> Board:
            ledger = await find_ledger(db, guild)
            name, live = _live_boards(ledger, now)[board], True
            if race:
                name, live = race_board(race), race == ledger.race
            elif season:
                told = select(seasons.c.told).filter_by(ledger=ledger.ledger, season=season)
                name, live = season_board(season), not await db.scalar(told)
            shown, own = await board_page(
                db, ledger.ledger, name, live=live, asker=asker, page=page, size=size
            )
            return from_row(Board, shown, own=own, race=race or ledger.race)

        return await self._database.read(look)

    async def season_end(self, guild: int, now: float) -> float:
        ledger = await self._database.read(partial(find_ledger, guild=guild))
        return end_of(ledger.season_at(now), ledger.time_zone)

    async def past_seasons(self, guild: int, now: float) -> list[str]:
        return await self._database.read(partial(past_seasons, guild=guild, now=now))

    async def stats(self, guild: int, person: int, against: int | None = None) -> Stats | None:
        """None for someone who has not played on this server."""

        async def look(db: AsyncConnection) -> Stats | None:
            ledger = await find_ledger(db, guild)
            found = await _members(db, ledger, members.select().filter_by(person=person))
            if not found:
                return None
            key, member = {"ledger": ledger.ledger, "person": person}, found[0]
            rating = member.rating
            records: dict[bool, Rivalry] = {}
            if against is not None and against != person:
                met = await db.execute(rivals.select().filter_by(**key, other=against))
                records = {False: Rivalry()} | {row.with_computers: from_row(Rivalry, row) for row in met}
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
                against=records.get(False),
                against_with_computers=records.get(True, Rivalry()),
            )

        return await self._database.read(look)

    async def export(self, guild: int, now: float) -> list[ExportRow]:
        """A row for each member, the most points first. Read in pieces, so that taps are not held up."""
        rows: list[ExportRow] = []

        async def look(db: AsyncConnection) -> list[ExportRow]:
            rest = members.select().where(members.c.person > rows[-1].id) if rows else members.select()
            ledger = await find_ledger(db, guild)
            return await _members(db, ledger, rest.limit(_EXPORTED_AT_ONCE), ledger.season_at(now))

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

    async def held(self, guild: int, person: int, now: float) -> dict[BoardName, int]:
        """Their score on each live board that they are on."""

        async def look(db: AsyncConnection) -> dict[BoardName, int]:
            ledger = await find_ledger(db, guild)
            theirs = await db.execute(scores.select().filter_by(ledger=ledger.ledger, person=person))
            found = {row.board: row.score for row in theirs}
            return {name: found[board] for name, board in _live_boards(ledger, now).items() if board in found}

        return await self._database.read(look)

    async def knows(self, guild: int, person: int) -> bool:
        """Whether they have played here, or have brought a daily deal here that they played elsewhere."""
        played = select(members.c.person).filter_by(ledger=ledger_of(guild), person=person)
        brought = select(daily_players.c.person).filter_by(guild=guild, person=person)
        return bool(await self._database.rows(played.union(brought)))

    async def strike(self, guild: int, person: int) -> None:
        """Take them off every board, past ones too, with their titles, rating and counts."""

        async def remove(db: AsyncConnection) -> None:
            key = {"ledger": (await take_ledger(db, guild)).ledger, "person": person}
            for table in (scores, titles, night_places, figures, solo_records):
                await db.execute(table.delete().filter_by(**key))
            await db.execute(members.update().filter_by(**key).values(rated=0, mu=None, sigma=None))
            await db.execute(entrants.update().filter_by(**key).values(rated_serial=None))

        await self._database.write(remove)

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


def _live_boards(ledger: Ledger, now: float) -> dict[BoardName, str]:
    """What each is stored as."""
    stored = {"race": race_board(ledger.race), "month": season_board(ledger.season_at(now))}
    return {name: stored.get(name, name) for name in get_args(BoardName)}


async def _members(
    db: AsyncConnection, ledger: Ledger, some: Select[Any], season: str = ""
) -> list[ExportRow]:
    """The scores and figures of a run of members, in order of id."""
    people = (await db.execute(some.filter_by(ledger=ledger.ledger).order_by(members.c.person))).all()
    if not people:
        return []
    span = people[0].person, people[-1].person
    race = race_board(ledger.race)
    month = season_board("")
    boards = or_(scores.c.board == race, ~scores.c.board.startswith("race"))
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
            nights=scored[member.person].get("nights", 0),
            points=scored[member.person].get("all_time", 0),
            month_points=scored[member.person].get(month + season, 0),
            practice=scored[member.person].get("practice", 0),
            rating=scored[member.person].get("rating"),
            provisional=is_provisional(member.rated),
            people=counted.get((member.person, False), Figures()),
            computers=counted.get((member.person, True), Figures()),
            seasons={
                board.removeprefix(month): points
                for board, points in scored[member.person].items()
                if board.startswith(month) and board < month + season
            },
        )
        for member in people
    ]
