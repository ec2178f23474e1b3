"""Past hands, matches and races of one server."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import Integer, and_, bindparam, func, select

from bot.storage import ranking
from bot.storage.database import Database, Row, Transaction
from bot.storage.ledger import find_ledger
from bot.storage.query import Query, matching
from bot.storage.reports import (
    Entry,
    HandReport,
    MatchReport,
    MatchSummary,
    Page,
    PlaceReport,
    RaceReport,
    turn_to,
)
from bot.storage.roster import StoredSeat
from bot.storage.schema import entrants, hands, matches, members, races, titles

_SEATS = msgspec.json.Decoder(list[StoredSeat])
_RANGE = bindparam("low", type_=Integer), bindparam("high", type_=Integer)

_open_hands = select(*(column for column in hands.c if column.name != "position"))
_of_match = matching(hands, "ledger", "match")
_HAND = Query(_open_hands.where(_of_match, matching(hands, "number")))
_HANDS = Query(
    _open_hands.where(_of_match)
    .order_by(hands.c.number)
    .limit(bindparam("size", type_=Integer))
    .offset(bindparam("skip", type_=Integer))
)
_HAND_COUNT = Query(select(func.count()).where(_of_match))
_POSITIONS = Query(select(hands.c.position).where(_of_match).order_by(hands.c.number))
_RACE_HANDS = Query(
    _open_hands.where(matching(hands, "ledger", "race"), hands.c.race_serial.between(*_RANGE)).order_by(
        hands.c.race_serial
    )
)
_ENTRANTS = Query(entrants.select().where(matching(entrants, "ledger", "match")).order_by(entrants.c.slot))
_MATCH = Query(matches.select().where(matching(matches, "ledger", "match")))
_MATCHES = Query(
    matches.select()
    .where(matching(matches, "ledger"), matches.c.serial.between(*_RANGE))
    .order_by(matches.c.serial.desc())
)
_LATEST_IN = Query(
    matches.select()
    .where(matching(matches, "ledger", "channel"), matches.c.serial.is_not(None))
    .order_by(matches.c.serial.desc())
    .limit(1)
)
_RACES = Query(
    races.select()
    .where(matching(races, "ledger"), races.c.race.between(*_RANGE))
    .order_by(races.c.race.desc())
)
_CHAMPIONS = Query(
    select(members.c.person, members.c.name)
    .join_from(
        titles, members, and_(members.c.ledger == titles.c.ledger, members.c.person == titles.c.person)
    )
    .where(matching(titles, "ledger", "race"))
)


class History:
    """Pages count from 0. A match or race of another server is simply not found."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def hand(self, guild: int, match: int, number: int) -> HandReport | None:
        async def look(tx: Transaction) -> HandReport | None:
            ledger = (await find_ledger(tx, guild)).ledger
            rows = await tx.all(_HAND, ledger=ledger, match=match, number=number)
            return next(iter(await _hands(tx, rows)), None)

        return await self._database.read(look)

    async def match(self, guild: int, match: int) -> MatchReport | None:
        """None until a hand of it, or the match itself, has ended."""

        async def look(tx: Transaction) -> MatchReport | None:
            row = await tx.one(_MATCH, ledger=(await find_ledger(tx, guild)).ledger, match=match)
            if row is None:
                return None
            summary = await _summary(tx, row)
            played = await tx.all(_HANDS, **row, skip=0, size=summary.hand_count)
            return MatchReport(**msgspec.structs.asdict(summary), hands=await _hands(tx, played))

        return await self._database.read(look)

    async def matches(self, guild: int, page: int = 0, size: int = 10) -> Page[MatchSummary]:
        """The matches that are over, the latest first."""

        async def look(tx: Transaction) -> Page[MatchSummary]:
            ledger = await find_ledger(tx, guild)
            shown, pages = turn_to(page, size, ledger.matches)
            high = ledger.matches - shown * size
            rows = await tx.all(_MATCHES, ledger=ledger.ledger, low=high - size + 1, high=high)
            return Page(tuple([await _summary(tx, row) for row in rows]), shown, pages, ledger.matches)

        return await self._database.read(look)

    async def latest_in(self, guild: int, channel: int) -> MatchSummary | None:
        """The match that was last over in that channel."""

        async def look(tx: Transaction) -> MatchSummary | None:
            row = await tx.one(_LATEST_IN, ledger=(await find_ledger(tx, guild)).ledger, channel=channel)
            return await _summary(tx, row) if row else None

        return await self._database.read(look)

    async def match_hands(self, guild: int, match: int, page: int = 0, size: int = 10) -> Page[HandReport]:
        async def look(tx: Transaction) -> Page[HandReport]:
            key = {"ledger": (await find_ledger(tx, guild)).ledger, "match": match}
            total = (await tx.all(_HAND_COUNT, **key))[0][0]
            shown, pages = turn_to(page, size, total)
            rows = await tx.all(_HANDS, **key, skip=shown * size, size=size)
            return Page(await _hands(tx, rows), shown, pages, total)

        return await self._database.read(look)

    async def positions(self, guild: int, match: int) -> list[str] | None:
        """A line for `uno-bot replay` for each hand; None until the match is over."""

        async def look(tx: Transaction) -> list[str] | None:
            row = await tx.one(_MATCH, ledger=(await find_ledger(tx, guild)).ledger, match=match)
            if row is None or row["serial"] is None:
                return None
            return [hand[0] for hand in await tx.all(_POSITIONS, **row)]

        return await self._database.read(look)

    async def races(self, guild: int, page: int = 0, size: int = 10) -> Page[RaceReport]:
        """The races that have ended, the latest first."""

        async def look(tx: Transaction) -> Page[RaceReport]:
            ledger = await find_ledger(tx, guild)
            total = ledger.race - 1
            shown, pages = turn_to(page, size, total)
            high = total - shown * size
            rows = await tx.all(_RACES, ledger=ledger.ledger, low=high - size + 1, high=high)
            return Page(tuple([await _race(tx, row) for row in rows]), shown, pages, total)

        return await self._database.read(look)

    async def race(self, guild: int, race: int) -> RaceReport | None:
        """None until it has ended."""

        async def look(tx: Transaction) -> RaceReport | None:
            row = await tx.one(_RACES, ledger=(await find_ledger(tx, guild)).ledger, low=race, high=race)
            return await _race(tx, row) if row else None

        return await self._database.read(look)

    async def race_hands(self, guild: int, race: int, page: int = 0, size: int = 10) -> Page[HandReport]:
        """The hands that scored in a race, past or current, in the order they ended."""

        async def look(tx: Transaction) -> Page[HandReport]:
            ledger = await find_ledger(tx, guild)
            past = await tx.one(_RACES, ledger=ledger.ledger, low=race, high=race)
            total = past["hands"] if past else ledger.race_hands if race == ledger.race else 0
            shown, pages = turn_to(page, size, total)
            low = shown * size + 1
            rows = await tx.all(_RACE_HANDS, ledger=ledger.ledger, race=race, low=low, high=low + size - 1)
            return Page(await _hands(tx, rows), shown, pages, total)

        return await self._database.read(look)


