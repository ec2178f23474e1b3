import re

import pytest

from bot.demo import open_demo
from tests.club.club import Club
from tests.demo.browser import CHROMIUM, open_browser

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")

HAND = "Only you can see this"
PICTURES_SHOWN = """() => {
    const images = [...document.querySelectorAll("#channel-message-list img")];
    return images.length > 1 && images.every(image => image.naturalWidth > 0);
}"""


async def take_turn(browser):
    await browser.wait_for(re.compile("Your turn"))
    cards = await browser.playable()
    assert await (browser.play(cards[0]) if cards else browser.tap(re.compile("^Draw")))


@pytest.mark.slow
async def test_two_people_and_a_computer_play_in_chromium(tmp_path):
    async with open_demo(tmp_path / "demo.db", pace=0.1) as demo, open_browser(demo.url) as browser:
        page = browser.page
        await browser.wait_for("This is a demo")
        assert await browser.command("uno start", computers=1)

        # The page is republished between the click and its arrival, as when a computer has just moved.
        async def overtake(route):
            await demo.refresh()
            await route.continue_()

        await browser.view_as("Otter")
        await page.route("**/api/action", overtake, times=1)
        assert await browser.tap("Join")
        await browser.view_as("Fox")
        assert await browser.tap("Rules")
        assert await browser.pick("Strict rules", select="Classic rules")
        assert await browser.tap("More")
        await page.locator(".select-trigger", has_text="UNO: automatic penalty").wait_for()
        assert await browser.pick("Forced play", select="Penalty for advice")
        assert await browser.pick("UNO: no call", select="UNO: automatic penalty")
        await browser.wait_for("To 500 points · UNO: no call · 1 minute")
        assert await browser.tap("Start")
        await browser.wait_for("⏳")
        assert sum(HAND in text for text in await browser.texts()) == 1

        # Alone with the computer now, so that every turn that comes back was passed on by the demo's clock.
        async with demo.held():
            await Club.in_demo(demo, "en-US").members[1].leave()
        await browser.wait_for(re.compile("Your turn"))
        await page.wait_for_function(PICTURES_SHOWN)
        assert not await page.locator(".emoji-unavailable, .media-unavailable").count()
        countdown = page.locator("time.discord-timestamp").last
        await countdown.filter(has_text=re.compile(r"in [1-5]\d seconds")).wait_for()
        await countdown.filter(has_not_text=await countdown.inner_text()).wait_for()

        computer_moved = re.compile(r"Chip (played|drew|challenged)")
        await take_turn(browser)
        while not computer_moved.search("\n".join(await browser.texts())):
            await take_turn(browser)
        assert not browser.errors and not demo.env.errors


async def test_a_typed_command_is_sent_by_the_button_or_by_enter_on_a_phone(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo, open_browser(demo.url, width=360) as browser:
        page = browser.page

        async def type_in(command):
            await browser.ready()
            await page.locator("#channel-composer-input").fill(command)
            await page.locator(".command-entry").first.wait_for()

        await type_in("/uno start")
        await page.locator("#send-message").click()
        assert await browser.tap("Add computer")

        await type_in("/uno stats")
        await page.keyboard.press("Enter")
        await page.locator(".command-suggestion").first.wait_for()
        send = await page.locator("#send-message").bounding_box()
        assert send["x"] + send["width"] <= 360
        async with page.expect_request(lambda request: "run_command" in (request.post_data or "")):
            await page.keyboard.press("Enter")

        await type_in("/uno start")
        for key in ("Enter", "ArrowDown", "Enter"):
            await page.keyboard.press(key)
        await page.locator(".command-option-input").wait_for()
        assert not browser.errors
