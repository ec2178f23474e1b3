"""Leaving, idling, joining late, pausing."""

import pytest

HANDS = ["R5 G1 G2", "B1 B2 B5", "Y9 G9 B9"]


async def test_the_host_leaves_on_turn_and_play_goes_on(club):
    ann, bob, _ = await club.deal(HANDS, top="R9")
    await ann.tap("Draw")
    await club.arrange(["W G1 G2", *HANDS[1:]], top="R9")
    step = await ann.tap("W")
    assert "You left" in await ann.leave()
    assert "Your turn" in bob.hand
    assert "Ann left the match" in club.table
    assert "You left" in await ann.tap("Red", step)
    assert club.match().deal.hand.top == "R9"


async def test_a_leaver_with_the_first_colour_to_name_passes_it_on(club):
    ann, bob, _ = await club.deal(HANDS, top="W", dealer=2)
    await ann.leave()
    assert "Which colour?" in bob.hand


async def test_leaving_in_front_of_a_four_forgets_the_debt(club):
    ann, bob, cat = await club.deal(["W4 G1 G2", *HANDS[1:]], top="R9")
    await ann.tap("W4")
    await ann.tap("Green")
    await bob.leave()
    assert "Draw" in cat.hand.labels
    assert "Your turn" in cat.hand


async def test_leaving_after_a_four_leaves_it_owed(club):
    ann, bob, cat = await club.deal(["W4 G1 G2", *HANDS[1:]], top="R9")
    await ann.tap("W4")
    await ann.tap("Green")
    await ann.leave()
    assert len(bob.hand.cards) == 7
    assert "Your turn" in cat.hand


async def test_quitting_denies_nobody_and_shows_no_card(club):
    ann, bob, cat = await club.deal(["R5", "W B2", "B9"], top="R9")
    await bob.leave()
    await cat.leave()
    record = club.public("wins hand 1")
    assert "Ann wins hand 1 · +9" in record
    assert "Bob left, holding **52**" in record
    assert "Server race: Ann +61" in record
    assert "B2" not in record
    assert "You won the match" in ann.latest


async def test_leaving_between_hands_can_end_the_match(open_club):
    async with open_club(pace=1) as club:
        ann, _ = await club.deal(["R5", "B1"], top="R9")
        await ann.tap("R5")
        await ann.leave()
        assert "Bob wins the match" in club.public("Rematch")


async def test_in_pairs_a_computer_takes_the_seat_and_the_leaver_is_last(club):
    ann, _, cat, _ = await club.deal(
        ["R5", "B1", "R1", "B2"], top="R9", options={"mode": "pairs", "target": 0}
    )
    # Ann and Bob are partners, so Cat sits second.
    await cat.leave()
    assert "A computer took the seat of Cat" in club.table
    await ann.tap("R5")
    result = club.public("Rematch").text
    assert "Ann and Bob win the match" in result
    assert result.index("Chip") < result.index("Cat")
    assert "Cat 🥉" not in result


async def test_when_the_people_are_gone_the_computers_finish_at_once_and_quietly(club):
    (ann,) = await club.start(1, computers=2)
    await ann.leave()
    assert ["wins the match" in shown for shown in club.messages()] == [True]


async def test_a_slow_player_is_pinged_once_until_they_move(club):
    ann, *_ = await club.deal(HANDS, top="R9")
    await club.wait(19)
    assert len(club.messages()) == 1
    await club.wait(30)
    _, ping = club.messages()
    assert ping.message.ping_user_ids == [ann.id]
    assert (await ann.tap("My hand", ping)).playable == ["R5"]
    await ann.tap("R5")
    assert len(club.messages()) == 1


async def test_a_short_timer_pings_after_a_third(club):
    await club.deal(HANDS, top="R9", choose=["15 seconds a turn"])
    await club.wait(5.1)
    assert club.public("it is your turn")


async def test_a_timeout_draws_and_keeps_even_a_playable_card(club):
    ann, bob, _ = await club.deal(HANDS, top="R9", draw="R1")
    await club.wait(60)
    assert ann.hand.cards == ["R1", "R5", "G1", "G2"]
    assert "Ann ran out of time" in club.table
    assert "Your turn" in bob.hand


