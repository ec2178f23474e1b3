"""The machine's clock is set wrongly, and Discord's is not."""

import time
from datetime import timedelta

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot import clock, config
from bot.client import create_bot
from tests.club.nights import board, home, planned, threads
from tests.club.past import board as standings
from tests.club.past import single_hand
from tests.seasons.test_seasons import news, season_ends

DAY = 24 * 3600


@pytest.fixture
def set_clock(monkeypatch):
    right = discord.utils.utcnow
    return lambda ahead: monkeypatch.setattr(
        discord.utils, "utcnow", lambda: right() + timedelta(seconds=ahead)
    )


async def test_a_step_past_the_months_end_and_back_ends_no_season_and_moves_no_points(club, set_clock):
    ann, _ = people = club.people(2, manage_guild=True)
    await ann.run("uno-admin season", channel=club.channel)
    await single_hand(club, people, ann, "B7")
    await club.restart(down=await season_ends(club) - 3600)

    set_clock(DAY)
    await single_hand(club, people, ann, "B9")
    set_clock(0)

    assert news(club) == [] and "`16` **Ann**" in await standings(ann, "This month")
    await club.wait(3601)
    assert "Ann · **16**" in news(club)[0]


@pytest.mark.parametrize("step", [DAY, -DAY])
async def test_a_night_starts_on_time_across_a_step(club, set_clock, step):
    _, people = await planned(club, 3, starts_in=10)
    set_clock(step)
    await people[0].tap("Leave", home(club))
    await people[0].tap("Sign up", home(club))
    await club.wait(590)
    assert not threads(club)
    await club.wait(11)
    assert len(threads(club)) == 1 and not board(home(club))


@pytest.mark.parametrize("wrong", [DAY, -DAY])
async def test_a_clock_that_is_wrong_from_the_start_is_put_right_by_the_first_answer(set_clock, wrong):
    trace = create_bot(config.load({})).requests.trace
    set_clock(wrong)
    assert clock.now() == pytest.approx(time.time() + wrong, abs=2)
    async with (
        TestServer(web.Application()) as server,
        aiohttp.ClientSession(trace_configs=[trace]) as session,
    ):
        for machine in (wrong, wrong, 0):
            set_clock(machine)
            (await session.get(server.make_url("/"))).close()
            assert clock.now() == pytest.approx(time.time(), abs=3)
            assert clock.corrections() == pytest.approx(-wrong, abs=3)
