"""What a screen says is true now, and is said once."""

import pytest

from bot.tables import votes

HANDS = ["R5 G1 G2", "R1 B2 B3", "R2 Y9 G9"]


async def test_a_match_goes_on_with_a_joiner_when_one_of_two_leaves(club):
    ann, bob = await club.deal(HANDS[:2], top="R9")
    cat = club.person()
    await cat.tap("Join", await cat.tap("My hand", club.table))
    await club.inside(club.live_table().act(votes.leave, bob.id))
    assert club.match() and not club.public("wins the match")
    assert "Hand 2" in club.table
    assert "Points:" in ann.hand


async def test_a_call_outlasts_a_won_challenge(club):
    ann, bob, cat = await club.deal(["W4 R1 R2", "G1 G2", "B1 B2 B3"], top="R9")
    await ann.tap("W4")
    await ann.tap("Green")
    assert "Traditional +4" in bob.hand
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
    assert "the same number as the top card" in people[1].hand


async def test_a_skip_is_told_once(club):
    ann, bob, cat = await club.deal(["RS G1 G2", *HANDS[1:]], top="R9")
    await ann.tap("RS")
    assert "You were skipped" in bob.hand
    assert "Bob was skipped" not in bob.hand
    assert "Bob was skipped" in cat.hand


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
    assert "points · cards · player" in club.table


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
    await club.inside(club.live_table().act(votes.leave, bob.id))
    assert "Left the match" in club.public("wins the match")
    assert "won by forfeit" in await ann.tap("Hands", await ann.run("uno history"))


@pytest.mark.parametrize(
    ("choice", "untrue"),
    [("Draw to match", "Or draw one"), ("Forced play", "Or draw"), ("UNO: automatic penalty", "Catch!")],
)
async def test_the_rules_follow_the_options(club, choice, untrue):
    ann, _ = await club.start(2, choose=[choice])
    assert untrue not in await ann.run("uno rules")
