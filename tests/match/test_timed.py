"""Fair play at the table: a slow player in a timed match, its last turn, and catching a partner."""

import pytest

from benchmarks import stalling
from bot.tables.options import Options, with_length
from tests.match.test_lengths import SLOW, time_left

HANDS = ["R1 R2 R3 R4 R5", "R6 R7 R8 R1 R2"]


async def ann_has_moved(club, minutes, **more):
    ann, bob = await club.deal(HANDS, top="R9", options={"minutes": minutes}, **more)
    await club.wait(5)
    await ann.tap("R1")
    return ann, bob


async def test_a_slow_turn_costs_the_clock_little_more_than_an_opponents(club):
    _, bob = await ann_has_moved(club, 5)
    await club.wait(55)
    await bob.tap("R6")
    await club.wait(2)
    assert time_left(club) == pytest.approx(300 - 5 - 6 - 2, abs=2)


async def test_whoever_moves_first_cannot_sit_out_the_match_on_a_low_hand(club):
    ann, _ = await club.deal(HANDS, top="R9", options={"minutes": 2}, choose=SLOW, begun=False)
    await club.wait(200)
    await ann.tap("R1")
    assert time_left(club) == pytest.approx(115, abs=2)


async def test_a_turn_that_times_out_costs_it_no_more(club):
    await ann_has_moved(club, 5)
    await club.wait(62)
    assert time_left(club) == pytest.approx(300 - 5 - 6 - 2, abs=2)


async def test_quick_turns_pay_off_what_a_slow_one_was_given(club):
    ann, bob = await ann_has_moved(club, 5)
    await club.wait(9)
    await bob.tap("R6")
    await ann.tap("R2")
    await bob.tap("R7")
    await club.wait(2)
    assert time_left(club) == pytest.approx(300 - 5 - 9 - 2, abs=1.5)


async def test_two_who_are_equally_slow_use_the_clock_in_full(club):
    ann, bob = await club.deal(HANDS, top="R9", options={"minutes": 5})
    for person, card in ((ann, "R1"), (bob, "R6"), (ann, "R2"), (bob, "R7")):
        await club.wait(30)
        await person.tap(card)
    assert time_left(club) == pytest.approx(180, abs=2)


async def test_time_is_not_called_in_a_slow_turn_and_whoever_held_it_up_gets_a_short_timer(club):
    ann, bob = await ann_has_moved(club, 2, choose=SLOW)
    await club.wait(200)
    assert "The clock stands still" in club.table
    await bob.tap("R6")
    assert time_left(club) == pytest.approx(109, abs=2)
    await ann.tap("R2")
    await club.wait(16)
    assert club.match().find(bob.id).timeouts == 1


@pytest.mark.slow
def test_stalling_when_ahead_does_not_pay():
    options, ways = with_length(Options(), minutes=3), stalling.WAYS
    honest = stalling.average(options, ways["honest"], 400).wins
    assert stalling.average(options, ways["stalls when a call of time would win"], 400).wins < honest + 0.05


PLAIN = {"hands": ["G1 G2", "W4 B1 B2"], "top": "R9", "choose": [*SLOW, "Official +4"]}
DARK = {"hands": ["G1/O5 G2/TE", "R3/WC B1/VE B2/P6"], "top": "R9/V5", "side": "dark", "choose": SLOW}
MERCY = {"hands": ["G1 G2", "WX B1 B2"], "top": "R9", "draw": "R1 Y2 B3", "choose": SLOW}


@pytest.mark.parametrize(
    ("deck", "position", "taps", "answer", "points"),
    [
        ("standard", PLAIN, ["W4", "Red"], "Draw 4", 3 + 1 + 2 + 3 + 4 + 5),
        ("standard", PLAIN, ["W4", "Red"], "Challenge", 3 + 1 + 2 + 3 + 4 + 5 + 6 + 7),
        ("flip", DARK | {"draw": "Y1/PE Y8/P1 Y2/T1"}, ["WC", "Teal"], "Draw", 5 + 30 + 30 + 1 + 1),
        ("no_mercy", MERCY, ["WX"], "Blue", 3 + 2 + 3),
    ],
)
async def test_cards_owed_for_the_last_turn_are_drawn_before_time_is_called(
    club, deck, position, taps, answer, points
):
    ann, bob = await club.deal(**position, options={"minutes": 2, "deck": deck})
    await club.wait(121)
    await ann.tap("Draw")
    if deck == "no_mercy":
        await ann.tap("R1")
    for tap in taps:
        await bob.tap(tap)
    assert club.public("Time was up") is None
    await ann.tap(answer)
    assert f"Bob wins hand 1 · +{points}" in club.public("Time was up")


async def test_nobody_catches_their_own_partner(club):
    people = await club.start(4, mode="pairs")
    await club.arrange(["R1 R2", "B1 B2", "G1 G2", "Y1 Y2"], top="R9")
    seats = [next(p for p in people if p.id == club.match().at(seat).id) for seat in range(4)]
    await seats[0].tap("R1")
    assert "That is your partner" in await seats[2].tap("Catch!")
    await club.wait(2.1)
    assert club.match().deal.hand.held(0) == ("R2",)
    await seats[1].tap("Catch!")
    assert len(club.match().deal.hand.held(0)) == 3
