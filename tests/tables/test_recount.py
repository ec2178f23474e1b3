"""The standings after real play on `bot.tables`."""

import asyncio
import json
import random
from collections import Counter
from datetime import datetime
from typing import get_args

import pytest
from msgspec.structs import replace

from bot import players
from bot.engine.position import read_position, set_up
from bot.engine.replay import replay
from bot.engine.rules import Rules
from bot.storage import BoardName
from bot.tables import deadlines, leaving, lobby, seats, turns
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.options import PRESETS, Options
from bot.tables.registry import Tables
from bot.tables.table import TableContext
from bot.tables.venue import ChannelVenue
from tests.databases import database_url  # noqa: F401
from tests.stores import WholeStore
from tests.tables.recount import Recount, in_new_york

SERVERS = (700 << 22, 701 << 22, 702 << 22)
PEOPLE = range(1001, 1008)
SLEEPY = 1001
GUARDED, REGULARS = SERVERS[0], range(1002, 1006)
HALLOWEEN = datetime.fromisoformat("2026-10-31T10:00Z").timestamp()


class Process:
    """The tables of a bot whose clock moves only when the test moves it."""

    def __init__(self, url):
        self.url, self.now, self.rng = url, HALLOWEEN, random.Random(5)

    async def start(self):
        self.store = await WholeStore.open(self.url)
        # Out of touch with its players, a table meets no deadline by itself.
        self.tables = Tables(
            TableContext(self.store, lambda: self.now, 0, self.rng, lambda guild, channel: None)
        )

    async def stop(self):
        self.tables.close()
        await self.tables.context.tasks.close()
        await self.store.close()

    async def deal(self, guild, channel, people, rules, computers=0, ranked=True):
        host, *others = (Person(person, f"P{person}") for person in people)
        table = await self.tables.open(
            ChannelVenue(guild, channel), host, Setup(Options(rules, ranked=ranked), ("easy",) * computers)
        )

        def seated(match, at):
            for person in others:
                match = seats.join(match, at, person)
            return lobby.start(match, at, host.id)

        await table.act(seated)
        return table

    async def scores(self, guild, name, **options):
        board = await self.store.standings.board(guild, name, self.now, size=100, **options)
        for entry in board.items:
            assert entry.place == 1 + sum(other.score > entry.score for other in board.items)
        return {entry.id: entry.score for entry in board.items}


@pytest.fixture
async def process(database_url):  # noqa: F811
    running = Process(database_url)
    await running.start()
    yield running
    await running.stop()


def some_turns(match, at, moves_made):
    """Many moves saved as one, up to the end of the hand."""
    if match.paused:
        return seats.resume(match, at, match.people[0].id)
    if match.phase == "between":
        return deadlines.tick(match, at._replace(now=match.deadline))
    for _ in range(40):
        player = match.on_turn
        if player.played_by or player.id == SLEEPY or match.call_due:
            match = deadlines.tick(match, at._replace(now=deadlines.due(match)))
        else:
            move = players.choose("normal", match.deal.view(match.deal.hand.turn), at.rng)
            match = turns.tap(match, at, player.id, match.turn, move)
            moves_made[player.id] += 1
        if match.phase != "hand" or match.paused:
            break
    return match


class Sitting:
    """One match, with the test's own notes on it."""

    def __init__(self, table, recount):
        match = table.match
        self.id, self.recount = match.id, recount
        self.people = [player.id for player in match.players]
        self.rated = not any(player.level for player in match.players)
        self.leavers, self.left_holding, self.exits = set(), [], {}
        self.ranked, self.moves_made, self.counted = match.options.ranked, Counter(), False

    async def step(self, process, seen):
        table = await process.tables.get(self.id)
        before, luck = table.match, process.rng.random()
        if luck < 0.03:
            await table.act(seats.stop)
        elif luck < 0.12 and before.people:
            leaver = process.rng.choice(before.people)
            self.leavers.add(leaver.id)
            if before.phase == "hand":
                seat = before.deal.seats.index(leaver.key)
                self.left_holding.append((leaver.id, seat, before.deal.hand.cards[seat]))
            await table.act(leaving.leave, leaver.id)
            seen[f"left {before.rules.mode}"] += 1
        else:
            await table.act(some_turns, self.moves_made)
        match = table.match
        absent = self.leavers or any(player.timeouts >= 3 for player in match.players)
        unopposed = any(player.timeouts for player in match.players) and len(+self.moves_made) < 2
        begun = self.counted or sum(made >= 2 for made in self.moves_made.values()) >= 2
        deserted = self.rated and (absent or unopposed) and not begun
        counts = self.ranked and not deserted
        if before.phase == "hand" and match.deal.hand.winner is not None:
            if counts:
                self.recount.hand(match, self.left_holding, self.moves_made, process.now)
            self.left_holding, self.counted = [], not deserted
            self.exits = {p.id: match.deal.number for p in match.players if p.status == "out"} | self.exits
            seen["won while away"] += match.at(match.deal.hand.winner).away
        if match.phase != "over":
            return False
        seen[match.rules.mode if match.decided else "aborted" if match.aborted else "stopped"] += 1
        seen["friendly"] += not self.ranked
        assert deserted or not match.aborted
        if match.decided and self.rated and counts:
            self.recount.match(match, self.people, self.leavers, self.exits, self.moves_made, process.now)
        await process.tables.retire(table)
        await self.check_replay(process.store, match.guild, seen)
        return True

    async def check_replay(self, store, guild, seen):
        report = await store.history.match(guild, self.id)
        for line, hand in zip(await store.history.positions(guild, self.id), report.hands, strict=True):
            position = read_position(line)
            result = replay(position, lambda pile: pytest.fail("a reshuffle is missing"))
            assert result["refused"] == []
            # In pairs, a computer comes after the leaver whose seat it took.
            totals = {seat: hand.totals[player] for player, seat in hand.seats.items()}
            assert totals == dict(enumerate(result["scores"]))
            seen["reshuffles"] += len(position.reshuffles)


