import re

import pytest

from bot.tables import solo
from tests.club.alone import arrange, deal_so, marked, play_alone, solo_table

DAY = 24 * 3600
NEARLY_OUT = " ".join(f"{colour}{n} {colour}{n}" for colour in "GB" for n in range(1, 7))


async def test_a_solo_hand_is_one_private_message_and_holds_no_channel(club):
    ann, bob, cat = club.people(3)
    dealt = await ann.run("uno solo", computers=1)
    assert dealt.private and len(dealt.cards) >= 7 and "Solo · Normal" in dealt
    assert "Time runs out" not in dealt

    await club.start([bob, cat])
    public = [shown.id for shown in club.messages()]
    end = await play_alone(club, ann)
    assert [shown.id for shown in ann.sees() if shown.private] == [dealt.id]
    assert end.labels == ["Another hand", "Review", "Today’s deal"]
    assert not any("Ann" in shown for shown in club.messages()) and public

    review = await ann.tap("Review", end)
    assert review.private and review.id != end.id and "Review" in review

    again = await ann.tap("Another hand", end)
    assert again.id == dealt.id and again.cards


@pytest.mark.parametrize("deck", ["flip", "no_mercy"])
async def test_its_options_hold_for_another_hand(club, deck):
    ann = club.person()
    await ann.run("uno solo", level="hard", computers=3, deck=deck)
    await ann.tap("Another hand", await play_alone(club, ann))
    match = (await solo_table(club, ann)).match
    assert ([p.level for p in match.players], match.rules.deck) == ([None, "hard", "hard", "hard"], deck)


async def test_too_many_computers_for_the_deck_are_refused(club):
    assert "at most 6" in await club.person().run("uno solo", computers=6, deck="no_mercy")


async def test_it_feeds_the_practice_board_and_the_record_and_no_history(club):
    ann = club.person()
    await ann.run("uno solo", level="easy")
    await arrange(club, ann, ["R5", "B9 GS"], "R1")
    end = await ann.tap("R5")
    assert "You win the hand!" in end and "Practice board: **+29**" in end
    assert "Against Easy: **1** won of 1" in end

    stats = await ann.run("uno stats")
    assert "Practice points: **29**" in stats and "Against Easy: **1** won of 1" in stats
    assert "Against Hard" not in stats and "All-time points" not in stats
    assert "No match has ended" in await ann.run("uno history")


async def test_the_computers_move_briskly_and_their_round_stays_in_sight(open_club):
    async with open_club(pace=1) as club:
        ann = club.person()
        await ann.run("uno solo", computers=4)
        await arrange(club, ann, ["R5 B1 B2", "R2 B3 B4", "R3 B5 B6", "R4 B7 B8", "R6 B9 B9"], "R1")
        await ann.tap("R5")
        await club.wait(3)
        assert "Your turn" not in ann.hand
        await club.wait(1)
        assert "Your turn" in ann.hand
        assert all(f"{name} played" in ann.hand for name in ("Chip", "Pixel", "Bolt", "Gizmo"))


async def test_it_waits_a_day_across_a_restart_and_the_command_brings_it_back(club):
    ann = club.person()
    await ann.run("uno solo", level="normal")
    await arrange(club, ann, ["R5 G1 G2", "B1 B2 B3"], "R1")
    await club.wait(3600)
    assert not list(club.live)
    await club.restart(down=DAY - 2 * 3600)
    back = await ann.at(club.other_channel()).run("uno solo")
    assert back.cards == ["R5", "G1", "G2"] and "Your turn" in back
    assert (await ann.run("uno hand")).cards == back.cards

    await ann.tap("R5")
    await club.restart(down=DAY + 60)
    assert "was not finished" in await ann.tap("draw", ann.hand)
    assert "Against Normal: **0** won of 1" in ann.latest
    assert len((await ann.run("uno solo")).cards) >= 7


async def test_a_restart_in_a_computers_turn_waits_for_any_tap(open_club):
    async with open_club(pace=1) as club:
        ann = club.person()
        await ann.run("uno solo", level="normal")
        await arrange(club, ann, ["R5 G1 G2", "R7"], "R1")
        await ann.tap("R5")
        await club.restart(down=30)
        await club.wait(600)
        stale = ann.hand
        assert "Chip" in await ann.tap("draw", stale)
        await club.wait(1)
        assert "Chip** wins the hand" in ann.latest and "Chip played" in ann.latest
        assert "Chip** wins the hand" in await ann.tap("draw", stale)


