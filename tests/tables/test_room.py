"""How many tables one member may have, on a real database."""

import asyncio

import pytest

from bot.tables import leaving, lobby, seats
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.refusals import Refusal, Why
from bot.tables.registry import Tables
from bot.tables.venue import ChannelVenue
from tests.tables.test_races import race

ANN, BOB = Person(11, "Ann"), Person(12, "Bob")


async def dealt(tables, channel):
    return await tables.open(ChannelVenue(1, channel), ANN, Setup(computers=("easy",)), lobby.dealt)


async def refused(opening):
    with pytest.raises(Refusal) as refusal:
        await opening
    return refusal.value.why


async def test_matches_count_on_their_own_server_and_after_a_restart(tables):
    for channel in range(1, 6):
        await dealt(tables, channel)
    assert await refused(dealt(tables, 6)) is Why.TOO_MANY_LOBBIES
    await tables.open(ChannelVenue(2, 7), ANN, Setup())
    await tables.open(ChannelVenue(1, 8), BOB, Setup())
    tables.close()
    again = Tables(tables.context)
    await again.wake_all(lambda: False)
    assert await refused(dealt(again, 6)) is Why.TOO_MANY_LOBBIES
    await (await again.at(1)).act(seats.stop)
    await dealt(again, 6)
    again.close()


async def test_taps_at_one_moment_pass_no_limit(tables):
    opening = [tables.open(ChannelVenue(1, channel), ANN, Setup()) for channel in range(1, 21)]
    assert (await race(tables, None, *opening)).count(None) == 5


async def test_nor_do_they_make_threads_for_nothing(tables):
    made = []

    async def make():
        made.append(venue := ChannelVenue(1, len(made) + 1, thread=True))
        await asyncio.sleep(0.01)
        return venue

    ends = await race(tables, None, *(tables.open_in_new(1, make, ANN, Setup()) for _ in range(20)))
    assert ends.count(None) == len(made) == 5


async def test_pausing_and_resuming_is_no_way_round(tables):
    first = await dealt(tables, 1)
    await first.act(seats.suspend)
    for channel in range(2, 7):
        await dealt(tables, channel)
    assert await refused(tables.resume(first, ANN.id)) is Why.TOO_MANY_LOBBIES


async def test_nor_is_handing_each_lobby_to_a_second_account(tables):
    for channel in range(1, 6):
        table = await tables.open(ChannelVenue(1, channel), ANN, Setup())
        await table.act(seats.join, BOB)
        await table.act(leaving.leave_lobby, ANN.id)
    assert await refused(dealt(tables, 6)) is Why.TOO_MANY_LOBBIES