async def _hands(tx: Transaction, rows: Sequence[Row]) -> tuple[HandReport, ...]:
    players: dict[int, Sequence[Row]] = {}
    for row in rows:
        if row["match"] not in players:
            players[row["match"]] = await tx.all(_ENTRANTS, **row)
    return tuple(_hand(row, players[row["match"]]) for row in rows)


def _hand(row: Row, players: Sequence[Row]) -> HandReport:
    seats = {players[seat.slot]["person"]: seat for seat in _SEATS.decode(row["seats"])}
    return HandReport(
        match=row["match"],
        number=row["number"],
        at=row["at"],
        winner=players[row["winner"]]["person"],
        points=row["points"],
        with_computers=bool(row["with_computers"]),
        names={person: players[seat.slot]["name"] for person, seat in seats.items()},
        totals={person: seat.total for person, seat in seats.items()},
        credits={person: seat.credit for person, seat in seats.items() if seat.race_points is not None},
        practice={person: seat.practice for person, seat in seats.items() if seat.practice},
        race=row["race"],
        race_points={p: seat.race_points for p, seat in seats.items() if seat.race_points is not None},
        titles=tuple(person for person, seat in seats.items() if seat.title),
        seats={person: seat.seat for person, seat in seats.items()},
        left=tuple(person for person, seat in seats.items() if seat.left),
        forfeit=bool(row["forfeit"]),
    )


async def _summary(tx: Transaction, row: Row) -> MatchSummary:
    placed = [player for player in await tx.all(_ENTRANTS, **row) if player["listed"] is not None]
    places = [
        msgspec.convert({**player, "id": player["person"]}, PlaceReport, strict=False)
        for player in sorted(placed, key=lambda player: player["listed"])
    ]
    hand_count = (await tx.all(_HAND_COUNT, **row))[0][0]
    known = {
        "id": row["match"],
        "over": row["serial"] is not None,
        "places": places,
        "hand_count": hand_count,
    }
    return msgspec.convert({**row, **known}, MatchSummary, strict=False)


async def _race(tx: Transaction, row: Row) -> RaceReport:
    ledger, board = row["ledger"], ranking.race_board(row["race"])
    champions = [
        Entry(1, person, name, await ranking.score_of(tx, ledger, board, person) or 0)
        for person, name in await tx.all(_CHAMPIONS, **row)
    ]
    champions.sort(key=lambda entry: (-entry.score, entry.id))
    return RaceReport(row["race"], row["started"], row["ended"], row["hands"], tuple(champions))
