"""The daily deal from one day to the next: zones, streaks, Yesterday and the morning post."""

import contextlib
import re
import shutil
import sqlite3
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.storage.daily.days import day_at
from cogs.solo import SoloFigures, daily
from cogs.solo.queries.reports import DailyDeal
from tests.club.alone import lose_at_once, win_at_once
from tests.club.spy import PICTURED
from tests.storage.playing import daily_try
from tests.stores import WholeStore

HOUR, DAY = 3600, 24 * 3600
CALIFORNIA = ZoneInfo("America/Los_Angeles")


async def with_deals(club, days, first=None):
    """So that the test does not wait for them to be picked."""
    first = day_at(first.timestamp() if first else club.env.now().timestamp())
    for day in range(first - 1, first + days + 1):
        await club.inside(club.store.daily.keep(DailyDeal(day, f"seed {day}", 9)))


async def manager(club, zone=None, channel=None, *, home=False):
    boss = club.person("Boss", manage_guild=True, channel=channel)
    if zone:
        await club.inside(club.store.seasons.change(boss.channel.guild.id, 0, time_zone=zone))
    if home:
        await boss.run("uno-admin home")
    return boss


async def until(club, when):
    await club.wait((when - club.env.now()).total_seconds())


async def plays(club, person, *, wins=True):
    await person.run("uno daily")
    return await (win_at_once if wins else lose_at_once)(club, person)


def streak(shown):
    found = re.search(r"Streak: \*\*(\d+)", shown.text)
    return int(found[1]) if found else 0


def mornings(club):
    return [shown for shown in club.messages() if "Yesterday’s best" in shown]


@pytest.mark.slow
async def test_a_week_in_california_with_a_restart_a_missed_day_and_a_change_of_clocks(club):
    def march(day, hour):
        return datetime(2026, 3, day, hour, tzinfo=CALIFORNIA).astimezone(UTC)  # clocks go forward on the 8th

    await club.restart(down=(march(5, 9) - club.env.now()).total_seconds())
    await with_deals(club, 9)
    await manager(club, "America/Los_Angeles", home=True)
    ann, bob = club.person("Ann"), club.person("Bob")
    anns, bobs, forgiven = [], [], []
    # By UTC, the first two of these would be one day, and the next would be two days later.
    for day, hour in ((5, 20), (6, 10), (7, 23), (8, 10), (9, 0), (10, 20), (11, 9)):
        await until(club, march(day, hour))
        if day == 9:  # nobody plays
            continue
        end = await plays(club, ann)
        anns.append(streak(end))
        forgiven.append("forgiven" in end)
        assert f"<t:{march(day + 1, 0).timestamp():.0f}:R>" in end
        if day != 6:
            bobs.append(streak(await plays(club, bob, wins=False)))
        if day == 8:
            await club.restart(down=600)
    await until(club, march(12, 12))
    await club.restart()

    assert anns == [1, 2, 3, 4, 5, 6] and forgiven == [False, False, False, False, True, False]
    assert bobs == [1, 2, 3, 1, 2]
    posts = mornings(club)
    times = [datetime.fromisoformat(str(post.message.timestamp)).astimezone(CALIFORNIA) for post in posts]
    assert [(at.day, at.hour, at.minute) for at in times] == [(day, 8, 0) for day in (6, 7, 8, 9, 11, 12)]
    assert [re.search(r"Server streak: \*\*(\d)", post.text)[1] for post in posts] == list("123412")
    assert "🥇 Ann · **1** turn" in posts[0] and "🥈 Bob · 2 cards left" in posts[0]
    assert "2 people played" in posts[0] and "1 person played" in posts[1]
    assert not any("<@" in post for post in posts) and all(post.message.flags & 4096 for post in posts)
    stats = await ann.run("uno stats")
    assert streak(stats) == 6 and "Days won: **6**" in stats
    assert (await bob.tap("Daily", posts[-1])).cards and len(mornings(club)) == 6


async def test_days_on_which_the_bot_was_down_end_no_streak(club):
    ann = club.person()
    await with_deals(club, 5)
    await plays(club, ann)
    await club.restart(down=4 * DAY)
    end = await plays(club, ann)
    assert streak(end) == 2 and "was down" in end and "forgiven" not in end


@pytest.mark.slow
async def test_two_missed_days_end_a_streak(club):
    ann = club.person()
    await with_deals(club, 4)
    await plays(club, ann)
    await club.wait(2 * DAY + 60)
    assert streak(await ann.run("uno stats")) == 1
    await club.wait(DAY)
    assert streak(await ann.run("uno stats")) == 0 and streak(await plays(club, ann)) == 1


@pytest.mark.slow
async def test_another_zone_gives_another_date_but_no_second_try_at_one(club):
    await with_deals(club, 2)
    await club.wait(12 * HOUR)
    east = club.other_channel(other_server=True)
    await manager(club, "Pacific/Kiritimati", east)
    ann = club.person()
    assert "Jan 2" in await plays(club, ann.at(east))
    assert "Jan 1" in await plays(club, ann)
    await club.wait(13 * HOUR)
    again = await ann.run("uno daily")
    assert "Jan 2" in again and not again.cards and streak(again) == 2
    await manager(club, "Pacific/Honolulu")
    again = await ann.run("uno daily")
    assert "Jan 1" in again and not again.cards


