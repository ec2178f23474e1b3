import asyncio
import contextlib
import time

import pytest

from tests.process import saved
from tests.process.host import until
from tests.wire.faults import KINDS
from tests.wire.players import DRAW

TIMER = 15
MOVES = ("play", "draw", "pass", "challenge", "colour")


async def test_a_dropped_gateway_resumes_and_an_event_delivered_twice_counts_once(host, discord):
    discord.faults.repeat_rate = 1
    await host.start()
    party = await host.one_match()
    for resumes, cut in enumerate((discord.gateway.drop, discord.gateway.ask_to_reconnect), 1):
        cut()
        await party.play(moves=2)
        await until(lambda resumes=resumes: discord.gateway.resumes == resumes)
    stored = await host.audit(hands=party.players)

    assert discord.gateway.identifies == 1
    (match,) = stored.matches.values()
    taps = discord.meters.interactions
    made = sum(move.kind in MOVES for move in match.deal.moves)
    # A tap that a stalled machine left unanswered may have counted all the same.
    assert party.moves <= made <= party.moves + sum(not tap.answer_type for tap in taps)
    shown = "\n".join(message.text for message in party.channel.messages.values())
    assert "already had a match" not in shown or sum(tap.name == "uno start" for tap in taps) > 1
    answers = [r for r in discord.meters.requests if "callback" in r.route]
    slow = [tap for tap in taps if not tap.answered_at or tap.answered_at - tap.sent_at > 1]
    assert len(answers) <= len(taps) + 2 * len(slow)
    assert not host.errors()


@pytest.mark.slow
async def test_play_goes_on_when_the_session_cannot_be_resumed(host, discord):
    host.seat(2)
    await host.start()
    async with host.playing():
        await host.all_move()
        discord.gateway.drop(resumable=False)
        await until(lambda: discord.gateway.identifies == 2)
        await host.all_move()
    await host.audit(hands=host.players)


@contextlib.contextmanager
def every_request_fails(discord, kinds=("500",)):
    discord.faults.rate, discord.faults.kinds = 1, kinds
    yield
    discord.faults.rate = 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "outage", [lambda discord: discord.outage(), every_request_fails], ids=["all", "rest"]
)
async def test_an_outage_times_nobody_out_and_the_turn_then_has_its_full_time(host, discord, outage):
    await host.start()
    party = await host.one_match(choose=[f"{TIMER} seconds a turn"])
    (before,) = (await host.audit()).matches.values()
    with outage(discord):
        await asyncio.sleep(before.deadline + 1 - time.time())
        (after,) = (await saved.read(host.database_url)).matches.values()
        assert (after.deal, after.players) == (before.deal, before.players)
    back = time.monotonic()
    assert await party.channel.until(lambda: "ran out of time" in party.table.text, 180)
    assert time.monotonic() - back >= TIMER


@pytest.mark.slow
async def test_with_one_request_in_ten_failing_messages_end_up_current_and_matches_finish(host, discord):
    setups = (
        (2, {"target": 0, "computers": 1}),
        (2, {"target": 0, "mode": "pairs", "computers": 2}),
        (1, {"target": 20, "mode": "elimination", "computers": 1}),
    )
    host.seat(9, setups)
    await host.start()
    discord.faults.rate, discord.faults.hang = 0.1, 10
    await asyncio.gather(*(host.begin(party, moves=4) for party in host.parties))
    await host.audit(hands=host.players)
    await asyncio.gather(*(party.play(300) for party in host.parties))
    stored = await host.audit()
    assert len(stored.finished) == 9
    assert set(discord.meters.faults) == set(KINDS)
    assert not host.errors()


@pytest.mark.slow
async def test_while_every_request_fails_none_is_retried_in_a_tight_loop(host, discord):
    await host.start()
    party = await host.one_match()
    await host.audit(hands=party.players)
    discord.meters.reset()
    with every_request_fails(discord, ("500", "503", "429", "reset")):
        hand = party.on_turn.hand
        move = "Red" if hand.control("Red") else "Pass" if hand.control("Pass") else None
        party.on_turn.person.tap(hand, move or next(filter(DRAW.fullmatch, hand.labels)))
        await asyncio.sleep(6)
    # The tap, the table and two hands, each at most twice a second.
    assert 4 <= len(discord.meters.requests) <= 4 * 2 * 6
    await host.audit(hands=party.players)
