"""A process that runs for months keeps nothing of the matches that are not in play."""

import gc
import weakref

from discord import ui


def is_freed(table):
    gc.collect()
    return table() is None


async def test_a_finished_match_is_freed(club):
    ann, _ = await club.deal(["R1", "B1 B2"], top="R9", options={"target": 0})
    table = weakref.ref(club.live_table())
    assert not is_freed(table)
    await ann.tap("R1")
    await club.wait(10)
    assert club.public("Rematch") and is_freed(table)


async def test_a_paused_match_is_freed_and_can_still_be_resumed(club):
    (ann,) = await club.deal(["R1 R2", "B1 B2"], top="R9", options={"computers": 1})
    table = weakref.ref(club.live_table())
    await ann.run("uno pause")
    await club.wait(15 * 60)
    assert is_freed(table)
    await ann.tap("Resume", club.table)
    assert ann.hand.cards == ["R1", "R2"]


async def test_the_buttons_that_a_move_draws_do_not_wait_for_the_collector(club):
    def buttons():
        return sum(isinstance(each, ui.Button) for each in gc.get_objects())

    ann, _ = await club.deal(["R1 R2 R3", "B1 B2"], top="R9")
    gc.collect()
    gc.disable()
    try:
        before = buttons()
        await ann.tap("R1")
        assert buttons() == before
    finally:
        gc.enable()
