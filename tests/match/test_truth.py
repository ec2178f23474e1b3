"""What a screen says is true now, and is said once."""

import re

import pytest

from bot.tables import leaving

HANDS = ["R5 G1 G2", "R1 B2 B3", "R2 Y9 G9"]


async def test_a_match_goes_on_with_a_joiner_when_one_of_two_leaves(club):
    ann, bob = await club.deal(HANDS[:2], top="R9")
    cat = club.person()
    await cat.tap("Join", await cat.tap("My hand", club.table))
    await club.inside(club.live_table().act(leaving.leave, bob.id))
    assert club.match() and not club.public("wins the match")
    assert "Hand 2" in club.table
    assert "Scores before hand 2" in await ann.tap("More")


async def test_a_call_outlasts_a_won_challenge(club):
    ann, bob, cat = await club.deal(["W4 R1 R2", "G1 G2", "B1 B2 B3"], top="R9")
    await ann.tap("W4")
    await ann.tap("Green")
    assert "It is a bluff if they had another card to play" in bob.hand
    await bob.tap("UNO!")
    await bob.tap("Challenge")
    await bob.tap("G1")
    assert "Nobody can be caught" in await cat.tap("Catch!")


async def test_a_verdict_stays_until_the_challenger_next_moves(club):
    people = await club.deal(
        ["W4 B9 R1", "B1 B2", *(f"G{n} Y{n} B{n}" for n in range(3, 7))], top="R9", draw="R2 R3 R4 R5 R6 R7"
    )
    await people[0].tap("W4")
    await people[0].tap("Green")
    await people[1].tap("Challenge")
    for number, person in enumerate(people[2:5], 3):
        await person.tap(f"G{number}")
    assert "Ann held a matching 9" in people[1].hand


async def test_a_skip_is_told_once(club):
    ann, bob, cat = await club.deal(["RS G1 G2", *HANDS[1:]], top="R9")
    await ann.tap("RS")
    assert "You were skipped" in bob.hand
    assert "Bob was skipped" not in bob.hand
    assert "Bob was skipped" in club.table and "Your turn" in cat.hand


async def test_a_call_with_nothing_to_play_does_not_ask_for_a_card(club):
    ann, _ = await club.deal(["G1 G2", "B1 B2"], top="R9")
    assert "no card to play" in await ann.tap("UNO!")


async def test_a_full_lobby_offers_no_seat(club):
    await club.person().run("uno start", computers=9)
    assert not club.lobby.button("Join").enabled


async def test_names_that_shorten_alike_are_told_apart(club):
    people = [club.person(f"Alexandria the {which}") for which in ("First", "Second")]
    await club.deal(HANDS[:2], top="R9", people=people)
    assert "#1" in club.table and "#2" in club.table


async def test_a_no_vote_shows(club):
    ann, bob, _ = await club.deal(HANDS, top="R9")
    await ann.run("uno stop")
    await bob.tap("No", club.public("Stop the match?"))
    assert "Against: Bob" in club.public("Stop the match?")


async def test_an_away_player_can_say_that_they_are_back(club):
    ann, *_ = await club.deal(HANDS, top="R9", turn=1)
    await club.inside(club.live_table().act(lambda match, at: match.with_player(1, timeouts=3)))
    await ann.tap("I’m back")
    assert "Ann is back" in club.table


async def test_a_forfeit_is_told_as_one(club):
    ann, bob = await club.deal(HANDS[:2], top="R9")
    await club.inside(club.live_table().act(leaving.leave, bob.id))
    assert "Left the match" in club.public("wins the match")
    assert "won by forfeit" in await ann.tap("Hands", await ann.run("uno history"))


@pytest.mark.parametrize(
    ("choice", "untrue"),
    [("Draw to match", "Or draw one"), ("Forced play", "Or draw"), ("UNO: automatic penalty", "Catch!")],
)
async def test_the_rules_follow_the_options(club, choice, untrue):
    ann, _ = await club.start(2, choose=[choice])
    assert untrue not in await ann.run("uno rules")


