import pytest

from bot.demo import open_demo
from tests.club.alone import deal_so
from tests.club.club import Club
from tests.demo.browser import CHROMIUM, open_browser

pytestmark = [pytest.mark.slow, pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")]


async def test_solo_and_the_daily_deal_play_on_a_phone(tmp_path):
    async with (
        open_demo(tmp_path / "demo.db", pace=0.1) as demo,
        open_browser(demo.url, width=360, timeout=60) as browser,
    ):

        async def win_with_a_hint(hands):
            await browser.wait_for("Your turn")
            async with demo.held():
                club = Club.in_demo(demo, "en-US")
                await deal_so(club, club.members[0], hands, "R1")
            await browser.wait_for("1 You")
            assert await browser.tap("Hint")
            await browser.wait_for("It wins the hand")
            assert await browser.play("R5")
            await browser.wait_for("You win the hand!")

        assert await browser.tap("Solo")
        await win_with_a_hint(["R5", "B9 GS"])
        assert await browser.tap("Today’s deal")
        await win_with_a_hint(["R5", "B9 GS", "B1 B2"])
        assert await browser.tap("Share")
        assert await browser.tap("Review")
        await browser.wait_for("Review of hand 1")
        assert sum("With 1 hint" in text for text in await browser.texts()) == 2
        assert not browser.errors and not demo.env.errors
