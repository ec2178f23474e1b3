"""What the database holds, read from outside the bot, with every hand replayed move by move."""

import functools
import sqlite3
from contextlib import closing
from typing import NamedTuple

import msgspec

from bot.engine.deal import turn_up
from bot.engine.moves import parse_move
from bot.engine.play import apply
from bot.engine.position import read_position, set_up
from bot.tables.match import Match

QUERIES = (
    "SELECT data FROM snapshots",
    "SELECT match, finished, aborted, started, ended FROM matches WHERE ended IS NOT NULL",
    "SELECT match, number, points, position FROM hands",
    "SELECT name, score FROM scores JOIN members USING (ledger, person) WHERE board = 'all_time'",
)


class Scored(NamedTuple):
    points: int
    states: tuple


class Saved:
    def __init__(self, snapshots, ended, hands, all_time):
        decoded = (msgspec.json.decode(bytes(data), type=Match) for (data,) in snapshots)
        self.matches = {match.id: match for match in decoded}
        self.finished = {match for match, finished, *_ in ended if finished}
        self.aborted = {match for match, _, aborted, *_ in ended if aborted}
        self.times = {match: (began, end) for match, _, _, began, end in ended}
        self.hands = {(match, n): Scored(points, _replayed(text)) for match, n, points, text in hands}
        self.all_time = dict(map(tuple, all_time))

    def deals(self, match):
        """Each hand's number, and all the states that it has been in."""
        deals = {number: hand.states for (of, number), hand in self.hands.items() if of == match}
        if deal := match in self.matches and self.matches[match].deal:
            deals[deal.number] = _states(deal.opening, deal.moves, deal.reshuffles)
            assert deals[deal.number][-1] == deal.hand, f"the moves of match {match} do not lead to its cards"
        return deals


async def read(url):
    """All in one transaction."""
    if url.startswith("sqlite"):
        # Read-only, so that folding in a killed process's log is left to the next process.
        with closing(sqlite3.connect(f"file:{url.removeprefix('sqlite:///')}?mode=ro", uri=True)) as file:
            file.execute("BEGIN")
            return Saved(*[file.execute(query).fetchall() for query in QUERIES])
    import asyncpg

    connection = await asyncpg.connect(url)
    try:
        async with connection.transaction(isolation="repeatable_read"):
            return Saved(*[await connection.fetch(query) for query in QUERIES])
    finally:
        await connection.close()


@functools.cache
def _replayed(text):
    position = read_position(text)
    return _states(set_up(position), map(parse_move, position.moves), position.reshuffles)


def _states(opening, moves, reshuffles):
    orders = iter(reshuffles)

    def shuffle(pile):
        pile[:] = next(orders).split()

    states = [turn_up(opening, shuffle)[0]]
    for move in moves:
        states.append(apply(states[-1], move, shuffle)[0])
    return tuple(states)
