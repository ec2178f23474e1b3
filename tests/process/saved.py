"""What the database holds, read from outside the bot, with every hand replayed move by move."""

import functools
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from typing import NamedTuple

import msgspec

from bot.engine.deal import turn_up
from bot.engine.moves import parse_move
from bot.engine.play import apply
from bot.engine.position import read_position, set_up
from bot.storage.crediting.roster import StoredSeat
from bot.tables.match import Match

QUERIES = (
    "SELECT data FROM snapshots",
    "SELECT match, finished, aborted, started, ended FROM matches WHERE ended IS NOT NULL",
    "SELECT match, number, points, position, seats, ledger, at, race, race_serial FROM hands",
    "SELECT match, slot, person, name, computer, total FROM entrants",
    "SELECT board, person, score FROM scores WHERE board NOT IN ('rating', 'wins', 'nights')",
    "SELECT match, points, position, person, level, day, rung FROM solo_hands",
    "SELECT person, beaten FROM ladders",
    "SELECT person, level, hands, won FROM solo_records",
)


class Scored(NamedTuple):
    points: int
    states: tuple
    slots: dict  # by seat
    ledger: int
    at: float
    order: tuple
    chosen: tuple  # each move that was not made in someone's name, with the state before it


class Entrant(NamedTuple):
    person: int
    name: str
    computer: bool
    total: int


class SoloHand(NamedTuple):
    points: int
    states: tuple
    took_a_turn: bool
    person: int
    level: str
    day: int
    rung: int


class Saved:
    def __init__(self, snapshots, ended, hands, entrants, scores, solo_hands, ladders, solo_records):
        decoded = (msgspec.json.decode(bytes(data), type=Match) for (data,) in snapshots)
        self.matches = {match.id: match for match in decoded}
        self.finished = {match for match, finished, *_ in ended if finished}
        self.aborted = {match for match, _, aborted, *_ in ended if aborted}
        self.times = {match: (began, end) for match, _, _, began, end in ended}
        self.hands = {
            (match, number): Scored(
                points,
                _replayed(text),
                _slots(seats),
                ledger,
                at,
                (race, serial or 0),
                _chosen(text, bytes(seats)),
            )
            for match, number, points, text, seats, ledger, at, race, serial in hands
        }
        self.entrants = defaultdict(dict)
        for match, slot, *entrant in entrants:
            self.entrants[match][slot] = Entrant(*entrant)
        self.boards = Counter({(board, person): score for board, person, score in scores})
        self.solo_hands = {
            match: SoloHand(points, _replayed(text), _took_a_turn(text), *rest)
            for match, points, text, *rest in solo_hands
            if text
        }
        self.given_up = {match for match, _, text, *_ in solo_hands if not text}
        self.ladders = Counter(dict(map(tuple, ladders)))
        self.solo_records = Counter()
        for person, level, played, won in solo_records:
            self.solo_records.update({(person, level, "hands"): played, (person, level, "won"): won})

    def deals(self, match):
        """Each hand's number, and all the states that it has been in."""
        deals = {number: hand.states for (of, number), hand in self.hands.items() if of == match}
        if match in self.solo_hands:
            deals[1] = self.solo_hands[match].states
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


def _slots(seats):
    return {seat.seat: seat.slot for seat in msgspec.json.decode(bytes(seats), type=list[StoredSeat])}


@functools.cache
def _chosen(text, seats):
    unchosen = {n for seat in msgspec.json.decode(seats, type=list[StoredSeat]) for n in seat.unchosen}
    made = zip(_replayed(text), map(parse_move, read_position(text).moves), strict=False)
    return tuple(pair for number, pair in enumerate(made) if number not in unchosen)


@functools.cache
def _took_a_turn(text):
    return any(move.startswith(("0 play", "0 draw")) for move in read_position(text).moves)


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