async def test_other_options_ask_before_a_waiting_hand_is_given_up(club):
    ann = club.person()
    await ann.run("uno solo", level="normal")
    await arrange(club, ann, ["R5 G1 G2", "B1 B2 B3"], "R1")
    await ann.tap("R5")
    question = await ann.run("uno solo", level="hard")
    assert "counts as lost" in question
    assert (await ann.tap("My hand", question)).cards == ["G1", "G2"]

    first = await ann.tap("Give up and deal", question)
    assert "Solo · Hard" in first
    assert (await ann.tap("Give up and deal", question)).cards == first.cards
    assert "Against Normal: **0** won of 1" in await ann.run("uno stats")


async def test_nobody_else_reaches_it(club):
    ann, bob = club.people(2)
    dealt = await ann.run("uno solo")
    own = await bob.run("uno rules")
    for button in dealt.buttons[-5:-1]:
        answer = await bob.send(own, {"component_type": 2, "custom_id": button.custom_id})
        assert "That match is over" in answer and not answer.cards


async def test_a_ban_and_forget_me_end_it_and_leave_nothing(club):
    ann, bob, boss = *club.people(2), club.person(manage_guild=True)
    for person in (ann, bob):
        await person.run("uno solo", computers=2)
        await arrange(club, person, ["R5 G1 G2", "B1 B2 B3", "B4 B5 B6"], "R1")
        await person.tap("R5")
    await boss.run("uno-admin ban", member=ann)
    assert ann.hand is None and "banned" in await ann.run("uno solo")
    assert "banned" in await ann.run("uno daily")

    await bob.tap("forget", await bob.run("uno forget-me"))
    assert bob.hand is None and "not finished a hand" in await bob.run("uno stats")
    assert await club.inside(club.store.matches.of_guild(club.guild.id)) == []


async def test_a_hint_marks_a_move_with_its_second_tap_and_makes_none(club):
    ann = club.person()
    await ann.run("uno solo")
    await arrange(club, ann, ["W G1 G2", "B1 B2 B3"], "R9")
    assert marked(ann.hand) == []
    hinted = await ann.tap("Hint")
    assert [label for label, _ in marked(hinted)] == ["Wild"] and "💡" in hinted
    assert hinted.cards == ["G1", "G2", "W"] and "Your turn" in hinted
    assert [label for label, _ in marked(await ann.tap("W"))] == ["Green"]
    assert "💡" not in await ann.tap("Green")


async def test_only_a_friendly_match_has_hints(club):
    ann, bob = await club.deal(["R5 G1 G2", "B1 B2 B3"], "R9")
    assert "Hint" not in ann.hand.labels
    forged = {"component_type": 2, "custom_id": ann.hand.button("draw").custom_id.replace("draw", "hint")}
    assert marked(await ann.send(ann.hand, forged)) == []

    elsewhere = club.other_channel()
    people = [ann.at(elsewhere), bob.at(elsewhere)]
    ann, bob = await club.deal(["R5 G1 G2", "B1 B2 B3"], "R9", people=people, options={"ranked": False})
    assert not bob.hand.button("Hint").enabled
    assert [label for label, _ in marked(await ann.tap("Hint"))] == ["5"]
    assert "💡" not in bob.hand and "💡" not in club.table_in(elsewhere)


async def test_a_hand_that_is_not_begun_is_changed_with_no_question_and_is_in_no_record(club):
    ann = club.person()
    await ann.run("uno solo")
    assert "Solo · Hard" in await ann.run("uno solo", level="hard")
    left = await ann.run("uno leave")
    assert "was not finished" in left and "won of" not in left and "Another hand" in left.labels
    assert ann.hand is None and "not finished a hand" in await ann.run("uno stats")


@pytest.mark.parametrize("command", ["leave", "stop"])
async def test_it_can_be_given_up_after_a_question(club, command):
    ann = club.person()
    await ann.run("uno solo", level="normal")
    await arrange(club, ann, ["R5 G1 G2", "B1 B2 B3"], "R1")
    await ann.tap("R5")
    question = await ann.run(f"uno {command}")
    assert "counts as lost" in question and ann.newest(lambda shown: shown.cards)
    end = await ann.tap("Leave", question)
    assert "Against Normal: **0** won of 1" in end and ann.hand is None


