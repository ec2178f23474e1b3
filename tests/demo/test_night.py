import pytest

from bot.demo import open_demo
from bot.demo.world import PEOPLE
from tests.club import nights
from tests.club.club import Club
from tests.demo.browser import CHROMIUM, open_browser
from tests.demo.four_tabs import CARDS, faults, take_turn

pytestmark = [pytest.mark.slow, pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")]


async def test_the_four_members_play_a_night_and_find_their_way_in_and_out_of_its_thread(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo, open_browser(demo.url, width=360) as tab, demo.held():
        club = Club.in_demo(demo, "en-US")

        async def after(seconds):
            await club.wait(seconds)
            await demo.refresh()

        await tab.command("uno-night create", starts_in=1, minutes=2, rounds=1)
        for name in PEOPLE:
            await tab.view_as(name)
            await tab.tap("Sign up")
        await after(62)
        await tab.open_thread("Table 1")
        for name in PEOPLE:
            await tab.view_as(name)
            await tab.tap("My hand")
        await after(32)
        (thread,) = nights.threads(club)
        match = club.match(thread)
        await tab.view_as(match.on_turn.name)
        await tab.hand.locator(CARDS).first.wait_for()
        await take_turn(tab)
        assert club.match(thread).version > match.version
        await tab.say("Good luck!")
        assert club.public("Good luck!", thread) and await faults([tab]) == []

        await nights.play(club, [nights.seated(club, thread, club.members)])
        await after(2)
        await tab.leave_thread()
        await tab.wait_for(" the night!")
        assert await faults([tab]) == [] and not demo.env.errors

    async with open_demo(tmp_path / "demo.db") as demo, demo.held():
        club = Club.in_demo(demo, "en-US")
        await club.members[0].run("uno-night create", starts_in=60)
    async with open_demo(tmp_path / "demo.db") as demo, demo.held():
        assert not nights.homes(Club.in_demo(demo, "en-US")), "the last run's night is dropped"
