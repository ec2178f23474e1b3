"""Days won, streaks and the ladder in the standings and the stats, and what deletes them."""

import pytest

from tests.club.alone import lose_at_once, win_at_once
from tests.club.past import board
from tests.standings.test_privacy import NAME, on_disk
from tests.standings.test_standings import lines

HOUR, DAY = 3600, 24 * 3600


async def two_days(club):
    """The first wins both days, and Bob plays the second."""
    zeb, bob = club.person(NAME, manage_guild=True), club.person("Bob", manage_guild=True)
    await zeb.run("uno daily")
    await win_at_once(club, zeb)
    await club.restart(down=DAY)
    for person, play in ((zeb, win_at_once), (bob, lose_at_once)):
        await person.run("uno daily")
        await play(club, person)
    await club.restart(down=DAY + 2 * HOUR)
    return zeb, bob


async def test_days_won_streaks_and_the_ladder_are_in_the_standings_and_the_stats(club):
    zeb, bob = await two_days(club)
    await zeb.run("uno solo")
    await win_at_once(club, zeb)

    overview = await bob.run("uno standings")

    assert "Days won" in overview and "Daily streaks" in overview
    assert lines(await bob.choose("Days won", overview)) == [(1, 2, NAME)]
    streaks = await bob.choose("Daily streaks", overview)
    assert lines(streaks) == [(1, 2, NAME), (2, 1, "**Bob**")] and streaks.labels == ["Daily", "Yesterday"]
    for stats in (await zeb.run("uno stats"), await bob.run("uno stats", member=zeb)):
        assert "Days won: **2**" in stats and "Streak: " in stats and "Ladder" in stats
    assert "Opponents" in (await zeb.run("uno stats")).labels
    assert "Days won" not in await bob.run("uno stats")


@pytest.mark.slow
@pytest.mark.parametrize("how", ["ban", "strike", "forget"])
async def test_a_ban_a_strike_and_being_forgotten_take_someone_off_the_daily_boards(club, tmp_path, how):
    zeb, bob = await two_days(club)
    if how == "ban":
        await bob.run("uno-admin ban", member=zeb)
    elif how == "strike":
        await bob.tap("Strike", await bob.run("uno-admin strike", member=zeb))
    else:
        await zeb.run("uno solo")
        await win_at_once(club, zeb)
        await zeb.tap("Forget me", await zeb.run("uno forget-me"))
        assert not on_disk(tmp_path, zeb.id, NAME)

    assert lines(await board(bob, "Days won")) == []
    assert lines(await board(bob, "Daily streaks")) == [(1, 1, "**Bob**")]


async def test_being_forgotten_gives_no_second_try_on_a_server_where_it_is_still_that_date(club):
    ann = club.person(manage_guild=True)
    await ann.run("uno-admin season", time_zone="Pacific/Honolulu")
    await ann.run("uno daily")  # at midnight UTC, it is the afternoon before there
    await ann.tap("Forget me", await ann.run("uno forget-me"))
    await club.restart(down=HOUR)
    assert "You have had today’s try" in await ann.run("uno daily")
