"""A turn, tap by tap."""

from bot.engine.decks import STANDARD


async def test_a_coloured_card_takes_one_tap_and_everyone_sees_it(club):
    ann, bob = await club.deal(["R5 G1 G2", "B1 B2 B5"], top="R9")
    assert ann.hand.playable == ["R5"]
    assert bob.hand.playable == []
    before = [shown.id for shown in club.messages()]

    answer = await ann.tap("R5")

    assert answer.cards == ["G1", "G2"]
    assert "Your turn" in bob.hand
    assert bob.hand.playable == ["B5"]
    assert "**Bob**’s turn" in club.table
    assert "Ann played [R5] Red 5" in club.table
    assert club.table.parts[0]["accent_color"] == 0xDC2436
    assert [shown.id for shown in club.messages()] == before


async def test_cards_are_sorted_and_doubles_share_a_button(club):
    ann, _ = await club.deal(["W B2 R5 GS R5 R1", "B1 B3"], top="R9")
    assert [b.card for b in ann.hand.card_buttons] == ["R1", "R5", "GS", "B2", "W"]
    assert ann.hand.button("R5").label == "5 ×2"


async def test_a_wild_takes_a_second_tap_which_has_back_and_uno(club):
    ann, bob = await club.deal(["W G1 G2", "B1 B2"], top="R9")
    step = await ann.tap("W")
    assert step.labels[:6] == ["Red", "Yellow", "Green", "Blue", "Back", "UNO!"]
    assert "Wild" not in club.table
    assert (await ann.tap("Back")).cards == ["G1", "G2", "W"]

    await ann.tap("W")
    await ann.tap("Blue")

    assert "Match [B] **Blue**" in club.table
    assert bob.hand.playable == ["B1", "B2"]


async def test_a_refresh_keeps_the_colour_step_open_until_the_turn_is_gone(club):
    ann, _, cat = await club.deal(["W G1 G2", "B1 B2", "B3 B4"], top="R9")
    await ann.tap("W")
    await cat.leave()
    assert "Cat left" in club.table
    assert "Back" in ann.hand.labels
    await club.wait(60)
    assert "Back" not in ann.hand.labels


async def test_a_drawn_card_can_be_played_or_kept(club):
    ann, bob = await club.deal(["R5 G1", "B1 B2"], top="R9", draw="R1")
    hand = await ann.tap("Draw")
    assert hand.playable == ["R1"]
    assert "You drew [R1]" in hand
    await ann.tap("Pass")
    assert "Your turn" in bob.hand
    assert "R1" not in bob.hand.text + club.table.text


async def test_a_turned_wild_has_its_colour_named_first(club):
    ann, _ = await club.deal(["R5 G1", "B1 B2"], top="W", dealer=1)
    assert "[R5] [G1]" in ann.hand
    assert (await ann.tap("Green")).playable == ["G1"]


async def test_a_bluff_is_flagged_to_its_holder_and_its_cards_shown_only_to_the_challenger(club):
    ann, bob, cat = await club.deal(["W4 R2 G3", "B1 B2", "B3 B4"], top="R9")
    assert "would be a bluff" in ann.hand
    await ann.tap("W4")
    await ann.tap("Green")
    assert {"Draw 4", "Challenge"} <= set(bob.hand.labels)
    assert "4 cards owed" in club.table

    answer = await bob.tap("Challenge")

    assert "Ann had another play: [R2] [G3]" in answer
    assert "Your turn" in answer
    assert "Challenge: Ann bluffed!" in club.table
    assert len(ann.hand.cards) == 6
    assert "R2" not in club.table.text + cat.hand.text


async def test_challenging_an_honest_four_costs_six_and_the_turn(club):
    ann, bob = await club.deal(["W4 G2 G3", "B1 B2"], top="R9")
    assert "bluff" not in ann.hand
    await ann.tap("W4")
    await ann.tap("Green")
    assert len((await bob.tap("Challenge")).cards) == 8
    assert "Challenge: Ann was honest!" in club.table
    assert "Your turn" in ann.hand


async def test_a_victim_is_told_what_happened_to_them(club):
    ann, bob = await club.deal(["RD RS G2 G3", "B1 B2"], top="R9")
    await ann.tap("RD")
    assert "You had to draw 2:** [Y1] [Y2]" in bob.hand
    await ann.tap("RS")
    assert "You were skipped" in bob.hand


