"""Tabs at phone width keep their pictures, and their hands on the screen."""

import asyncio

import pytest

from bot.demo import open_demo
from bot.demo.world import PEOPLE
from tests.club.club import Club
from tests.demo.browser import CHROMIUM, open_tabs
from tests.demo.four_tabs import faults, play_match

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")

SCROLLED = "document.getElementById('channel-timeline').scrollTop"


async def deal_again(club):
    seats = len(club.match().players)
    await club.arrange(["R5", *(f"B{n}" for n in range(1, seats))], "R9")
    await club.members[0].tap("R5")
    await club.wait(10)


async def show(demo, tabs, club):
    """Until each tab has drawn its member's newest hand."""
    await demo.refresh()
    for tab, member in zip(tabs, club.members, strict=False):
        await tab.page.locator(f"[data-message-id='{member.hand.id}'] .component-button img").first.wait_for()
        await tab.ready()


@pytest.mark.slow
async def test_four_tabs_keep_every_picture_and_show_each_new_hand(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo, open_tabs(demo.url, PEOPLE) as tabs, demo.held():
        club = Club.in_demo(demo, "en-US")
        await club.start(club.members)
        for _ in range(8):
            await club.wait(2)
            await show(demo, tabs, club)
            assert await faults(tabs) == []
            await deal_again(club)


@pytest.mark.slow
async def test_four_tabs_play_a_match_to_its_result(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo, open_tabs(demo.url, PEOPLE) as tabs:
        async for moment in play_match(tabs, target=0):
            assert await faults(tabs) == [], moment
        for tab in tabs:
            await tab.wait_for("Rematch")
        assert not demo.env.errors


@pytest.mark.slow
async def test_a_reader_who_scrolled_up_is_moved_only_by_a_new_hand_or_their_own_tap(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo, open_tabs(demo.url, PEOPLE[:1]) as tabs, demo.held():
        club, (tab,) = Club.in_demo(demo, "en-US"), tabs
        fox, otter = await club.deal(["R5 R6 R7", "B1 G1"], "R9", people=club.members[:2])
        await club.wait(2)
        await show(demo, tabs, club)
        assert await faults(tabs) == []

        await tab.page.mouse.move(180, 300)
        await tab.page.mouse.wheel(0, -5000)
        await tab.page.wait_for_function(f"{SCROLLED} === 0")
        await fox.tap("R5")
        await otter.actor.send(demo.channel, "Nice one")
        await demo.refresh()
        await tab.wait_for("Nice one")
        await tab.ready()
        assert await tab.page.evaluate(SCROLLED) == 0

        await deal_again(club)
        await show(demo, tabs, club)
        assert await faults(tabs) == []

        await tab.page.evaluate(f"{SCROLLED} -= 40")
        await tab.page.wait_for_timeout(200)
        assert not await tab.hand_in_view()
        await tab.hand.locator(".component-button:enabled").first.dispatch_event("click")
        assert await faults(tabs) == []


@pytest.mark.slow
async def test_a_picture_asked_for_after_the_game_has_moved_on_still_comes(tmp_path):
    async with (
        open_demo(tmp_path / "demo.db") as demo,
        open_tabs(demo.url, PEOPLE[:1]) as (tab,),
        demo.held(),
    ):
        club = Club.in_demo(demo, "en-US")
        await club.deal(["R5 R6 R7", "B1 G1"], "R9", people=club.members[:2])
        await club.wait(2)
        await show(demo, [tab], club)
        late = asyncio.Queue()
        await tab.page.route("**/api/assets/*", late.put)
        await club.arrange(["Y1 Y2 Y3", "B1 G1"], "Y9")
        await club.wait(2)
        await demo.refresh()
        requests = [await asyncio.wait_for(late.get(), 20)]
        await tab.page.locator("img[alt^=Y3_]").first.wait_for(state="attached")

        await club.arrange(["G1 G2 G3", "B1 G1"], "G9")
        await club.wait(2)
        requests += [late.get_nowait() for _ in range(late.qsize())]
        assert {(await request.fetch()).status for request in requests} == {200}
        await demo.refresh()
        assert {(await request.fetch()).status for request in requests} == {200}
