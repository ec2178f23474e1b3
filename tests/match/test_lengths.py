"""Matches of so many hands, or so many minutes."""

import re
from random import Random

import pytest

from benchmarks import lengths
from bot.engine.decks import STANDARD
from bot.tables import estimates
from bot.tables.options import Options, with_length
from tests.club.past import win

SLOW = ["5 minutes a turn"]


def places(result):
    return re.findall(r"^` *(\d+)\.` `[^`]*` \**(?:🤖 )?(\w+)", result.text, re.MULTILINE)


def time_left(club):
    return int(re.search(r"The match ends <t:(\d+):R>", club.table.text)[1]) - club.env.now().timestamp()


@pytest.mark.parametrize(
    "options", [{"target": 100, "hands": 3}, {"hands": 3, "minutes": 5}, {"target": 0, "minutes": 5}]
)
async def test_two_lengths_are_refused(club, options):
    assert "only one of `target`, `hands` and `minutes`" in await club.person().run("uno start", **options)
    assert club.match() is None


async def test_the_lobby_offers_the_lengths_with_durations_for_the_seats_taken(club):
    ann, bob = club.people(2)
    await ann.run("uno start")

    def offered():
        return {option["label"]: option["description"] for option in club.lobby.menus[0]["options"]}

    assert list(offered()) == ["One hand", "3 hands", "5 minutes", "10 minutes", "To 500 points"]
    assert offered()["3 hands"] == "About 7 minutes"
    for person in (bob, *club.people(2)):
        await person.tap("Join", club.lobby)
    assert offered()["3 hands"] == "About 10 minutes"
    assert "Only the host" in await bob.choose("3 hands", club.lobby)
    assert await ann.choose("5 minutes", club.lobby) is None
    assert "5 minutes · Classic rules" in club.lobby


@pytest.mark.parametrize("people", [3, 8])
@pytest.mark.parametrize("length", [{"hands": 3}, {"target": 200}])
def test_the_rough_durations_are_roughly_right(people, length):
    options, rng = with_length(Options(), **length), Random(1)
    played = sum(lengths.play(options, people, rng).minutes for _ in range(12)) / 12
    assert estimates.minutes(options, people, 0) == pytest.approx(played, rel=0.35)


async def test_a_server_can_set_another_default_length_and_a_command_overrides_it(club):
    admin = club.person(manage_guild=True)
    await admin.choose("10 minutes", await admin.run("uno-admin settings"))
    assert "10 minutes · " in await admin.run("uno start")
    assert "To 300 points · " in await admin.at(club.other_channel()).run("uno start", target=300)


async def test_so_many_hands_are_played_and_a_tie_goes_to_more_hands_won(club):
    people = ann, bob, _ = await club.start(3, hands=3)
    await win(club, people, ann, "B9", "B1")
    await club.restart()
    assert "Hand 2 of 3" in club.table
    await bob.tap("My hand", club.table)
    await win(club, people, bob, "B3", "B2")
    assert "too late to join" in await club.person().run("uno start")
    await win(club, people, bob, "B1", "B4")
    result = club.public("Rematch")
    assert "Bob wins the match" in result and "Hands won: 2" in result
    assert places(result) == [("1", "Bob"), ("2", "Ann"), ("3", "Cat")]


@pytest.mark.parametrize(("left", "winners"), [("B1", "Ann and Bob win"), ("B2", "Bob wins")])
async def test_then_it_goes_to_fewer_points_left_and_else_it_is_shared(club, left, winners):
    people = ann, bob, _ = await club.start(3, hands=2)
    await win(club, people, ann, "B2", "B3")
    await win(club, people, bob, *(("B0", "B5") if left == "B1" else ("B2", "B3")))
    assert f"{winners} the match" in club.public("Rematch")


async def test_one_hand_has_a_real_second_and_third(club):
    people = await club.start(4, hands=1)
    await win(club, people, people[2], "W", "B1", "B5")
    assert places(club.public("Rematch")) == [("1", "Cat"), ("2", "Bob"), ("3", "Dan"), ("4", "Ann")]