async def test_in_pairs_a_leavers_cards_count_once_and_in_the_same_block_as_the_match(club):
    ann, _, cat, _ = await club.deal(
        ["R5", "W W4", "B1", "B3"], top="R9", options={"mode": "pairs", "target": 0}
    )
    await cat.leave()
    await ann.tap("R5")
    assert "+103" in club.public("win hand 1")
    stats = await ann.run("uno stats")
    assert "Best hand: **103**" in stats and "With computers" not in stats


async def test_the_record_names_the_winning_card_and_the_cards_drawn_for_it(club):
    ann, _ = await club.deal(["RD", "B1"], top="R9")
    await ann.tap("RD")
    assert "Last card: [RD] Red Draw Two · Bob drew 2 cards" in club.public("wins hand 1")


@pytest.mark.parametrize(
    ("top", "choose", "why"),
    [("RS", [], "not played on a number"), ("R9", ["Free +4"], "at this table")],
)
async def test_the_hand_says_why_a_plus_four_could_not_be_challenged(club, top, choose, why):
    ann, bob, _ = await club.deal(
        ["W4 R1 R2", "B1 B2", "G1 G2"], top=top, choose=choose, dealer=1 if top == "RS" else 2
    )
    await ann.tap("Green", await ann.tap("W4"))
    assert "+4 for you!" in bob.hand and why in bob.hand


async def test_a_pending_catch_is_told_only_until_it_lands(club):
    ann, bob = await club.deal(["R5 G1", "B1 B2"], top="R9")
    await ann.tap("R5")
    assert "Your catch lands" in await bob.tap("Catch!")
    await club.wait(3)
    assert "Your turn" in bob.hand and "Your catch lands" not in bob.hand


async def test_a_kick_is_told_once(club):
    *_, cat = await club.deal(["R5 G1", "B1 B2", "Y1 Y2"], top="R9")
    await club.person(manage_messages=True).run("uno kick", player=cat)
    assert "Cat was removed" in club.table and "left the match" not in club.table


async def test_the_host_is_told_when_the_servers_timer_is_cut(club):
    admin = club.person(manage_guild=True)
    await admin.choose("24 hours a turn", await admin.run("uno-admin settings"))
    await admin.run("uno start")
    assert "only for threads. Here it is 5 minutes a turn" in admin.latest


async def test_the_rules_are_those_of_a_paused_match_and_of_its_length(club):
    ann, _ = await club.start(2, target=0, choose=["Party rules"])
    await club.person(manage_messages=True).run("uno pause")
    rules = await ann.run("uno rules")
    assert "your paused match" in rules and "Jump-in" in rules and "First to the target" not in rules


async def test_an_automatic_pause_says_why(club):
    await club.deal(["G1 G2", "B3 B4"], top="R9")
    for _ in range(8):
        await club.wait(30)
    assert "Everyone was away" in club.table


async def test_a_penalty_for_advice_says_why(club):
    ann, bob, cat = await club.deal(["G1 G2", "B3 B4", "Y1 Y2"], top="R9")
    for voter in (ann, bob):
        await voter.run("uno advice", player=cat)
    assert "voted that you gave advice" in cat.hand


async def test_the_result_of_elimination_says_who_went_out_when_and_marks_a_leaver(club):
    ann, _, _, dan = await club.deal(
        ["R5", "W", "B1", "B2"], top="R9", options={"mode": "elimination", "target": 40}
    )
    await dan.leave()
    await ann.tap("R5")
    await club.arrange(["R5", "W"], "R9")
    await ann.tap("R5")
    told = re.findall(r"Out in hand \d|Left the match", club.public("Rematch").text)
    assert told == ["Out in hand 2", "Out in hand 1", "Left the match"]


async def test_partners_share_a_place(club):
    ann, *_ = await club.deal(
        ["R5", "B1", "B2", "B3", "B4", "B5"],
        top="R9",
        scores=[90, 50, 10] * 2,
        options={"mode": "pairs", "target": 100},
    )
    await ann.tap("R5")
    assert re.findall(r"`(\d)\.`", club.public("Rematch").text) == ["1", "1", "3", "3", "5", "5"]
