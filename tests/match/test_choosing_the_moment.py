"""Nobody wins by choosing when a match ends for them, or for the others."""

import pytest

from tests.club.nights import arrive, board, home, planned, play
from tests.club.playing import on_turn
from tests.match.test_hostages import STUCK, go_away
from tests.match.test_what_counts import change, result

PLAY_ON = "Play on for places"


async def test_a_manager_who_bans_themselves_while_ahead_has_left(club):
    ann, _ = people = [club.person(manage_guild=True), club.person()]
    await club.deal(STUCK[:2], top="R9", people=people, scores=[40, 0])
    await ann.run("uno-admin ban", member=ann)
    places = await result(club)
    assert (change(places["Ann"]), change(places["Bob"])) == (-105, 105)
    assert places["Ann"].left and places["Bob"].champion


async def test_a_leader_gains_nothing_by_voting_themselves_out_with_a_second_account(club):
    ann, second, _ = await club.deal(STUCK[:3], top="R9", scores=[40, 0, 30])
    await second.run("uno kick", player=ann)
    await ann.tap("Yes", club.public("Remove Ann"))
    await second.leave()
    places = await result(club)
    assert (places["Ann"].rank, change(places["Ann"])) == (2, 0) and places["Cat"].champion


async def test_one_of_two_gains_nothing_between_hands_if_the_other_agrees_to_go(open_club):
    async with open_club(pace=1) as club:
        ann, bob = await club.deal(["R5", "B3"], top="R9")
        await ann.tap("R5")
        await ann.run("uno kick", player=bob)
        await bob.tap("Yes", club.public("Remove Bob"))
        assert change((await result(club))["Ann"]) == 0


async def test_a_moderator_cannot_remove_someone_who_is_about_to_go_out_and_come_first(club):
    ann, bob = people = [club.person(manage_messages=True), club.person()]
    await club.deal(["B1 B2 G3 G4 Y5", "W"], top="R9", people=people, options={"hands": 1})
    await ann.run("uno kick", player=bob)
    places = await result(club)
    assert (change(places["Ann"]), change(places["Bob"])) == (-105, 105)


async def playing_on(club):
    return await club.deal(["R1", "B1 B2 B3", "G1 G2 G3", "W"], "R9", choose=[PLAY_ON], options={"hands": 1})


async def test_two_cannot_stop_the_play_for_places_when_it_suits_them(club):
    ann, bob, cat, dan = await playing_on(club)
    await ann.tap("R1")
    await bob.run("uno stop")
    await cat.run("uno stop")
    assert club.match() and "2 of the 3 needed" in club.public("Stop the match?")
    await dan.run("uno stop")
    assert (await result(club))["Ann"].champion


async def test_a_vote_to_pause_ends_when_someone_goes_out(club):
    ann, bob, cat, _ = await playing_on(club)
    await bob.run("uno pause")
    ballot = club.public("Yes")
    await ann.tap("R1")
    await cat.tap("Yes", ballot)
    assert club.match() and club.public("Yes") is None
    assert "Pause" not in (await bob.tap("More")).labels


async def test_no_place_is_promised_to_someone_whose_computer_went_out(club):
    hands = ["R1", "R2", "R0 B1 B2"]
    ann, bob, cat = await club.deal(hands, "R9", choose=[PLAY_ON], options={"hands": 1}, turn=2)
    await go_away(club, ann)
    await cat.tap("R0")
    await club.wait(3)
    assert "after those who stayed" in ann.latest and "safe" not in await ann.run("uno leave")
    await bob.tap("R2")
    assert list(await result(club)) == ["Bob", "Cat", "Ann"]
    assert not any("You finished first" in shown for shown in ann.sees())


async def first_move_of_a_night(club):
    """Everyone has come, and may manage messages. Gives the only one who has moved."""
    await planned(club, 0, starts_in=1, rounds=2)
    people = club.people(3, manage_messages=True)
    for person in people:
        await person.tap("Sign up", home(club))
    await club.wait(62)
    (table,) = await arrive(club, 1, people)
    await club.arrange(STUCK[:3], "R9", channel=table[0].channel, begun=False)
    first, hand = on_turn(table)
    await first.tap("Draw", hand)
    return first


async def test_a_moderator_cannot_stop_their_own_table_of_a_night_after_the_first_move(club):
    first = await first_move_of_a_night(club)
    answer = await first.run("uno stop")
    assert board(home(club)) == {} and "another moderator" in answer and club.match(first.channel)


@pytest.mark.parametrize("how", ["stop", "delete"])
async def test_a_table_of_a_night_that_is_ended_before_it_has_begun_is_a_tie(club, how):
    first = await first_move_of_a_night(club)
    if how == "stop":
        await club.person(manage_messages=True).at(first.channel).run("uno stop")
    else:
        club.backend.delete_channel(first.channel.id)
    await club.env.settle()
    await club.wait(31)
    assert board(home(club)) == {"Bob": 13, "Cat": 13, "Dan": 13}
    assert how == "delete" or "stopped before it had really begun" in club.public("aborted", first.channel)


@pytest.mark.slow
async def test_one_of_three_who_sits_out_a_round_does_not_end_the_night(open_club):
    async with open_club(pace=1) as club:
        _, people = await planned(club, 3, starts_in=1, rounds=2)
        await club.wait(92)
        await play(club, await arrive(club, 1, people), think=15)
        await club.wait(2)
        points = board(home(club))
        leader = max(people, key=lambda person: points[person.name])
        await leader.tap("Sit out", home(club))
        await club.wait(61)
        (table,) = await arrive(club, 2, people)
        assert len(table) == 2 and not club.public(" the night!")