async def test_in_elimination_nobody_is_put_out_and_the_lowest_total_wins(club):
    people = ann, bob, _ = await club.start(3, hands=2, mode="elimination")
    await win(club, people, ann, "W W4", "B1")
    await win(club, people, bob, "W", "B2")
    assert places(club.public("Rematch")) == [("1", "Cat"), ("2", "Ann"), ("3", "Bob")]


async def test_a_timed_table_warns_gives_each_seat_a_last_turn_and_calls_time(club):
    people = await club.deal(
        ["G1 G9", "G2", "G3 W"], top="R8", draw="B1 B2 B3", options={"minutes": 2}, choose=SLOW
    )
    assert time_left(club) == pytest.approx(120, abs=2)
    await club.wait(61)
    assert "Last minute!" in club.table and "Last minute!" in people[0].hand
    await club.wait(60)
    for person in people:
        await club.restart()
        assert "one last turn each" in club.table and "Your turn" in await person.tap("My hand", club.table)
        await person.tap("Draw")
    assert "Bob wins hand 1 · +67" in club.public("Time was up")
    assert places(club.public("Rematch")) == [("1", "Bob"), ("2", "Ann"), ("3", "Cat")]


async def test_a_skipped_seat_has_had_its_last_turn_and_what_is_owed_is_still_drawn(club):
    ann, _, cat = await club.deal(
        ["RS G1 G2", "G9 G8", "W4 R1 B1"], top="R8", options={"minutes": 2}, choose=[*SLOW, "Official +4"]
    )
    await club.wait(121)
    await ann.tap("RS")
    await cat.tap("Red", await cat.tap("W4"))
    assert club.public("Time was up") is None
    await ann.tap("Draw 4")
    assert "Cat wins hand 1 · +30" in club.public("Time was up")


@pytest.mark.parametrize(("played", "over"), [(89, False), (91, True)])
async def test_no_hand_is_dealt_with_under_30_seconds_left(club, played, over):
    people = await club.start(2, minutes=2, choose=SLOW)
    await club.wait(played)
    await win(club, people, people[0], "B1")
    assert bool(club.public("Rematch")) == over


async def test_pauses_and_downtime_do_not_use_the_clock(club):
    ann, bob = await club.deal(["R1 R2 R3", "R4 R5 R6"], top="R9", options={"minutes": 5}, choose=SLOW)
    await club.wait(40)
    await club.person(manage_messages=True).run("uno pause")
    await club.restart(down=3600)
    await bob.tap("Resume", club.table)
    assert time_left(club) == pytest.approx(260, abs=3)
    await club.wait(20)
    await ann.tap("R1", await ann.tap("My hand", club.table))
    await club.restart(down=3600)
    assert time_left(club) == pytest.approx(240, abs=5)


async def test_computers_left_alone_do_not_play_out_the_clock(club):
    (ann,) = await club.start(1, computers=2, minutes=120)
    await ann.leave()
    assert club.public("Rematch") and club.match() is None and not club.public("hand 2")


async def test_a_blocked_hand_ends_by_the_same_call(club):
    ann, bob = await club.deal(["G1", "G2"], top="R8", draw="", rest=1)
    await ann.tap("Draw")
    await bob.tap("Draw")
    worth = STANDARD.points(STANDARD.cards) - 8 - 1
    assert f"Ann wins hand 1 · +{worth}" in club.public("Nobody could draw")


async def test_leaving_a_paused_match_does_not_charge_the_pause_to_its_clock(club):
    ann, bob, _ = await club.deal(["G1 G9", "G2", "G3 W"], top="R8", options={"minutes": 10})
    await ann.run("uno pause")
    await bob.run("uno pause")
    await club.wait(700)
    await ann.leave()
    await bob.tap("Resume", club.table)
    assert time_left(club) == pytest.approx(600, abs=5)
