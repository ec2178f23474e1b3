"""Short ways to put matches into a store, and to read back all that it holds."""

import itertools
import random
from contextlib import aclosing, asynccontextmanager
from typing import get_args

from bot.storage import (
    BoardName,
    Change,
    HandResult,
    MatchResult,
    NightPlace,
    NightResult,
    Place,
    SavedNight,
    SeatResult,
    Snapshot,
    SoloResult,
)
from bot.storage.db.address import locate
from bot.storage.db.opening import database_at
from bot.storage.db.schema import metadata
from cogs.solo.queries.reports import DailyDeal
from tests.stores import WholeStore

GUILD, ELSEWHERE = 700 << 22, 701 << 22
ANN, BOB, CAT, DAN = (0x1122334455667700 + n for n in range(1, 5))
NAMES = {ANN: "Annabelle Q", BOB: "Bobby Z", CAT: "Catherine X", DAN: "Daniel Y"}
NOW = 1_798_761_600.0 - 3600  # the last hour of 2026, UTC
BOARDS = get_args(BoardName)

_ids = itertools.count(1 << 61)


def snapshot(
    match=1, version=1, *, guild=GUILD, channel=None, state="live", people=(ANN, BOB), at=NOW, data=b"x"
):
    return Snapshot(match, guild, channel or match, state, version, people, at, data)


async def daily_try(store, person, *, guild=GUILD, day=None, turns=9, cards=0, hints=0):
    """Played to its end, and won unless they are left with `cards`. Gives its report."""
    day = day or int(NOW // 86400)
    await store.daily.keep(DailyDeal(day, "seed", 11))
    match = await store.daily.enter(guild, day, person, name_of(person))
    seat = SeatResult(person, name_of(person), False, not cards, 0)
    hand = HandResult(1, person, 0, True, (seat,), "{}")
    winner = "Chip" if cards else None
    result = SoloResult(
        person, seat.name, "normal", 2, "standard", day, hints, turns, cards, winner, seat.won, 0, hand
    )
    over = snapshot(match, guild=guild, channel=-match, state="over", people=(person,), at=day * 86400)
    await store.matches.commit(Change(over, solo=result))
    await store.matches.delete(match)
    return await store.solo.report(match, person, guild)


def name_of(person):
    return NAMES.get(person, f"Player {person % 1000}")


def is_computer(person):
    return -100 < person < 0


class Match:
    def __init__(self, store, *players, guild=GUILD, channel=None):
        self.store, self.players, self.guild, self.channel = store, players, guild, channel
        self.id = next(_ids)
        self.version = self.hands = 0
        self.totals = dict.fromkeys(players, 0)

    @property
    def with_computers(self):
        return any(map(is_computer, self.players))

    async def save(self, hand=None, result=None, at=NOW):
        state = "over" if result else "live"
        saved = snapshot(
            self.id,
            self.version + 1,
            guild=self.guild,
            channel=self.channel,
            state=state,
            people=self.players,
            at=at,
        )
        await self.store.matches.commit(Change(saved, hand, result))
        self.version += 1

    def hand(self, winner, credit, practice=0, partner=None, **counts):
        self.hands += 1
        seats = []
        loser = next((p for p in self.players if p not in (winner, partner) and not is_computer(p)), None)
        for player in self.players:
            won = player in (winner, partner)
            self.totals[player] = self.totals.get(player, 0) + won * (credit + practice)
            earned = (
                {"credit": credit, "practice": practice, **counts} if won and not is_computer(player) else {}
            )
            if player == loser:
                earned = {"given": credit}
            seats.append(
                SeatResult(player, name_of(player), is_computer(player), won, self.totals[player], **earned)
            )
        return HandResult(
            self.hands, winner, credit + practice, self.with_computers, tuple(seats), f"hand {self.hands}"
        )

    async def win(self, *args, at=NOW, **kwargs):
        await self.save(self.hand(*args, **kwargs), at=at)
        return await self.store.history.hand(self.guild, self.id, self.hands)

    def result(self, *order, finished=True):
        """`order` is of players or tuples of partners, best first."""
        teams = [team if isinstance(team, tuple) else (team,) for team in order or self.players]
        places = tuple(
            Place(p, name_of(p), is_computer(p), self.totals.get(p, 0), n + 1, n, finished and n == 0)
            for n, team in enumerate(teams)
            for p in team
        )
        return MatchResult(NOW - 60, "classic", 500, finished, self.with_computers, b"{}", places)

    async def end(self, *order, finished=True, at=NOW):
        await self.save(result=self.result(*order, finished=finished), at=at)
        await self.store.matches.delete(self.id)
        return await self.store.history.match(self.guild, self.id)


async def night(store, *order, guild=GUILD, started=NOW, ranked=True, channel=None):
    """One that is over, with these people placed best first."""
    number = next(_ids)
    places = tuple(NightPlace(n, p, name_of(p), 50 - n, 10 * n) for n, p in enumerate(order, 1))
    result = NightResult(number, started, 3, places, ranked, channel)
    await store.nights.commit(SavedNight(number, guild, "over", 1, order, b"x"), result=result)
    await store.nights.delete(number)
    return result


async def season(store, guild=GUILD, matches=6):
    """A bit of everything, with Ann in every match."""
    rng = random.Random(guild)
    for n in range(matches):
        match = Match(store, ANN, *rng.sample([BOB, CAT, DAN, -1], 2), guild=guild)
        await match.win(ANN, 300, practice=20 * match.with_computers, calls=1)
        await match.win(rng.choice(match.players), rng.randint(1, 200))
        await match.end(*rng.sample(match.players, 3), finished=n != 2)
    await night(store, ANN, BOB, CAT, guild=guild)


async def scores(store, board, guild=GUILD, now=NOW, **kwargs):
    return {
        e.id: e.score for e in (await store.standings.board(guild, board, now, size=1000, **kwargs)).items
    }


@asynccontextmanager
async def opened(url):
    store = await WholeStore.open(url)
    try:
        yield store
    finally:
        await store.close()


async def sql(url, *statements):
    async def run(db):
        results = [await db.exec_driver_sql(statement) for statement in statements]
        return [list(map(tuple, result)) if result.returns_rows else [] for result in results]

    async with aclosing(database_at(locate(url))) as database:
        return await database.write(run)


async def contents(url):
    """The rows of every table that has any."""
    rows = await sql(url, *(f"SELECT * FROM {table}" for table in metadata.tables))
    return {table: set(found) for table, found in zip(metadata.tables, rows, strict=True) if found}