@pytest.mark.parametrize("card", ["R1", "B3"], ids=["kept", "unplayable"])
async def test_a_timeout_is_told_beside_a_match_clock(club, card):
    await club.deal(HANDS, top="R9", draw=card, options={"minutes": 10}, choose=["15 seconds a turn"])
    await club.wait(15)
    assert "Ann ran out of time" in club.table and "The match ends" in club.table


async def test_a_timeout_is_told_under_a_headline_until_the_next_move(club):
    ann, bob, cat = await club.deal(["W4 R1 G2", *HANDS[1:]], top="R9", draw="Y1 Y2 Y3 Y4 G5")
    await ann.tap("Green", await ann.tap("W4"))
    await bob.tap("Challenge")
    await club.wait(60)
    assert "Ann bluffed!" in club.table and "Bob ran out of time" in club.table
    await cat.tap("G9")
    assert "Cat played" in club.table


async def test_a_timeout_on_the_first_turn_is_told_beside_the_draw_for_dealer(club):
    await club.start(3)
    await club.wait(60)
    assert "ran out of time" in club.table and "Draw for dealer" in club.table


async def test_a_timeout_names_the_commonest_colour(club):
    await club.deal(HANDS, top="W", dealer=2)
    await club.wait(60)
    assert "Ann named [G] **Green**" in club.table


async def idle_thrice(club):
    """Ann times out three times while Bob plays on."""
    ann, bob = await club.deal(["G1 G2", "B1 B2"], top="R0", draw="Y1 Y1 Y2 Y2 Y3 Y3 Y4 Y4 Y5 Y5 Y6 Y6 Y7 Y7")
    for seconds in (60, 15, 15):
        await club.wait(seconds - 1)
        assert "Your turn" in ann.hand
        await club.wait(1)
        await bob.tap("Draw")
    return ann, bob


async def test_after_three_timeouts_a_computer_keeps_the_seat_until_any_tap(club):
    ann, bob = await idle_thrice(club)
    assert "Your turn" in bob.hand
    assert "A computer is keeping your seat" in ann.hand
    await ann.tap("Catch!", club.table)
    assert "Ann is back" in club.table
    await bob.tap("Draw")
    await club.wait(14)
    assert "Your turn" in ann.hand
    await club.wait(2)
    assert "Your turn" in bob.hand, "her timer is short until she moves"


async def test_a_seat_that_a_computer_keeps_earns_nothing(club):
    await idle_thrice(club)
    await club.arrange(["R5", "W"], top="R9")
    record = club.public("Ann wins hand 1 · +50")
    assert "earns nothing" in record
    assert "Server race" not in record


async def test_when_everyone_is_away_the_match_pauses_and_frees_the_channel(club):
    ann, bob = await club.start(2)
    await club.wait(600)
    paused = club.table
    assert "Match paused" in paused
    assert "takes a seat" in await club.person().tap("Resume", paused)
    newcomer = club.person()
    assert "Join" in (await newcomer.run("uno start")).labels
    assert "only in its own channel" in await ann.tap("Resume", paused)
    await newcomer.leave()
    offer = await bob.run("uno start", target=7)
    assert offer.labels == ["Resume", "New match"]
    assert "To 7 points" in await bob.tap("New match", offer)


async def test_a_paused_match_resumes_days_later_with_the_same_cards_and_scores(club):
    ann, bob = await club.deal(["R5 G1 G2", "B1 B2 B5"], top="R9", scores=[120, 45])
    await ann.run("uno pause")
    await bob.run("uno pause")
    old = ann.latest
    await club.restart(down=29 * 86400)
    await ann.tap("Resume", await ann.run("uno start"))
    assert ann.hand.cards == ["R5", "G1", "G2"]
    assert ann.hand.id > club.table.id > old.id
    assert "120" in await ann.tap("More")
    assert len(club.messages()) == 1
    await ann.tap("R5")
    assert (await bob.tap("My hand", club.public("it is your turn"))).playable == ["B5"]


