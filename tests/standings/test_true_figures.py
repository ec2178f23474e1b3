"""Boards, stats and the history show only figures that say something, and tell an odd ending as it was."""

import json
import re

import pytest

from bot.ui import links
from tests.club.past import attached, board, hands_file, single_hand, win
from tests.club.playing import play_out
from tests.hosting.cli.shell import uno_bot
from tests.match.test_hostages import go_away
from tests.match.test_lengths import SLOW


async def latest_match(person):
    return await person.tap("Hands", await person.run("uno history"))


async def test_stats_have_no_line_that_is_all_zeros_and_no_chart_of_one_point(club):
    ann, bob = people = await club.start(2)
    await win(club, people, ann, "B7")
    for shown in (await bob.run("uno stats"), await bob.run("uno stats", member=ann)):
        figures = [re.findall(r"\d+", line) for line in shown.text.replace("to 500", "").splitlines()]
        assert "Hands won" in shown and all(set(found) != {"0"} for found in figures), shown

    await win(club, people, ann, "W W W W W4 W4 W4 W4 BS BS GS GS YS")
    assert "Rating: " in (once := await ann.run("uno stats")) and not once.message.attachments
    await single_hand(club, people, ann, "B7")
    assert (await ann.run("uno stats")).message.attachments


async def test_a_match_with_no_points_yet_is_listed_by_its_players(club):
    ann, _ = await club.start(2)
    assert "Match in play here\n-# To 500 points\nAnn · Bob\n" in await ann.run("uno standings")


@pytest.mark.slow
async def test_a_provisional_rating_is_shown_only_in_private(club):
    ann, _ = people = club.people(2)
    for played in range(1, 6):
        await single_hand(club, people, ann, "B7")
        ratings = await board(ann, "Rating")
        assert ratings.private == ("?`" in ratings) == (played < 5)
    assert not any("?`" in shown or "provisional" in shown for shown in club.messages())


async def test_the_panels_button_opens_the_standings_in_private_and_they_lead_on(club):
    ann, bob = people = club.people(2)
    result = await single_hand(club, people, ann, "B7")

    shown = await bob.send(result, {"component_type": 2, "custom_id": str(links.OpenStandings())})

    assert shown.private and "7` Ann" in shown and club.public("Rematch").text == result.text
    assert "Hands won: **0** of 1" in await bob.tap("My stats", shown)
    assert "Ann won the match" in await bob.tap("History", shown)


async def test_equal_totals_share_a_place_and_the_next_is_skipped(club):
    ann, bob, cat, _ = people = await club.start(4, target=50)
    await win(club, people, bob, "B1", "B2", "B3")
    await win(club, people, cat, "B1", "B2", "B3")
    await win(club, people, ann, "W", "B2", "B3")
    assert re.findall(r"`(\d)\.`", (await latest_match(ann)).text) == ["1", "2", "2", "4"]


async def test_a_hand_that_the_clock_ended_says_how_it_was_won_and_shows_the_winners_cards(club):
    people = await club.deal(
        ["G1 G9", "G2"], top="R8", draw="B1 B2 B3", dealer=1, options={"minutes": 2}, choose=SLOW
    )
    await club.wait(121)
    for person in people:
        await person.tap("Draw")

    match = await latest_match(people[0])
    hand = await people[0].choose("Hand 1", match)

    for shown in (match, hand):
        assert "**Hand 1:** Bob won it with the fewest points in hand · +11" in shown
    assert re.search(r"Ann: .* = \*\*11\*\*\nBob: .* = \*\*4\*\*", hand.text) and "winning card" not in hand


async def test_a_claimed_match_says_so_and_shows_no_scores(club):
    ann, bob = await club.deal(["G1 G2", "B1 B2 B3"], top="R9", options={"target": 0})
    await go_away(club, bob)
    await ann.tap("Claim the win")

    match = await latest_match(ann)

    assert "Ann won the match" in match and "Claimed while the opponents were away" in match
    assert "`1.` Ann" in match and "`0`" not in match and "0 hands" not in match


async def test_a_second_tap_on_strike_does_not_say_that_nothing_was_done(club):
    ann, bob = people = club.people(2, manage_guild=True)
    await single_hand(club, people, bob, "B7")
    question = await ann.run("uno-admin strike", member=bob)
    for _ in range(2):
        assert "is off every board" in await ann.tap("Strike", question)


@pytest.mark.slow
async def test_the_file_carries_the_three_house_rules_and_replays_to_the_same_places(club, tmp_path):
    people = await club.start(3, target=0, cards=4, choose=["Several of a number", "Play on for places"])
    await play_out(club, people)

    match = await latest_match(people[0])
    name, data = attached(club, await hands_file(people[0]))

    rules = json.loads(data)["rules"]
    assert (rules["multiples"], rules["play_on"], rules["hand_size"]) == (True, True, 4)
    assert all(words in match for words in ("Several of a number", "Play on for places", "4 cards"))
    (tmp_path / name).write_bytes(data)
    replayed = json.loads((await uno_bot(tmp_path, "replay", name)).out)
    seats = dict(re.findall(r"(\d) (\w+)", json.loads(data)["name"].partition(":")[2]))
    placed = re.findall(r"`\d\.` .*?(\w+)$", match.text, re.MULTILINE)
    assert replayed["refused"] == [] and [seats[str(seat)] for seat in replayed["out"]] == placed[:2]
    hand = await people[0].choose("Hand 1", match)
    assert f"{placed[1]} went out in place 2" in hand and "winning card" in hand


@pytest.mark.slow
async def test_home_names_the_races_leaders_and_follows_a_strike_and_being_forgotten(club):
    ann, bob, cat = people = club.people(3, manage_guild=True)
    home = club.other_channel()
    await ann.run("uno-admin home", channel=home)

    async def leaders():
        await club.wait(61)
        return re.findall(r"(\d+)` (\w+)", club.public("Standings", home).text)

    assert await leaders() == []
    await single_hand(club, people, bob, "B7", "B2")
    await single_hand(club, people, cat, "B1", "B2")
    assert await leaders() == [("9", "Bob"), ("3", "Cat")]
    await ann.tap("Strike", await ann.run("uno-admin strike", member=bob))
    assert await leaders() == [("3", "Cat")]
    await cat.tap("Forget me", await cat.run("uno forget-me"))
    assert await leaders() == []


async def test_lifting_a_ban_removes_the_answer_that_told_of_it(club):
    ann, bob = club.people(2, manage_guild=True)
    assert "Bob is banned" in await ann.run("uno-admin ban", member=bob)
    await ann.run("uno-admin ban", member=bob, days=0)
    assert ["Bob may play" in shown for shown in ann.sees()] == [True]