async def test_a_double_tap_draws_once(club):
    ann, _ = await club.deal(["G1 G2", "B1 B2"], top="R9")
    seen = ann.hand
    await ann.tap("Draw", seen)
    answer = await ann.tap("Draw", seen)
    assert answer.cards == ["Y1", "G1", "G2"]
    assert "changed nothing" in answer


async def test_a_double_tap_plays_once_even_when_the_turn_comes_straight_back(club):
    ann, _ = await club.deal(["RS RS G1 G2", "B1 B2"], top="R9")
    seen = ann.hand
    await ann.tap("RS", seen)
    assert (await ann.tap("RS", seen)).cards == ["RS", "G1", "G2"]


async def test_a_double_tap_on_draw_leaves_the_drawn_card_to_decide_on(club):
    ann, _ = await club.deal(["G1 G2", "B1 B2"], top="R9", draw="R1 R2")
    seen = ann.hand
    await ann.tap("Draw", seen)
    answer = await ann.tap("Draw", seen)
    assert answer.cards == ["R1", "G1", "G2"]
    assert "You have drawn already" in answer


async def test_a_tap_from_an_earlier_hand_changes_nothing(club):
    ann, _ = await club.deal(["R5", "B1 B2"], top="R9")
    old = ann.hand
    await ann.tap("R5")
    before = club.match().deal
    assert before.number == 2
    await ann.tap("Draw", old)
    assert club.match().deal == before
    assert len(ann.hand.cards) == len(before.hand.cards[0])


async def test_a_tap_from_an_earlier_match_answers_with_the_present_hand(club):
    people = ann, _ = await club.deal(["R5", "B1 B2"], top="R9", options={"target": 0})
    old = ann.hand
    await ann.tap("R5")
    assert "That match is over" in await ann.tap("Draw", old)

    await club.deal(["G1 G2", "B1 B2"], top="R9", people=people)
    answer = await ann.tap("Draw", old)
    assert answer.cards == ["G1", "G2"]
    assert "changed nothing" in answer


async def test_a_refusal_is_a_line_in_the_hand_not_a_new_message(club):
    _, bob = await club.deal(["R5 G1", "B1 B2"], top="R9")
    before = len(bob.sees())
    assert "It is not your turn" in await bob.tap("Draw")
    assert len(bob.sees()) == before


async def test_someone_not_seated_is_told_so_and_sees_no_card(club):
    ann, _ = await club.deal(["R5 G1", "B1 B2"], top="R9")
    before, stranger = club.match().deal, club.person()
    for label in ("My hand", "UNO!", "Catch!"):
        answer = await stranger.tap(label, club.table)
        assert answer.private
        assert "takes a seat" in answer
    answer = await stranger.tap("R5", ann.hand)
    assert answer.cards == []
    assert club.match().deal == before


async def test_a_button_works_only_in_its_own_channel(club):
    ann, _ = await club.deal(["R5 G1", "B1 B2"], top="R9")
    elsewhere = ann.at(club.other_channel())
    here = await elsewhere.run("uno help")
    await elsewhere.send(here, {"component_type": 2, "custom_id": ann.hand.button("R5").custom_id})
    assert ann.hand.cards == ["R5", "G1"]


async def test_an_unknown_button_is_answered(club):
    ann, _ = await club.start(2)
    for custom_id in ("uno:nonsense", "uno:draw", "other"):
        assert "out of date" in await ann.send(club.table, {"component_type": 2, "custom_id": custom_id})


async def test_a_hand_of_60_lists_every_card_and_has_buttons_for_the_playable(club):
    sixty = [*dict.fromkeys(STANDARD.cards), "R1", "R2", "G1", "G2", "W", "W4"]
    assert len(sixty) == 60
    ann, _ = await club.deal([" ".join(sixty), "B1 B2"], top="R9", draw="")
    hand = ann.hand
    assert len(hand.playable) == len(hand.card_buttons) == 18
    assert "**Green** 0, 1 ×2, 2 ×2, 3, 4, 5, 6, 7, 8, 9, Skip, Reverse, Draw Two\n**Blue** 0" in hand
    await ann.tap("B9")
    assert "**59** Ann" in club.table