async def test_a_pause_is_kept_for_thirty_days(club):
    (ann,) = await club.start(1, computers=1)
    await ann.run("uno pause")
    paused = club.table
    await club.restart(down=30 * 86400 + 1)
    assert club.table is None
    assert "That match is over" in await ann.tap("Resume", paused)
    assert await club.store.matches.in_channel(club.channel.id) == []


async def test_a_late_joiner_is_seated_at_the_next_deal_with_no_points(club):
    ann, _ = await club.deal(["R5", "B1 B2"], top="R9", scores=[100, 50])
    cat = club.person()
    await cat.tap("Join", await cat.tap("My hand", club.table))
    assert "From the next deal: Cat" in club.table
    assert "You hold no cards in this hand" in await cat.tap("UNO!", club.table)
    await ann.tap("R5")
    assert len(cat.hand.cards) >= 7
    assert [player.total for player in club.match().players] == [103, 50, 0]


async def test_only_a_classic_match_can_be_joined_late(club):
    await club.start(3, mode="elimination")
    answer = await club.person().run("uno start")
    assert "cannot be joined" in answer
    assert answer.labels == ["New table", "Play solo"]


async def test_someone_who_leaves_the_server_is_just_a_slow_player(club):
    ann, bob, _ = await club.deal(HANDS, top="R9")
    club.guild.remove_member(ann.actor)
    await club.wait(60)
    assert "Your turn" in bob.hand


async def test_a_shortened_timer_has_its_ping_too(club):
    _, bob = await club.deal(["G1 G2", "B1 B2"], top="R9")
    await club.wait(60)
    await bob.tap("Draw")
    await club.wait(5.1)
    assert club.public("it is your turn")


async def test_a_turn_that_goes_on_after_a_pause_is_pinged_again(club):
    ann, bob = await club.deal(["G1 G2", "B1 B2"], top="R9")
    await club.wait(20)
    await club.person(manage_messages=True).run("uno pause")
    await bob.tap("Resume", club.table)
    await club.wait(20)
    assert club.public("it is your turn").message.ping_user_ids == [ann.id]


async def test_joining_and_leaving_over_and_over_does_not_push_out_the_last_moves(club):
    ann, _ = await club.deal(HANDS[:2], top="R9")
    await ann.tap("R5")
    cat = club.person()
    offer = await cat.run("uno start")
    for _ in range(5):
        await cat.tap("Join", offer)
        await cat.leave()
    assert "Ann played" in club.table


async def test_someone_waiting_for_the_next_deal_keeps_the_match_awake(club):
    await club.start(1, computers=2)
    bob = club.person()
    await bob.tap("Join", await bob.run("uno start"))
    while club.match().deal.number == 1:
        await club.wait(5)
    assert bob.hand.cards


async def test_paused_matches_do_not_pile_up_without_end(club):
    ann = club.person()
    answer = await ann.run("uno start", computers=1)
    for _ in range(5):
        await ann.tap("Start", answer)
        await ann.run("uno pause")
        offer = await ann.run("uno start", computers=1)
        answer = await ann.tap("New match", offer)
    assert "too many paused matches" in answer
    await ann.leave()
    assert "Start" in (await ann.tap("New match", offer)).labels


async def test_after_a_short_pause_everyone_gets_their_cards_without_asking(club):
    people = ann, bob, _ = await club.deal(HANDS, top="R9")
    await ann.run("uno pause")
    await bob.run("uno pause")
    await club.wait(10 * 60)
    await ann.tap("Resume", club.table)
    await ann.tap("R5")
    assert "Your turn" in bob.hand
    assert club.messages()[-1].id == club.table.id, "nobody is pinged"
    for person in people:
        assert person.hand
        assert not [shown for shown in person.sees() if shown.private and "Resume" in shown.labels]


async def test_resuming_between_hands_gives_a_hand_that_waits_for_the_deal(open_club):
    async with open_club(pace=1) as club:
        ann, _ = await club.deal(["R5", "B1 B2"], top="R9")
        await ann.tap("R5")
        await club.person(manage_messages=True).run("uno pause")
        await club.wait(3600)
        assert "Next deal" in await ann.tap("Resume", club.table)
