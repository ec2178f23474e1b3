"""`/uno standings` and `/uno stats`."""

import re

import pytest

from bot.storage import ServerSettings
from tests.club.past import WORTH_100, attached, board, single_hand, stored_wins, win

BOARDS = ("Race to 500", "Titles", "All-time points", "This month", "Matches won", "Rating", "Practice")


def lines(shown):
    """Each place, score and name."""
    found = re.findall(r"^` *(\d+)\.` `[▰▱ ]*(\d+)[? ]?` (.*)$", shown.text, re.MULTILINE)
    return [(int(place), int(score), name) for place, score, name in found]


async def test_a_first_game_against_computers_shows_on_the_first_view(club):
    ann = club.person()
    empty = await ann.run("uno standings")
    assert "Win a hand against a person" in empty and "Practice" not in empty
    assert "match here" not in empty

    await club.start([ann], computers=1)
    await win(club, [ann], ann, WORTH_100)
    shown = await ann.run("uno standings")

    race, match, practice = shown.text.split("### ")[1:]
    assert "Ann" not in race
    assert "Match in play here" in match
    assert "`▰▱▱▱▱ 100` Ann\n`▱▱▱▱▱   0` 🤖 Chip" in match
    assert "`1.` `100` **Ann**" in practice


async def test_the_first_view_has_the_race_and_this_channels_latest_match(club):
    ann, bob = people = club.people(2, manage_messages=True)
    away = [person.at(channel) for channel in [club.other_channel()] for person in people]
    await single_hand(club, people, ann, "B1")
    await single_hand(club, people, bob, WORTH_100)
    await single_hand(club, away, away[0], "B7")
    await ann.run("uno start")

    shown = await ann.run("uno standings")

    assert "`1.` `▰▱▱▱▱ 100` Bob\n`2.` `▰▱▱▱▱   8` **Ann**" in shown
    assert "Latest match here\n-# One hand\n`100` Bob\n`  0` Ann" in shown
    await bob.tap("Join", club.lobby)
    await ann.tap("Start", club.lobby)
    await ann.run("uno pause")
    assert "Paused match here" in await ann.run("uno standings")


async def test_a_title_is_announced_where_it_was_won_and_every_board_follows(club):
    ann, bob = people = club.people(2)
    other = club.other_channel()
    away = [person.at(other) for person in people]
    await single_hand(club, people, bob, "B7")
    await single_hand(club, people, ann, "W W W W W4 W4")
    await single_hand(club, away, away[0], "W W W W")

    assert "Ann wins the race to 500!" in club.public("👑", other)
    assert "Ann won race 1" in await ann.at(club.other_channel()).run("uno standings")
    assert club.public("👑") is None
    shown = await ann.run("uno standings")
    assert lines(await ann.choose("Race to 500", shown)) == []
    assert lines(await ann.choose("Titles", shown)) == [(1, 1, "**Ann**")]
    assert lines(await ann.choose("All-time points", shown)) == [(1, 500, "**Ann**"), (2, 7, "Bob")]
    assert lines(await ann.choose("This month", shown)) == [(1, 500, "**Ann**"), (2, 7, "Bob")]
    assert lines(await ann.choose("Matches won", shown)) == [(1, 2, "**Ann**"), (2, 1, "Bob")]
    assert [name for _, _, name in lines(await ann.choose("Rating", shown))] == ["**Ann**", "Bob"]
    assert "Latest match here" in await ann.choose("Overview", shown)

    await club.restart(down=32 * 24 * 3600)
    assert lines(await ann.choose("This month", shown)) == []
    assert len(lines(await ann.choose("All-time points", shown))) == 2


