"""Four people play several cards of a number, on for places, and with short or long hands."""

import pytest

from tests.club.playing import play_out
from tests.match.test_what_counts import change, result

MULTIPLES, PLAY_ON = "Several of a number", "Play on for places"


async def test_a_run_is_played_card_by_card_and_a_timeout_passes(club):
    ann, bob, *_ = await club.deal(["R5 G5 B5 Y1", "B2 B3", "B7 G1", "Y2 B9"], "R9", choose=[MULTIPLES])
    await club.wait(50)
    await ann.tap("R5")
    assert sorted(ann.hand.playable) == ["B5", "G5"] and "pass" in ann.hand.actions
    await ann.tap("G5")
    await club.wait(11)
    assert "Your turn" in bob.hand and club.match().deal.hand.held(0) == ("B5", "Y1")


async def test_whoever_is_out_may_go_and_play_elsewhere_and_ratings_follow_the_places(club):
    hands, options = ["R1", "R2", "R0", "W W4"], {"hands": 1}
    ann, bob, cat, _ = await club.deal(hands, "R9", choose=[PLAY_ON], options=options)
    await ann.tap("R1")
    assert "Your place is safe" in ann.latest and "place is safe" in await ann.run("uno leave")
    elsewhere = club.other_channel()
    await club.start([ann.at(elsewhere), club.person(channel=elsewhere)])
    await club.restart()
    await bob.tap("R2", await bob.tap("My hand", club.table))
    await cat.tap("R0", await cat.tap("My hand", club.table))
    places = await result(club)
    assert [(name, place.rank, place.left) for name, place in places.items()] == [
        (name, rank, False) for rank, name in enumerate(["Ann", "Bob", "Cat", "Dan"], 1)
    ]
    assert change(places["Ann"]) > change(places["Bob"]) > change(places["Cat"]) > change(places["Dan"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choose", "cards"), [([MULTIPLES], 7), ([PLAY_ON], 5), ([], 3), ([], 10), ([MULTIPLES, PLAY_ON], 3)]
)
async def test_four_people_play_a_hand_to_its_end(club, choose, cards):
    people = await club.start(4, choose=choose, hands=1, cards=cards)
    assert list(map(len, club.match().deal.opening.cards)) == [cards] * 4
    assert "wins the match" in await play_out(club, people)
    if PLAY_ON in choose:
        assert [place.rank for place in (await result(club)).values()] == [1, 2, 3, 4]


async def test_a_moderator_who_is_losing_cannot_stop_the_match_alone(club):
    ann, _ = people = [club.person(manage_messages=True, manage_guild=True), club.person()]
    await club.deal(["B1 B2", "G1 G2"], top="R9", people=people, scores=[0, 400])
    assert "stopped" not in await ann.run("uno stop")
    assert club.match().live and club.public("Yes")
