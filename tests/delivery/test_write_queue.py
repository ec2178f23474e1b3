"""What is written first when there is more to do than time for it."""

import asyncio
import contextlib
from functools import partial

import pytest

from bot.delivery.queue import Rank, WriteQueue
from tests.delivery.hurry import hurried

MOST_SOCKETS = 1024


@hurried
async def test_the_player_on_turn_is_served_before_the_table_and_the_table_before_the_other_hands():
    queue, started = WriteQueue(), []
    for rank in (Rank.UNHURRIED, Rank.PUBLIC, Rank.AWAITED):
        queue.add(partial(started.append, rank), rank)
    await asyncio.sleep(0.01)
    assert started == [Rank.AWAITED, Rank.PUBLIC, Rank.UNHURRIED]


@pytest.mark.parametrize("rank", Rank)
@hurried
async def test_a_write_gives_way_to_a_tap_but_not_for_long_enough_to_be_noticed(rank):
    queue, started = WriteQueue(), []
    queue.tap_began()
    queue.add(partial(started.append, rank), rank)
    await asyncio.sleep(0.005)
    assert not started
    await asyncio.sleep(0.1)
    assert started


@hurried
async def test_a_stream_of_taps_and_new_hands_does_not_starve_the_table():
    queue, started = WriteQueue(), []
    queue.tap_began()
    queue.add(partial(started.append, "table"), Rank.PUBLIC)
    for _ in range(10):
        queue.add(partial(started.append, "hand"), Rank.AWAITED)
        await asyncio.sleep(0.007)
    assert "table" in started


@hurried
async def test_a_stream_of_taps_does_not_leave_the_other_hands_stale():
    queue, started = WriteQueue(), []
    queue.add(partial(started.append, "hand"), Rank.UNHURRIED)
    for _ in range(100):
        queue.tap_began()
        await asyncio.sleep(0.01)
    assert started


@hurried
async def test_requests_that_hang_cannot_use_up_the_sockets_and_the_rest_follow_when_they_end():
    queue, started = WriteQueue(), []
    with contextlib.ExitStack() as hanging:

        def write():
            queue.request_began()
            started.append(hanging.callback(queue.request_ended))

        for _ in range(MOST_SOCKETS):
            queue.add(partial(write), Rank.UNHURRIED)
        await asyncio.sleep(1)
        before = len(started)
        assert 0 < before < MOST_SOCKETS / 2
    await asyncio.sleep(1)
    assert len(started) > before
    while len(started) < MOST_SOCKETS:
        hanging.close()
        await asyncio.sleep(1)
    hanging.close()
