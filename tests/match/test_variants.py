"""Every mode and house rule, by tapping."""

import pytest

from tests.club.playing import play_out


async def test_with_two_players_a_reverse_skips(club):
    ann, _ = await club.deal(["RR G1 G2", "B1 B2"], top="R9")
    assert "Your turn" in await ann.tap("RR")
    assert "**Ann** ↑" in club.table


async def test_partners_are_picked_or_given_and_sit_opposite(club):
    ann, bob, cat, dan = club.people(4)
    await ann.run("uno start", mode="pairs")
    for person in (bob, cat):
        await person.tap("Join", club.lobby)
    assert "Pairs takes 4, 6, 8 or 10" in await ann.tap("Start", club.lobby)
    await dan.tap("Join", club.lobby)
    await bob.choose("Ann", club.lobby)
    await ann.choose("Dan", club.lobby)
    await dan.choose("Ann", club.lobby)
    assert "other than yourself" in await cat.choose("Cat", club.lobby)
    assert "1. **Ann** · host 🤝 **Dan**\n2. **Bob** 🤝 **Cat**" in club.lobby
    await ann.tap("Start", club.lobby)
    await club.arrange(["R5", "B1", "W", "B2"], top="R9")
    assert "🦊 **Ann**" in club.table
    assert "🦊 Dan" in club.table
    assert "Dan (partner)" in ann.hand

    await ann.tap("R5")

    record = club.public("hand 1")
    assert "Ann and Dan win hand 1 · +3" in record
    assert "Server race: Dan +3" in record
    assert "[W]" not in record


async def test_those_eliminated_watch_on_and_the_final_duel_is_announced(club):
    ann, bob, cat = await club.deal(
        ["R5", "B1", "W"], top="R9", scores=[0, 10, 60], options={"mode": "elimination", "target": 100}
    )
    await ann.tap("R5")
    assert "Cat is out" in club.public("hand 1")
    assert "Final duel: Ann and Bob" in club.public("hand 1")
    assert "Out: Cat" in club.table
    assert "You are out, with 110" in await cat.run("uno hand")

    await club.arrange(["W", "R5"], top="R9", scores=[50, 11], turn=1)
    await bob.tap("R5")
    result = club.public("Rematch").text
    assert "Bob wins the match" in result
    assert result.index("Ann") < result.index("Cat")


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [("Traditional +4", "Ann bluffed!"), ("Official +4", "Ann was honest!")],
)
async def test_the_rule_for_the_four_decides_a_challenge(club, rule, verdict):
    ann, bob = await club.deal(["W4 W G3", "B1 B2"], top="R9", choose=[rule])
    await ann.tap("W4")
    await ann.tap("Green")
    await bob.tap("Challenge")
    assert verdict in club.table


async def test_a_free_four_is_drawn_at_once(club):
    ann, bob = await club.deal(["W4 R2 G3", "B1 B2"], top="R9", choose=["Free +4"])
    assert "bluff" not in ann.hand
    await ann.tap("W4")
    await ann.tap("Green")
    assert len(bob.hand.cards) == 6


async def test_stacked_fours_show_4_8_and_12(club):
    hands = ["W4 G1 G2", "W4 G3 G4", "W4 G5 G6", "GD B1 B2"]
    people = await club.deal(hands, top="R9", choose=["Stack +2 and +4"])
    for person, owed in zip(people, (4, 8, 12), strict=False):
        await person.tap("W4")
        await person.tap("Green")
        assert f"{owed} cards owed" in club.table
    assert people[3].hand.playable == ["GD"]
    assert len((await people[3].tap("Draw 12")).cards) == 15


async def test_under_same_a_four_does_not_answer_a_two(club):
    ann, bob = await club.deal(["RD G1 G2", "BD W4 B1"], top="R9", choose=["Stack the same card"])
    await ann.tap("RD")
    assert bob.hand.playable == ["BD"]


async def test_a_seven_asks_whom_to_swap_with_and_a_zero_moves_every_hand(club):
    ann, bob, cat = await club.deal(["R7 G1 G2", "R0 B1 B2", "Y9"], top="R9", choose=["7-0"])
    assert (await ann.tap("R7")).labels[:4] == ["Bob (3)", "Cat (1)", "Back", "UNO!"]
    assert (await ann.tap("Cat (1)")).cards == ["Y9"]
    assert "You now hold the cards of Ann" in cat.hand
    await bob.tap("R0")
    assert [person.hand.cards for person in (ann, bob, cat)] == [["G1", "G2"], ["Y9"], ["B1", "B2"]]


async def test_a_seven_between_two_players_needs_no_second_tap(club):
    ann, _ = await club.deal(["R7 G1 G2", "B1 B2 B3"], top="R9", choose=["7-0"])
    assert (await ann.tap("R7")).cards == ["B1", "B2", "B3"]


async def test_jumping_in_takes_the_turn_and_the_overtaken_tap_is_told(club):
    ann, bob, cat = await club.deal(["R5 G1 G2", "R1 B1 B2", "R5 B3 B4"], top="R9", choose=["Jump-in"])
    await ann.tap("R5")
    slow = bob.hand
    assert "You can jump in" in cat.hand
    await cat.tap("R5")
    assert "Cat jumped in" in club.table
    assert "changed nothing" in await bob.tap("R1", slow)
    assert "Your turn" in ann.hand


async def test_a_computer_jumps_in_after_a_delay(open_club):
    async with open_club(pace=1) as club:
        hands = ["B3 B4", "R9 G1 G2"]
        await club.deal(hands, top="R9", choose=["Jump-in"], options={"computers": 1, "level": "hard"})
        assert "jumped in" not in club.table
        await club.wait(6)
        assert "Chip jumped in" in club.table


async def test_draw_to_match_draws_until_a_card_fits(club):
    ann, _ = await club.deal(["G1 G2", "B1 B2"], top="R9", draw="Y1 Y2 R3", choose=["Draw to match"])
    assert (await ann.tap("Draw")).playable == ["R3"]
    assert "Ann drew 3 cards" in club.table


async def test_forced_play_refuses_a_draw_and_a_timeout_plays_the_lowest_card(club):
    ann, _ = await club.deal(["R8 R2 RS W", "B1 B2"], top="R9", choose=["Forced play"])
    draw = ann.hand.button("Draw")
    assert not draw.enabled
    assert "you must play" in await ann.send(ann.hand, {"component_type": 2, "custom_id": draw.custom_id})
    await club.wait(60)
    assert "Ann played [R2]" in club.table


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "preset"), [("pairs", "Party rules"), ("elimination", "Strict rules")])
async def test_variants_combine_to_the_end_of_a_match(club, mode, preset):
    people = await club.start(2, mode=mode, target=30, computers=2, choose=[preset])
    assert "the match!" in await play_out(club, people)
