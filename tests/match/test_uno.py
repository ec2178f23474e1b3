"""Calling UNO, catching, and the clock between them."""

import pytest

HANDS = ["R5 G1", "R1 B2 B3", "R2 Y9 G9"]


async def exposed(club, **options):
    people = await club.deal(HANDS, top="R9", **options)
    await people[0].tap("R5")
    return people


async def test_a_call_ahead_covers_the_play(club):
    ann, bob, _ = await club.deal(HANDS, top="R9")
    assert "UNO called" in await ann.tap("UNO!")
    await ann.tap("R5")
    assert "Ann called UNO!" in club.table
    assert "Nobody can be caught" in await bob.tap("Catch!")


@pytest.mark.parametrize("how", ["hand", "table", "reaction", "taking the reaction off"])
async def test_a_call_just_after_the_play_is_in_time(club, how):
    ann, bob, _ = await club.deal(HANDS, top="R9", turn=1)
    if how == "taking the reaction off":
        await ann.react()
        assert "called UNO" not in club.table
    await club.arrange(HANDS, top="R9")
    await ann.tap("R5")
    assert "unless they call first" in await bob.tap("Catch!")
    await club.wait(1.9)
    await (ann.react() if "reaction" in how else ann.tap("UNO!", club.table if how == "table" else None))
    await club.wait(3)
    assert "Ann called UNO!" in club.table
    assert ann.hand.cards == ["G1"]


async def test_an_early_catch_lands_at_two_seconds(club):
    ann, bob, cat = await exposed(club)
    await bob.tap("Catch!", club.table)
    assert "Someone else made the catch first" in await cat.tap("Catch!")
    await club.wait(1.9)
    assert ann.hand.cards == ["G1"]
    await club.wait(0.2)
    assert ann.hand.cards == ["Y1", "Y2", "G1"]
    assert "Bob caught Ann" in club.table
    assert "you were caught first" in await ann.tap("UNO!")


async def test_a_quick_next_move_does_not_rob_the_others_of_the_catch(club):
    ann, bob, cat = await exposed(club)
    assert "Your move is in" in await bob.tap("R1")
    assert "Bob played" not in club.table
    assert "already moved" in await bob.tap("Draw")
    await club.wait(3.9)
    await cat.tap("Catch!")
    assert len(ann.hand.cards) == 3
    assert "Bob played [R1]" in club.table
    assert "Your turn" in cat.hand


async def test_a_held_move_takes_effect_on_the_call(club):
    ann, bob, cat = await exposed(club)
    await bob.tap("R1")
    await ann.tap("UNO!")
    assert "Your turn" in cat.hand


async def test_a_held_move_takes_effect_at_four_seconds_and_ends_the_chance(club):
    ann, bob, cat = await exposed(club)
    await bob.tap("R1")
    await club.wait(4)
    assert "Your turn" in cat.hand
    assert "Nobody can be caught" in await cat.tap("Catch!")
    assert ann.hand.cards == ["G1"]


async def test_with_no_move_made_the_catch_stays_open(club):
    ann, _, cat = await exposed(club)
    await club.wait(15)
    await cat.tap("Catch!")
    assert len(ann.hand.cards) == 3


async def test_a_computer_does_not_rob_anyone_of_the_catch(club):
    ann, bob = await club.deal(["R5 G1", "R1 R2 R3", "B8 B7"], top="R9", options={"computers": 1})
    await ann.tap("R5")
    await bob.tap("Catch!")
    await club.wait(2)
    assert "Ann forgot UNO!" in club.table and "Bob caught you" in ann.hand
    assert "Chip played" in club.table


async def test_a_computer_catches_after_a_human_delay(club):
    (ann,) = await club.deal(
        ["R5 G1", "R1 R2 R3", "B8 B7"], top="R9", options={"computers": 2, "level": "hard"}
    )
    await ann.tap("R5")
    await club.wait(2.1)
    assert ann.hand.cards == ["G1"]
    await club.wait(1.8)
    assert "Caught!" in ann.hand


async def test_a_wrong_catch_blocks_the_next_for_three_seconds(club):
    ann, bob, _ = await club.deal(HANDS, top="R9")
    await bob.tap("Catch!")
    await ann.tap("R5")
    await club.wait(2.5)
    assert "must wait 3 seconds" in await bob.tap("Catch!")
    await club.wait(0.6)
    await bob.tap("Catch!")
    assert len(ann.hand.cards) == 3


