"""The clock is set forward or back, while a table is live or while the bot is down."""

import msgspec
import pytest

from bot.tables import deadlines, lobby, seats, votes
from bot.tables.clocks import shifted
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.options import Options, with_length
from bot.tables.registry import Tables
from bot.tables.venue import ChannelVenue
from tests.club.club import arranged
from tests.tables.test_races import ANN, BOB, CAT, tap

DAY, START = 86_400, 1_800_000_000


@pytest.fixture
async def busy(tables):
    """A timed match with a vote open and an UNO forgotten."""
    tables.context.clock.now = START
    table = await tables.open(
        ChannelVenue(1, 2), Person(ANN, "Ann"), Setup(with_length(Options(), minutes=5))
    )
    for person in (BOB, CAT):
        await table.act(seats.join, Person(person, "Someone"))
    await table.act(lobby.start, ANN)
    await table.act(arranged, ["R1 R2", "R3 R4 R5", "B1 B2"], "R9")
    await table.act(votes.propose, Person(BOB, "Someone"), "stop")
    await tap(table, ANN, "play R1")
    return table


def waits(match, now):
    times = match.deadline, match.votes[0].until, match.clock.ends, deadlines.due(match)
    return [time - now for time in times]


def times_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [time for part in value for time in times_in(part)]
    return [value] if isinstance(value, int | float) and abs(value - START) < 2 * DAY else []


async def test_every_time_in_a_match_is_shifted(busy):
    before, after = (times_in(msgspec.to_builtins(match)) for match in (busy.match, shifted(busy.match, DAY)))
    assert len(before) >= 9 and after == [time + DAY for time in before]


@pytest.mark.parametrize("step", [DAY, -DAY])
async def test_a_step_and_the_step_back_change_no_time_that_is_left(tables, busy, step):
    context, before = tables.context, waits(busy.match, START)
    for total in (step, 0):
        context.clock.now, context.corrections = START + total, lambda total=total: total
        match = await busy.act(deadlines.tick)
        assert waits(match, START + total) == before
        assert not any(player.timeouts for player in match.players)


@pytest.mark.parametrize("step", [DAY, -DAY, -20])
async def test_after_a_restart_no_deadline_is_longer_than_its_timer(tables, busy, step):
    waiting = await tables.open(ChannelVenue(1, 3), Person(ANN, "Ann"), Setup())
    tables.close()
    tables.context.clock.now = now = START + step
    again = Tables(tables.context)
    match, opened = (await again.get(busy.match.id)).match, (await again.get(waiting.match.id)).match
    again.close()
    assert waits(match, now) == [60, 60, 300, 4]
    assert opened.deadline - now == 600 and opened.anyone_starts - now <= 120
