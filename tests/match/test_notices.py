"""A notice belongs to the state that it describes, and is changed or removed with it."""

from tests.club.past import win
from tests.match.test_gathering import finished


def said(person, words):
    return [shown for shown in person.sees() if words in shown]


async def test_the_call_to_a_rematch_goes_with_the_deal_even_after_a_restart(club):
    (ann, bob), result = await finished(club, 2)
    await ann.tap("Rematch", result)
    await club.restart()
    await bob.tap("Join", club.public("rematch?"))
    assert club.match().phase == "hand" and not club.public("rematch?")


async def test_the_news_of_a_table_loses_its_join_when_the_lobby_closes(club):
    ann, bob = club.people(2)
    await bob.run("uno notify")
    await ann.run("uno start")
    assert "Join" in club.public("is open").labels
    await club.restart()
    await club.wait(601)
    assert not club.public("is open") and not club.public("Join")
    assert club.public("was opened here").labels == ["Play", "Stop telling me"]
    assert not await club.store.matches.in_channel(club.channel.id)


async def test_the_call_to_the_first_deal_goes_with_that_hand(club):
    ann, bob = club.people(2)
    await ann.run("uno start")
    await bob.tap("Join", club.lobby)
    await club.wait(70)
    await ann.tap("Start", club.lobby)
    assert club.public("cards are dealt")
    await club.restart()
    await ann.tap("My hand", club.table)
    await win(club, [ann, bob], ann, "B1")
    assert not club.public("cards are dealt")


async def test_the_word_of_a_vote_goes_with_the_vote(club):
    ann, bob = await club.start(2)
    assert "You voted yes" in await ann.run("uno stop")
    await bob.tap("No", club.public("Stop the match?"))
    assert not said(ann, "You voted")


async def test_the_offer_of_a_seat_goes_once_it_is_taken_from_anywhere(club):
    await club.start(2)
    cat = club.person()
    offer = await cat.tap("My hand", club.table)
    assert "takes a seat" in offer
    await cat.tap("Join", await cat.run("uno start"))
    assert not [shown for shown in cat.sees() if "Join" in shown.labels]


async def test_an_offer_that_can_no_longer_be_edited_gives_way_to_its_own_tap(club):
    await club.start(2)
    cat = club.person()
    offer = await cat.tap("My hand", club.table)
    await club.restart()
    await cat.tap("Join", offer)
    assert not said(cat, "takes a seat") and club.match().find(cat.id)


async def test_a_late_tap_on_an_offer_is_told_that_the_match_is_over(club):
    ann, bob = await club.start(2)
    cat = club.person()
    offer = await cat.tap("My hand", club.table)
    await club.restart()
    await ann.run("uno stop")
    await bob.run("uno stop")
    answer = await cat.tap("Join", offer)
    assert "That match is over" in answer and answer.labels == ["Play"]


async def test_two_taps_leave_one_refusal_which_offers_the_cure_and_goes_with_its_cause(club):
    ann = club.person()
    await ann.run("uno start")
    for _ in range(2):
        await ann.tap("Start", club.lobby)
    (refusal,) = said(ann, "It takes two")
    assert refusal.labels == ["Add computer", "Play while you wait"]
    await ann.tap("Add computer", refusal)
    assert not said(ann, "It takes two") and len(club.match().present) == 2


async def test_no_match_here_goes_when_one_opens(club):
    ann, bob = club.people(2)
    assert (await ann.run("uno hand")).labels == ["Play", "Play solo"]
    await bob.run("uno start")
    assert not said(ann, "no match")


async def test_the_hosts_menus_go_with_the_lobby_unless_one_has_become_the_hand(club):
    ann = club.person()
    await ann.run("uno start", computers=1)
    await ann.tap("Seats", club.lobby)
    rules = await ann.tap("Rules", club.lobby)
    await ann.tap("Start", rules)
    assert not [shown for shown in ann.sees() if "Start" in shown.labels] and ann.hand


async def test_resume_in_a_busy_channel_advises_no_thread_and_offers_itself_when_it_can(club):
    ann, bob = await club.start(2)
    await ann.run("uno pause")
    await bob.run("uno pause")
    paused, cat = club.table, club.person()
    await cat.run("uno start")
    refusal = await ann.tap("Resume", paused)
    assert "only in its own channel" in refusal and refusal.labels == ["Play solo"]
    await cat.leave()
    await ann.tap("Resume", said(ann, "only in its own channel")[0])
    assert club.match().live and not said(ann, "only in its own channel") and not said(bob, "was paused")


async def test_a_pause_that_runs_out_takes_its_resume_with_it(club):
    ann, bob = await club.start(2)
    await ann.run("uno pause")
    await bob.run("uno pause")
    await club.restart(down=29 * 24 * 3600)
    assert club.public("Resume")
    await club.restart(down=2 * 24 * 3600)
    assert not club.public("Resume")


async def test_the_question_before_leaving_follows_the_cost(club):
    ann, bob, cat = await club.deal(["R5 G1", "R1 B2", "R2 Y9"], top="R9")
    await ann.run("uno leave")
    await bob.leave()
    await cat.leave()
    assert not said(ann, "Leave this match?")


async def test_a_rematch_whose_only_opponent_left_waits_for_its_host(club):
    ann, bob = await club.deal(["R5 G1", "R1 B2"], top="R9")
    await bob.leave()
    await ann.tap("Rematch", club.public("Rematch"))
    await club.person().tap("Join", club.lobby)
    assert club.match().phase == "lobby"