@pytest.mark.slow
async def test_yesterdays_deal_is_shown_only_after_a_try_until_it_is_over_everywhere(club):
    ann, bob, cat = club.people(3)
    await with_deals(club, 2)
    await plays(club, ann)
    await cat.run("uno daily")
    await club.wait(20 * HOUR)
    await cat.tap("draw", await cat.run("uno daily"))
    await club.wait(4 * HOUR + 60)
    ends = {person: await plays(club, person) for person in (ann, bob)}
    board = await ann.tap("Yesterday", ends[ann])
    assert "not final" in board and "Ann" in board and "(par)" in board
    solution = {"component_type": 2, "custom_id": board.button("How it was won").custom_id}

    await club.wait(HOUR)
    theirs = await bob.tap("Yesterday", ends[bob])
    assert "**Final board** · 1 player" in theirs and "How it was won" not in theirs.labels
    for person in (bob, cat):
        refusal = await person.send(person.latest, solution)
        assert "only to those who have had their try" in refusal and not PICTURED.search(refusal.text)
    shown, par = await ann.send(board, solution), re.search(r"wins it in \*\*(\d+)", board.text)[1]
    assert re.findall(r"` ?(\d+)\.`", shown.text)[-1] == par

    await cat.run("uno hand")
    assert "is not on it" in await win_at_once(club, cat)
    assert "Cat" not in await ann.tap("Yesterday", shown)
    await club.wait(11 * HOUR)
    assert "How the hard computer won" in await bob.send(theirs, solution)


async def test_a_try_that_ends_just_after_midnight_is_on_its_days_board(club):
    ann = club.person()
    await with_deals(club, 2)
    await club.wait(DAY - 120)
    await ann.run("uno daily")
    await club.wait(600)
    assert "Ann" in await win_at_once(club, ann) and "Days won: **1**" in await ann.run("uno stats")


@pytest.mark.slow
@pytest.mark.parametrize("sanction", ["ban", "strike", "forget"])
async def test_bans_strikes_and_forget_me_reach_the_boards_home_and_the_morning_post(club, sanction):
    await with_deals(club, 3)
    boss, ann, bob = await manager(club, home=True), club.person("Ann"), club.person("Bob")
    for day in (0, 1):
        await club.wait(day * DAY)
        await plays(club, ann)
        await plays(club, bob, wins=False)
    await club.wait(120)
    assert "Ann" in club.public("Today’s deal")
    if sanction == "forget":
        await ann.tap("forget", await ann.run("uno forget-me"))
    else:
        answer = await boss.run(f"uno-admin {sanction}", member=ann)
        if sanction == "strike":
            await boss.tap(answer.labels[0], answer)
    await club.wait(120)
    assert "Ann" not in club.public("Today’s deal") and "Bob" in club.public("Today’s deal")
    await club.wait(DAY + 9 * HOUR)
    assert len(mornings(club)) == 2 and not any("Ann" in post for post in mornings(club))
    figures, now = SoloFigures(club.store.database), club.env.now().timestamp()
    for board, score in ((figures.days_won, 1), (figures.streaks, 2)):
        assert [(e.name, e.score) for e in await club.inside(board(club.guild.id, now))] == [("Bob", score)]


@pytest.mark.slow
async def test_no_post_follows_a_day_on_which_the_deal_was_only_opened_or_with_the_switch_off(club):
    await with_deals(club, 3)
    boss, ann = await manager(club, home=True), club.person()
    await ann.run("uno daily")
    await ann.leave()
    await club.wait(DAY + 9 * HOUR)
    await plays(club, ann)
    answer = await boss.run("uno-admin home")
    await boss.choose("Morning post: off", answer)
    await club.wait(DAY)
    assert mornings(club) == []


async def test_a_post_that_the_bot_was_down_for_comes_once_when_it_is_back(club):
    await with_deals(club, 2)
    await manager(club, home=True)
    await plays(club, club.person())
    await club.restart(down=DAY + 10 * HOUR)
    assert len(mornings(club)) == 1
    await club.restart()
    await club.wait(3 * HOUR)
    assert len(mornings(club)) == 1


async def test_the_streaks_of_0_3_0_carry_over(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "frozen" / "0.3.0.db", tmp_path / "uno.db")
    with contextlib.closing(sqlite3.connect(tmp_path / "uno.db")) as old, old:
        ((guild, day, ann),) = old.execute("SELECT guild, day, person FROM daily_boards WHERE name = 'Ann'")
        old.execute("UPDATE daily_tries SET streak = 40 WHERE person = ?", (ann,))
    store = await WholeStore.open(f"sqlite:///{tmp_path}/uno.db")
    try:
        running = await SoloFigures(store.database).streaks(guild, (day + 1.5) * DAY)
        assert [(entry.name, entry.score) for entry in running] == [("Ann", 40), ("Cat", 1)]
        assert (await daily_try(store, ann, guild=guild, day=day + 1)).streak.days == 41
        assert daily.solution(await store.daily.deal(day))
    finally:
        await store.close()
