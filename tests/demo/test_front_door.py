"""From the panel to a game, on a phone, with no command typed."""

import pytest

from bot.demo import open_demo
from bot.demo.world import PEOPLE
from tests.club.club import Club
from tests.demo.browser import CHROMIUM, open_tabs

pytestmark = [pytest.mark.slow, pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")]


async def test_one_plays_solo_and_two_play_a_match_and_its_rematch(tmp_path):
    async with (
        open_demo(tmp_path / "demo.db", pace=0.1) as demo,
        open_tabs(demo.url, PEOPLE[:3], timeout=60) as (fox, otter, panda),
    ):
        await panda.screenshot(tmp_path / "1 panel.png")
        assert await panda.tap("Solo")
        await panda.wait_for("Your turn")
        await panda.screenshot(tmp_path / "2 solo.png")

        assert await fox.tap("Play")
        await fox.screenshot(tmp_path / "3 lobby.png")
        assert await otter.tap("Play")
        assert await fox.tap("Start")
        await otter.wait_for("Only you can see this")
        async with demo.held():
            await Club.in_demo(demo, "en-US").arrange(["R5", "B9 GS"], "R1", scores=[490, 0])
        assert await fox.play("R5")
        await otter.wait_for("wins the match")
        await otter.screenshot(tmp_path / "4 result.png")

        assert await otter.tap("Rematch")
        await fox.screenshot(tmp_path / "5 rematch.png")
        assert await fox.tap("Join")
        await fox.wait_for("’s turn")
        await fox.screenshot(tmp_path / "6 dealt.png")
        assert not (fox.errors or otter.errors or panda.errors or demo.env.errors)


async def test_the_manager_sets_a_home_and_a_champions_role_and_another_member_moderates(tmp_path):
    async with open_demo(tmp_path / "demo.db", pace=0) as demo, demo.held():
        club = Club.in_demo(demo, "en-US")
        fox, otter, panda, heron = club.members
        champion = club.guild.roles["Champion"]
        assert champion.mention in await fox.run("uno-admin season", role=champion)
        assert (await club.store.seasons.current(club.guild.id, 0)).settings.role == champion.id
        await club.start([panda, heron])
        await otter.run("uno pause")
        assert club.match() is None
        await fox.run("uno-admin home")
    async with open_demo(tmp_path / "demo.db", pace=0) as demo:
        assert "Play" in Club.in_demo(demo, "en-US").messages()[-1].labels