async def test_with_no_match_here_the_commands_of_a_match_mean_the_solo_hand(club):
    ann = club.person()
    dealt = await ann.run("uno solo", deck="flip")
    assert (await ann.run("uno table")).cards == dealt.cards
    rules = await ann.run("uno rules")
    assert "Flip" in rules and not any(untrue in rules for untrue in ("a turn", "📣", "advice", "server"))


async def test_a_seat_here_comes_before_the_solo_hand_until_it_is_left(club):
    ann, *_ = await club.deal(["R5 G1 G2", "B1 B2 B3", "B4 B5 B6"], "R1")
    await ann.run("uno solo", level="normal")
    assert "Solo" not in await ann.run("uno hand")
    assert "You left the match" in await ann.leave()
    assert "Solo" in await ann.run("uno hand")
    assert "Bob" in await ann.run("uno table")


async def test_its_review_leads_on_to_another_hand(club):
    ann = club.person()
    await ann.run("uno solo", level="easy")
    await arrange(club, ann, ["R5", "B9 GS"], "R1")
    review = await ann.tap("Review", await ann.tap("R5"))
    assert "Solo · Easy" in await ann.tap("Another hand", review)


async def test_it_follows_its_player_back_to_an_older_message(open_club):
    async with open_club(pace=1) as club:
        ann = club.person()
        await ann.run("uno solo", level="normal")
        await arrange(club, ann, ["R5 G1 G2", "R2 B2 B3"], "R1")
        await club.wait(1000)
        await ann.at(club.other_channel()).run("uno solo")
        await ann.tap("R5")
        await club.wait(2)
        assert "Your turn" in ann.hand and "Chip played" in ann.hand


async def test_the_ending_shows_the_score_and_how_it_adds_up(club):
    ann = club.person()
    await ann.run("uno solo", computers=2)
    await deal_so(club, ann, ["R5", "B9 GS", "W B2"], "R1")
    end = await ann.tap("R5")
    assert "You win the hand! · +81" in end
    assert re.findall(r"(\w+): .* = \*\*(\d+)\*\*", end.text) == [("Chip", "29"), ("Pixel", "52")]

    await ann.tap("Another hand", end)
    await deal_so(club, ann, ["R5 G1 G2", "R7", "B1 B2"], "R1")
    await ann.tap("R5")
    await club.wait(2)
    assert "Chip** wins the hand · +6" in ann.latest
    assert re.findall(r"(\w+): .* = \*\*(\d+)\*\*", ann.latest.text) == [("You", "3"), ("Pixel", "3")]


async def test_a_knock_out_has_its_points_and_is_a_best_hand(club):
    ann = club.person()
    await ann.run("uno solo", deck="no_mercy")
    await deal_so(club, ann, ["RD R5 R6", NEARLY_OUT], "R1")
    await ann.tap("RD")
    await club.wait(2)
    assert "You win the hand! · +250" in ann.latest and "Chip was knocked out: **250**" in ann.latest
    assert "Best hand: **250**" in await ann.run("uno stats")


@pytest.mark.parametrize("others", [["R2 R3"], ["R2 R3", "R4 R6"]])
async def test_being_knocked_out_ends_the_hand_at_once_and_offers_another(club, others):
    ann = club.person()
    await ann.run("uno solo", deck="no_mercy", computers=len(others))
    await deal_so(club, ann, [NEARLY_OUT, *others], "R9")
    end = await ann.tap("draw")
    assert "You are knocked out" in end and "**0** won of 1" in end
    assert ("wins the hand" in end) == (len(others) == 1)
    assert "Review" in await ann.tap("Review", end)
    assert (await ann.tap("Another hand", end)).cards


@pytest.mark.parametrize("plays_on", [False, True])
async def test_a_hand_left_for_a_lobby_costs_nothing_unless_it_is_played_on(club, plays_on):
    ann = club.person()
    await ann.run("uno solo", level="normal")
    await arrange(club, ann, ["R5 R6 G1 G2", "B1 B2 B3"], "R1")
    await ann.tap("R5")
    await club.inside((await solo_table(club, ann)).act(solo.called_away))
    await club.wait(2)
    if plays_on:
        await ann.tap("R6")
    await club.restart(down=DAY + 60)
    assert ("**0** won of 1" in await ann.run("uno stats")) == plays_on