@pytest.mark.slow
async def test_after_a_hundred_matches_every_board_equals_a_recount(process):
    rng, seen = process.rng, Counter()
    recounts = {guild: Recount() for guild in SERVERS} | {GUARDED: Recount(in_new_york, guard=True)}
    await process.store.seasons.change(GUARDED, process.now, time_zone="America/New_York", guard=True)
    sittings, waiting = [], list(range(1, 101))
    while sittings or waiting:
        process.now += 300
        if waiting and len(sittings) < 5:
            channel = waiting.pop()
            guild = SERVERS[channel // 3 % 3]
            mode = ("classic", "pairs", "elimination")[channel % 3]
            rules = replace(rng.choice(list(PRESETS.values())), mode=mode, target=rng.choice((0, 40, 80)))
            count, computers = rng.choice((4, 6) if mode == "pairs" else (2, 3, 5)), rng.choice((0, 0, 1))
            people = rng.sample(PEOPLE, count - computers)
            if guild == GUARDED:  # the same few, or the guard would never apply
                people, computers = REGULARS[: 4 if mode == "pairs" else 2], 0
                rules = replace(rules, target=5 * rules.target)
            table = await process.deal(guild, channel, people, rules, computers, ranked=rng.random() > 0.1)
            sittings.append(Sitting(table, recounts[guild]))
        elif rng.random() < 0.015:
            await process.stop()
            await process.start()
            seen["restarts"] += 1
        elif rng.random() < 0.006:
            guild, person = rng.choice(SERVERS), rng.choice(PEOPLE)
            seen["strikes"] += person in recounts[guild].boards["all_time"]
            recounts[guild].strike(person)
            await process.store.standings.strike(guild, person)
        elif await (sitting := rng.choice(sittings)).step(process, seen):
            sittings.remove(sitting)

    assert in_new_york(process.now).day >= 2, "the day of 25 hours is not over"
    for guild, recount in recounts.items():
        for name in get_args(BoardName):
            assert await process.scores(guild, name) == recount.board(name, process.now), name
        assert (
            await process.scores(guild, "month", season="2026-10") == recount.board("month", HALLOWEEN) != {}
        )
        seen += recount.seen
        assert recount.races
        for number, race in enumerate(recount.races, 1):
            assert await process.scores(guild, "race", race=number) == race
    modes = ("classic", "pairs", "elimination")
    assert sum(seen[ending] for ending in (*modes, "stopped", "aborted")) == 100
    for event in (
        *modes,
        *(f"left {m}" for m in modes),
        "stopped",
        *("aborted", "friendly", "capped", "unrated", "strikes"),
        "restarts",
        "reshuffles",
        "won while away",
    ):
        assert seen[event], event


@pytest.mark.parametrize("second_winner", [1001, 1002])
async def test_two_channels_that_finish_at_once_give_one_title_and_lose_no_points(process, second_winner):
    guild = SERVERS[0]

    async def about_to_win(channel, winner, cards):
        table = await process.deal(guild, channel, (winner, 1003), Rules(target=0))
        hand = set_up(
            read_position(json.dumps({"hands": ["R5", cards], "top": "R9", "rules": {"target": 0}}))
        )
        match = await table.act(lambda match, at: match.with_deal(hand=hand))
        (move,) = (move for move in match.deal.view(0).legal if move.kind == "play")
        return table.act(turns.tap, winner, match.turn, move)

    for channel, person in enumerate({1001, second_winner}, 10):
        await (await about_to_win(channel, person, "W W W W W4 W4 W4 W4"))
    await asyncio.gather(await about_to_win(1, 1001, "W W4"), await about_to_win(2, second_winner, "W W4"))

    assert sum((await process.scores(guild, "titles")).values()) == 1
    all_time = await process.scores(guild, "all_time")
    assert all_time == ({1001: 600} if second_winner == 1001 else {1001: 500, 1002: 500})
    archived, current = await process.scores(guild, "race", race=1), await process.scores(guild, "race")
    assert list(current.values()) == [100]
    assert Counter(archived) + Counter(current) == all_time
