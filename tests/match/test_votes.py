"""Stopping, pausing, removing and advice: what nobody can do alone."""

import pytest

HANDS = ["R5 G1 G2", "B1 B2 B5", "Y9 G9 B9"]


async def test_a_losing_host_cannot_stop_alone_and_finished_hands_stay(club):
    ann, bob = await club.deal(["B1 W", "R5"], top="R9", turn=1)
    await bob.tap("R5")
    await ann.run("uno stop")
    await ann.run("uno stop")
    assert "1 of the 2 needed" in club.public("Stop the match?")
    assert "takes a seat" in await club.person().tap("Yes", club.public("Yes"))
    assert club.match()

    await bob.tap("Yes", club.public("Yes"))

    assert "they stay in the standings" in club.public("Match stopped")
    assert club.public("Yes") is None
    assert (await club.store.standings.stats(club.guild.id, bob.id)).race_points == 51


async def test_a_vote_fails_on_a_no_or_after_a_minute_and_cannot_be_repeated_at_once(club):
    ann, bob = await club.start(2, choose=["5 minutes a turn"])
    await ann.run("uno stop")
    ballot = club.public("Yes")
    await bob.tap("No", ballot)
    assert "The vote to stop did not pass" in club.table
    assert "That vote is over" in await bob.tap("Yes", ballot)
    assert "Try again in a minute" in await ann.run("uno pause")
    await club.wait(60)
    await ann.run("uno pause")
    assert club.public("Pause the match?")
    await club.wait(60)
    assert club.public("Yes") is None
    assert club.match()


@pytest.mark.parametrize(("command", "words"), [("stop", "Match stopped"), ("pause", "Match paused")])
async def test_manage_messages_needs_no_vote(club, command, words):
    await club.start(3)
    assert "takes a seat" in await club.person().run(f"uno {command}")
    await club.person(manage_messages=True).run(f"uno {command}")
    assert club.public(words)


async def test_someone_removed_cannot_rejoin(club):
    ann, bob, cat = await club.deal(HANDS, top="R9")
    assert "other than yourself" in await bob.run("uno kick", player=bob)
    assert "someone who is playing" in await bob.run("uno kick", player=club.person())
    await bob.run("uno kick", player=ann)
    await cat.tap("Yes", club.public("Remove Ann from the match?"))
    assert "Your turn" in bob.hand
    answer = await ann.run("uno start")
    assert "cannot join it again" in answer
    assert answer.labels == ["New table", "Play solo"]


async def test_one_of_two_cannot_remove_the_other(club):
    ann, bob = await club.start(2)
    await ann.run("uno kick", player=bob)
    assert "1 of the 2 needed" in club.public("Remove Bob")


async def test_leaving_under_a_vote_ends_it_or_changes_the_majority(club):
    ann, bob, cat, dan, _ = await club.start(5)
    await ann.run("uno advice", player=dan)
    await dan.leave()
    assert club.public("Yes") is None
    await bob.run("uno stop")
    await ann.run("uno stop")
    assert "2 of the 3 needed" in club.public("Stop the match?")
    await cat.leave()
    assert club.public("Match stopped")


async def test_advice_costs_four_cards_when_all_the_others_agree_and_only_once_a_hand(club):
    ann, bob, cat, dan = await club.deal([*HANDS, "G5 G6"], top="R9", draw="R1 Y1 Y2 Y3 Y4")
    await ann.tap("Draw")
    await bob.run("uno advice", player=ann)
    ballot = club.public("Did Ann give advice?")
    assert "no say" in await ann.tap("No", ballot)
    await cat.tap("Yes", ballot)
    assert len(ann.hand.cards) == 4
    await dan.tap("Yes", ballot)
    assert len(ann.hand.cards) == 8
    assert "Pass" in ann.hand.labels
    assert "Ann took 4 cards for giving advice" in club.table
    assert "already had that penalty" in await cat.run("uno advice", player=ann)
    assert "already accused" in await bob.run("uno advice", player=cat)


async def test_an_advice_vote_lasts_thirty_seconds_while_play_goes_on(club):
    ann, bob, cat = await club.deal(HANDS, top="R9")
    await bob.run("uno advice", player=cat)
    await ann.tap("R5")
    await club.wait(29)
    assert club.public("Yes")
    await club.wait(1)
    assert club.public("Yes") is None
    assert len(cat.hand.cards) == 3


async def test_advice_needs_three_people_whoever_asks(club):
    ann, bob = await club.start([club.person(manage_messages=True), club.person()], computers=2)
    assert "takes three people" in await ann.run("uno advice", player=bob)


async def test_the_lobby_can_switch_advice_off(club):
    ann, bob, _ = await club.start(3, choose=["Penalty for advice"])
    assert "no penalty for advice" in await ann.run("uno advice", player=bob)


async def test_leaving_and_joining_again_does_not_dodge_a_removal(club):
    ann, bob, _ = await club.deal(HANDS, top="R9")
    cat = club.person()
    await cat.tap("Join", await cat.run("uno start"))
    await ann.run("uno kick", player=cat)
    await cat.leave()
    await cat.tap("Join", await cat.run("uno start"))
    await cat.leave()
    await bob.run("uno kick", player=cat)
    assert "cannot join it again" in await cat.run("uno start")


async def test_a_vote_to_remove_someone_ends_when_they_are_eliminated(club):
    ann, _, cat = await club.deal(["R5", "B1", "W"], top="R9", options={"mode": "elimination", "target": 50})
    await ann.run("uno kick", player=cat)
    await ann.tap("R5")
    assert club.public("Yes") is None
