"""The time zone that a manager means, and changing it on a month's last day."""

import pytest

from cogs.seasons import zones
from tests.club.past import stored_wins
from tests.seasons.test_seasons import news, season_ends


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        *((typed, "America/New_York") for typed in ("EST", "edt", "US/Eastern", "Eastern Time", "new york")),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("CET", "Europe/Berlin"),
        ("GMT", "UTC"),
        ("Etc/UTC", "UTC"),
        ("India", "Asia/Kolkata"),
        ("Japan", "Asia/Tokyo"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Москва", "Europe/Moscow"),
    ],
)
def test_a_name_with_one_meaning_is_taken_and_is_all_that_is_offered(typed, zone):
    assert (zones.named(typed, "ru"), zones.near(typed, "ru", 25)) == (zone, [zone])


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("IST", "Asia/Kolkata"),
        ("CST", "America/Chicago"),
        ("Brazil", "America/Sao_Paulo"),
        ("york", "America/New_York"),
        *((typed, None) for typed in ("Asia/Delhi", "Europe/Milan", "Boston", "UTC+2", "Etc/GMT+2", "GST")),
    ],
)
def test_any_other_gets_a_likely_suggestion_or_none(typed, first):
    assert zones.named(typed, "en") is None
    assert next(iter(zones.near(typed, "en", 5)), None) == first


def test_every_zone_that_is_offered_is_taken_as_it_stands():
    offered = zones.near("", "en", 10_000)
    assert len(offered) > 400 and all(zones.named(zone, "en") == zone for zone in offered)


async def test_the_command_and_its_autocomplete_agree(club):
    ann = club.person(manage_guild=True)
    (choice,) = await ann.actor.autocomplete(club.channel, "uno-admin season", "time_zone", "EST")
    assert choice["value"] == "America/New_York"
    assert "`America/New_York`" in await ann.run("uno-admin season", time_zone="US/Eastern")


@pytest.mark.slow
@pytest.mark.parametrize("by", ["command", "Clear"])
async def test_a_zone_in_which_the_month_is_over_ends_the_season_only_after_a_yes(club, by):
    ann = club.person(manage_guild=True)
    await club.restart(down=24 * 3600)
    shown = await ann.run("uno-admin season", channel=club.channel, time_zone="America/Los_Angeles")
    await stored_wins(club, {ann.id: 5})
    await club.restart(down=await season_ends(club) - 3600)

    if by == "Clear":
        question = await ann.send(shown, {"component_type": 2, "custom_id": "uno:clear:time_zone"})
    else:
        question = await ann.run("uno-admin season", time_zone="Asia/Tokyo")

    assert "would end this season now" in question and "Time zone: `America/Los_Angeles`" in question
    assert news(club) == []
    assert "Season: February" in await ann.tap("End the season now", question)
    assert len(news(club)) == 1

    await ann.run("uno-admin season", time_zone="America/Los_Angeles")
    await club.restart(down=await season_ends(club) - 3600)
    again = await ann.tap("End the season now", question)
    assert "would end this season now" in again and "Season: February" in again