async def test_losing_the_race_to_a_call_blocks_nothing(club):
    ann, bob, cat = await club.deal(["R5 G1", "R1 B2", "R2 Y9 G9"], top="R9")
    await ann.tap("R5")
    await ann.tap("UNO!")
    assert "they called UNO first" in await cat.tap("Catch!")
    await bob.tap("R1")
    assert "unless they call first" in await cat.tap("Catch!")


async def test_no_button_gives_an_exposure_away(club):
    ann, bob, cat = await club.deal(HANDS, top="R9")

    async def colours_after(*taps):
        await club.arrange(HANDS, top="R9")
        for name in taps:
            await ann.tap(name)
        screens = (club.table, bob.hand, cat.hand)
        return [shown.button(label).colour for shown in screens for label in ("UNO!", "Catch!")]

    forgotten = await colours_after("R5")
    assert forgotten == await colours_after("UNO!", "R5") == ["green", "red", "grey", "red", "grey", "red"]


async def test_the_calls_are_grey_until_they_could_matter_and_work_all_the_same(club):
    ann, bob = await club.deal(["R5 R6 G1", "R1 B2 B3 B4"], top="R9")
    for shown in (club.table, ann.hand, bob.hand):
        assert [(b.colour, b.enabled) for b in map(shown.button, ("UNO!", "Catch!"))] == [("grey", True)] * 2
    assert "Nobody can be caught" in await bob.tap("Catch!")
    await ann.tap("R5")
    await bob.tap("R1")
    assert [ann.hand.button(label).colour for label in ("UNO!", "Catch!")] == ["green", "grey"]
    assert (await ann.tap("R6")).button("UNO!").colour == "green"
    assert (await ann.tap("UNO!")).button("UNO!").colour == "grey"


async def test_under_automatic_the_table_makes_the_catch(club):
    ann, *_ = await exposed(club, choose=["UNO: automatic penalty"])
    await club.wait(3.9)
    assert len(ann.hand.cards) == 1
    await club.wait(0.2)
    assert len(ann.hand.cards) == 3
    assert "Ann forgot UNO!" in club.table


async def test_under_off_nothing_waits_and_nothing_offers_a_call(club):
    _, bob, cat = await exposed(club, choose=["UNO: no call"])
    await bob.tap("R1")
    assert "Your turn" in cat.hand
    assert club.table.labels == ["My hand"]
    assert club.table.message.reactions == []


async def test_only_the_call_reaction_on_the_table_by_the_player_counts(club):
    ann, *_ = await exposed(club)
    await club.chat(1)
    await ann.react(club.public("chatter"))
    await ann.react(emoji="👍")
    await club.person().react()
    assert "called UNO" not in club.table


async def test_a_call_covers_a_jump_in_that_is_being_held(club):
    ann, bob, cat = await club.deal(["R5 G1", "B1 B2", "R5 Y9"], top="R9", choose=["Jump-in"])
    await ann.tap("R5")
    await cat.tap("R5")
    await cat.tap("UNO!")
    await club.wait(7)
    assert "Cat called UNO" in club.table
    assert "Nobody can be caught" in await bob.tap("Catch!")


async def test_a_second_call_is_told_that_the_first_was_enough(club):
    ann, _, _ = await exposed(club)
    await ann.react()
    assert "You are safe" in await ann.tap("UNO!")


async def test_after_a_catch_each_is_told_only_what_is_true_of_them(club):
    ann, bob, cat = await exposed(club)
    await club.wait(2.1)
    await bob.tap("Catch!")
    assert "Someone else" not in await bob.tap("Catch!")
    assert "Someone else" in await cat.tap("Catch!")
    assert "you were caught" in await ann.tap("UNO!")
    assert "Call UNO on your turn" in await cat.tap("UNO!")


async def test_a_call_on_a_move_that_waits_does_not_ask_for_the_card_again(club):
    ann, bob, _ = await club.deal(["R5 G1", "R1 B2", "R2 Y9 G9"], top="R9")
    await ann.tap("R5")
    await bob.tap("R1")
    assert "Now play" not in await bob.tap("UNO!")
    await club.wait(4.1)
    assert "Bob called UNO!" in club.table
    assert "Nobody can be caught" in await ann.tap("Catch!")


async def test_a_catch_that_ends_one_hand_says_nothing_about_the_next(club):
    ann, bob, cat = await club.deal(["R5 G1", "R1", "R2 Y9 G9"], top="R9")
    await ann.tap("R5")
    await bob.tap("R1")
    await club.wait(2.1)
    await cat.tap("Catch!")
    assert club.match().deal.number == 2
    assert "Call UNO on your turn" in await ann.tap("UNO!")
    assert "Nobody can be caught" in await cat.tap("Catch!")
