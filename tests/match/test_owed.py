"""A message that cannot be written now is owed, not lost."""

import contextlib

import pytest

from tests.match.test_channel import deny, reactions

HANDS = ["R5 R6", "R1 R2 B5"]


@contextlib.contextmanager
def refusing(club, channel, **codes):
    """Discord refuses these methods in that channel, and sends no event when it stops."""
    for method, code in codes.items():
        status = 403 if code < 50083 else 400
        club.env.inject_error(method, f"/channels/{channel.id}/*", status=status, code=code, times=None)
    yield
    club.backend.faults.clear()


@contextlib.contextmanager
def denied(club, channel, **permissions):
    deny(club, **permissions)
    yield
    deny(club)


WAYS = {
    "no Send Messages": lambda *at: denied(*at, send_messages=True),
    "no View Channel": lambda *at: denied(*at, view_channel=True),
    "timed out": lambda *at: refusing(*at, POST=50013, PUT=50013),
    "no access": lambda *at: refusing(*at, POST=50001, PATCH=50001, DELETE=50001, PUT=50001),
    "locked": lambda *at: refusing(*at, POST=160005, PATCH=50083, DELETE=50083, PUT=50083),
}
barred = pytest.mark.parametrize("bar", WAYS.values(), ids=WAYS)


def count(club, words):
    return sum(words in shown or words in shown.labels for shown in club.messages())


async def go_out(club, ann, bob):
    for person, label in ((ann, "UNO!"), (ann, "R5"), (bob, "R1"), (ann, "R6")):
        await person.tap(label)


@pytest.mark.slow
@barred
@pytest.mark.parametrize("restart", [False, True])
async def test_the_record_and_the_result_are_posted_once_it_is_allowed_again(club, bar, restart):
    ann, bob = await club.deal(HANDS, top="R9", options={"target": 0})
    await club.wait(25)
    assert count(club, "it is your turn") == 1
    with bar(club, club.channel):
        await go_out(club, ann, bob)
        if restart:
            await club.restart()
        sent = len(club.env.http_requests)
        await club.wait(3600)
        assert not count(club, "Rematch")
        assert len(club.env.http_requests) - sent < 30
    await club.wait(15 * 60)
    assert ["wins hand 1" in shown for shown in club.messages()] == [True, False]
    assert count(club, "Rematch") == 1
    assert await club.store.matches.in_channel(club.channel.id) == []


@barred
async def test_afterwards_there_is_one_table_one_ping_and_the_open_vote(club, bar):
    ann, bob = await club.deal(HANDS, top="R9", choose=["5 minutes a turn"])
    await club.wait(25)
    with bar(club, club.channel):
        await go_out(club, ann, bob)
        await club.arrange(HANDS, "R9")
        await club.wait(21)
        await ann.run("uno pause")
    await club.wait(40)
    assert [count(club, words) for words in ("wins hand 1", "Catch!", "it is your turn")] == [1, 1, 1]
    assert count(club, "Pause the match?") == 1
    assert "Hand 2" in club.table and reactions(club.table) == ["📣"]


async def test_a_change_of_permissions_brings_what_is_owed_at_once(club):
    ann, bob = await club.deal(HANDS, top="R9", options={"target": 0})
    with denied(club, club.channel, send_messages=True):
        await go_out(club, ann, bob)
        await club.wait(3600)
    await club.wait(1)
    assert count(club, "Rematch") == 1


async def test_while_no_new_table_may_be_posted_the_old_one_is_kept_current(club):
    ann, bob = await club.deal(HANDS, top="R9")
    deny(club, send_messages=True)
    await go_out(club, ann, bob)
    assert "Hand 2" in club.table


async def test_in_an_archived_thread_a_new_table_takes_the_place_of_the_old(club):
    thread = club.thread()
    ann, _ = await club.deal(["R5 R6 R7", "R1 R2"], top="R9", people=club.people(2, channel=thread))
    with refusing(club, thread, PATCH=50083):
        await ann.tap("R5")
    assert ["Ann played" in shown for shown in club.messages(thread)] == [True]


async def test_a_result_is_owed_for_thirty_days(club):
    ann, bob = await club.deal(HANDS, top="R9", options={"target": 0})
    deny(club, send_messages=True)
    await go_out(club, ann, bob)
    await club.restart(down=29 * 86400)
    assert await club.store.matches.in_channel(club.channel.id)
    await club.restart(down=86400)
    await club.wait(6 * 3600)
    assert await club.store.matches.in_channel(club.channel.id) == []