@pytest.mark.slow
async def test_pages_keep_the_askers_place_and_ties_share_one(club):
    ann, bob = club.people(2)
    await stored_wins(club, {1000 + n: 90 - n // 3 for n in range(21)} | {ann.id: 5, bob.id: 200})

    first = await board(ann, "All-time points")
    assert [place for place, _, _ in lines(first)] == [1, 2, 2, 2, 5, 5, 5, 8, 8, 8, 23]
    assert lines(first)[-1][2].startswith("**")
    assert not first.button("Previous").enabled
    last = await ann.tap("Next", await ann.tap("Next", first))
    assert [place for place, _, _ in lines(last)] == [20, 20, 23]
    assert "Page 3 of 3" in last
    assert not last.button("Next").enabled
    assert [place for place, _, _ in lines(await bob.tap("Previous", last))][:3] == [1, 11, 11]
    assert "Cat is not on this board yet" in await board(club.person(), "All-time points")


async def test_another_members_tap_leaves_the_askers_view_alone(club):
    ann, bob = people = club.people(2)
    await single_hand(club, people, bob, "B7")
    shown = await ann.run("uno standings")
    assert not shown.private

    own = await bob.choose("All-time points", shown)

    assert own.private
    assert lines(own) == [(1, 7, "**Bob**")]
    assert (await bob.choose("Titles", own)).id == own.id
    assert club.public("Race to 500").text == shown.text
    assert (await ann.choose("Titles", shown)).id == shown.id


async def test_the_standings_are_private_where_the_server_allows_no_play(club):
    ann = club.person()
    await club.inside(
        club.env.bot.choices.servers.save(club.guild.id, ServerSettings(channels=(club.channel.id,)))
    )
    assert not (await ann.at(club.thread()).run("uno standings")).private
    assert (await ann.at(club.other_channel()).run("uno standings")).private


async def test_no_server_sees_anothers_figures(club):
    ann, _ = people = club.people(2)
    await single_hand(club, people, ann, "W W W W W4 W4 W4 W4 BS BS GS GS YS")
    await single_hand(club, people, ann, "B7")
    await single_hand(club, [ann], ann, "B7", computers=1)
    abroad = ann.at(club.other_channel(other_server=True))
    await club.env.settle()

    for name in BOARDS:
        assert lines(await board(ann, name))
        assert lines(await board(abroad, name)) == []
    assert "You have not finished a hand" in await abroad.run("uno stats")
    history = await abroad.run("uno history")
    assert "No match has ended" in history
    assert "No race has ended" in await abroad.choose("Past races", history)


async def test_a_member_who_left_the_server_still_shows_by_name_as_text(club):
    ann, gone = people = [club.person(), club.person("**@everyone**")]
    await single_hand(club, people, gone, "B7")
    club.guild.remove_member(gone.actor)
    await club.restart()

    name = "\\*\\*@\u200beveryone\\*\\*"
    assert lines(await board(ann, "All-time points")) == [(1, 7, name)]
    assert f"{name} won the match" in await ann.run("uno history")
    assert not club.env.bot.intents.members


@pytest.mark.slow
async def test_a_match_ends_with_each_rating_change_from_the_fifth(club):
    ann, _ = people = club.people(2)
    before = [1500, 1500]
    for played in range(1, 6):
        final = await single_hand(club, people, ann, "B7")
        ratings = await board(ann, "Rating")
        after = [score for _, score, _ in lines(ratings)]
        assert after[0] > before[0] and after[1] < before[1]
        moved = [after[0] - before[0], after[1] - before[1]]
        assert list((await changes(ann)).values()) == moved
        shown = re.findall(r"Rating (\d+) \(([+-]\d+)\)", final.text)
        assert [(int(a), int(b)) for a, b in shown] == list(zip(after, moved, strict=True)) * (played == 5)
        assert ("provisional" in ratings) == (played < 5)
        before = after

    assert "ating" not in await single_hand(club, people, ann, "B7", "B8", computers=1)


async def changes(person):
    """What the latest match did to each rating, in the order of the places."""
    match = await person.tap("Hands", await person.run("uno history"))
    found = re.findall(r"(Ann|Bob|Cat|Dan)\n-# .*rating ([+-]\d+)", match.text)
    return {name: int(change) for name, change in found}


@pytest.mark.parametrize(("winner", "signs"), [(0, [1, -1, -1, -1]), (3, [-1, -1, 1, 1])])
async def test_a_leaver_in_pairs_is_rated_a_loser_and_the_rest_as_if_all_had_stayed(club, winner, signs):
    people = await club.start(4, target=0, mode="pairs")
    await people[1].leave()
    await win(club, people, people[winner], "B1", "B2", "B3")
    assert await changes(people[0]) == {p.name: 79 * sign for p, sign in zip(people, signs, strict=True)}
    assert list(await changes(people[0]))[-1] == "Bob"
    assert len(lines(await board(people[0], "Matches won"))) == signs.count(1)


async def test_a_seat_that_a_computer_keeps_wins_no_match_and_no_rating(club):
    ann, _ = await club.start(2, target=0)
    table = club.live_table()
    await club.inside(table.act(lambda match, at: match.with_player(match.find(ann.id).key, timeouts=3)))
    await club.arrange(["R5", "B1"], "R9")
    final = club.public("Rematch")
    assert "Bob wins the match" in final and "Away at the end" in final
    assert await changes(ann) == {"Ann": -105, "Bob": 105}
    assert lines(await board(ann, "Matches won")) == [(1, 1, "Bob")]


@pytest.mark.slow
async def test_stats_count_what_happened_at_the_table_with_computers_apart(club):
    ann, bob = people = await club.deal(
        ["W4 R2 R3", "G1 G2"], top="R9", options={"target": 0}, draw="B1 B2 B3 B4 B5 B6 B7 B8"
    )
    await ann.tap("W4")
    await ann.tap("Green")
    await bob.tap("Challenge")
    await bob.tap("G1")
    await ann.tap("Catch!")
    await club.wait(5)
    await ann.leave()
    await club.deal(["R1 R2", "R3 B9 B9"], top="R9", people=people, options={"target": 0})
    await ann.tap("UNO!")
    await ann.tap("R1")
    await bob.tap("R3")
    await ann.tap("R2")
    await single_hand(club, people, bob, "B7")
    await single_hand(club, [bob], bob, WORTH_100, computers=1)

    shown = await ann.run("uno stats", member=bob)

    assert shown.private
    rivalry, with_people, with_computers = re.split("With people only|With computers", shown.text)
    assert "Race to 500: `▰▱▱▱▱ 22`" in rivalry
    assert "Matches: them **2**, you **1** (of 3)" in rivalry
    for line in (
        "Matches won: **2** of 3",
        "Hands won: **2** of 3",
        "Best hand: **15** points",
        "Hands won in a row: **1** (best 1)",
        "Catches made: **0** · Times caught: **1**",
        "Bluffs caught: **1** · Challenges won: **1**",
    ):
        assert line in with_people
    assert "Practice points: **100**\nMatches won: **1** of 1" in with_computers
    assert attached(club, shown)[1].startswith(b"\x89PNG")
    (gallery,) = (part for part in shown.parts if part["type"] == 12)
    rating = re.search(r"Rating: \*\*(\d+)\?", shown.text)[1]
    assert f"ends at {rating}" in gallery["items"][0]["description"]

    own = await ann.run("uno stats")
    assert "UNO calls: **1**\n-# Catches made: **1** · Times caught: **0**" in own
    assert "Against you" not in own
    assert "With computers" not in own
    assert "Cat has not finished a hand" in await ann.run("uno stats", member=club.person())


async def test_the_record_against_you_keeps_tables_with_computers_apart(club):
    ann, bob = people = club.people(2)
    await single_hand(club, people, bob, "B7")
    await single_hand(club, people, ann, "B7", "B8", computers=1)
    alone, mixed = (await ann.run("uno stats", member=bob)).text.split("At tables with computers")
    assert "Hands: them **1**, you **0** (of 1)" in alone
    assert "Hands: them **0**, you **1** (of 1)" in mixed


async def test_plain_words_have_no_bars_or_signs(club):
    ann, _ = people = club.people(2)
    await single_hand(club, people, ann, "B7")
    await ann.choose("Cards as plain words", await ann.run("uno preferences"))
    for command in ("uno standings", "uno stats", "uno history"):
        shown = await ann.run(command)
        assert "Ann" in shown
        assert not re.search("[▰▱\U0001f000-\U0001ffff]", shown.text)
