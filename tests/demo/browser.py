"""Play the demo's page in headless Chromium, as a person would.

    async with open_demo(tmp_path / "demo.db") as demo, open_browser(demo.url) as browser:
        await browser.command("uno start", computers=1)
        await browser.tap("Start")
        await browser.wait_for("Your turn")
        await browser.screenshot("hand.png", width=390)

A label is the whole text of a button, or a compiled pattern. Of several such buttons, the lowest is meant.
"""

import contextlib
import os
import re
import shutil

from playwright.async_api import async_playwright

from bot.demo.world import PEOPLE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
MESSAGES = "#channel-message-list article.channel-message"
READY = "() => window.simcordPreview?.ready && window.simcordPreview.awaitingRevision === null"
# Pictures that fail are soon drawn over, so they are noted as they appear.
NOTE_LOST_PICTURES = """
window.lostPictures = [];
new MutationObserver(() => {
    for (const gap of document.querySelectorAll(".emoji-unavailable, .media-unavailable"))
        lostPictures.push(gap.parentElement.textContent);
}).observe(document, { childList: true, subtree: true });
"""
# A message taller than the channel's window can only fill it.
IN_VIEW = """message => {
    const box = message.getBoundingClientRect();
    const view = document.getElementById("channel-timeline").getBoundingClientRect();
    const shown = Math.min(box.bottom, view.bottom, innerHeight) - Math.max(box.top, view.top);
    return shown >= Math.min(box.height, view.height) - 16;
}"""


@contextlib.asynccontextmanager
async def open_tabs(url, names, *, width=360, height=740, scale=1, timeout=20):
    """One tab for each of the members named. They share no connections, like separate browsers."""
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM)
        try:
            tabs = []
            for name in names:
                page = await chromium.new_page(
                    viewport={"width": width, "height": height}, device_scale_factor=scale, bypass_csp=True
                )
                page.set_default_timeout(timeout * 1000)
                await page.add_init_script(NOTE_LOST_PICTURES)
                tabs.append(tab := Browser(page))
                await page.goto(url)
                await tab.view_as(name)
            yield tabs
        finally:
            await chromium.close()


@contextlib.asynccontextmanager
async def open_browser(url, *, width=1100, height=900, **options):
    async with open_tabs(url, PEOPLE[:1], width=width, height=height, **options) as (tab,):
        yield tab


def whole(label):
    return re.compile(f"^{re.escape(label)}$") if isinstance(label, str) else label


class Browser:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.name = None
        self.hand = self._messages("Only you can see this").last
        page.on("pageerror", self.errors.append)

    async def ready(self):
        await self.page.wait_for_function(READY)

    async def command(self, name, **options):
        """Run a slash command through the picker. A choice or a member is given by the name shown."""
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{name}")
        await page.locator(".command-entry strong", has_text=whole(f"/{name}")).click()
        for option, value in options.items():
            field = page.locator(f".command-option-input[data-option='{option}']")
            if not await field.count():
                await page.locator(".command-ghost").click()
                await page.locator(".command-suggestion-label", has_text=whole(option)).click()
            await field.fill(str(value))
            if await field.get_attribute("role") == "combobox":
                await page.locator(".command-suggestion-label", has_text=str(value)).first.click()
        return await self._act(page.locator("#send-message").click)

    async def say(self, text):
        await self.page.locator("#channel-composer-input").fill(text)
        return await self._act(self.page.locator("#send-message").click)

    async def tap(self, label, *, within=None):
        """Wait for the button to be enabled, and tap it. False if it went stale before the tap arrived."""
        label = self.page.locator(".button-label", has_text=whole(label))
        return await self._act(self._messages(within).locator("button:enabled", has=label).last.click)

    async def play(self, card):
        """Tap a card by its picture: `R5`, `BS`, `W4`. Beside a picture, the label leaves the colour out."""
        picture = self.page.locator(
            ", ".join(f"img[alt^='{deck}{card}_']" for deck in ("", "light_", "dark_", "mercy_"))
        )
        return await self._act(self._messages().locator("button:enabled", has=picture).last.click)

    async def playable(self):
        """The cards that can be tapped; or the colours `R`, `Y`, `G` and `B`, when one is to be named."""
        on_turn = self._messages(re.compile("Your turn|Which colour"))
        pictures = on_turn.locator("button.component-button:enabled img")
        return await pictures.evaluate_all("images => images.map(image => image.alt.split('_').at(-2))")

    async def react(self, *, within=None):
        return await self._act(self._messages(within).locator("button.reaction-chip").last.click)

    async def pick(self, option, *, select=None, within=None):
        """Choose in the lowest select, or in the one that shows the text `select`."""
        menu = self._messages(within).locator(".preview-select", has_text=select).last
        await menu.locator(".select-trigger").click()
        choice = self.page.locator(".select-option:visible").get_by_text(whole(option)).first
        if await menu.get_attribute("data-maximum") == "1":
            return await self._act(choice.click)
        await choice.click()
        return await self._act(self.page.locator(".select-apply:visible").click)

    async def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        viewer = await picker.locator("option", has_text=name).get_attribute("value")
        await self.ready()
        self.name = name
        if await picker.input_value() != viewer:
            await picker.select_option(viewer)
        await self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=viewer)
        await self.ready()

    async def open_thread(self, name):
        """By the lowest mention of it."""
        await self._act(self._messages().locator(".mention", has_text=name).last.click)
        await self.page.locator("#channel-name", has_text=name).wait_for()

    async def leave_thread(self):
        await self._act(self.page.locator("#leave-thread").click)
        await self.page.locator("#leave-thread").wait_for(state="hidden")

    async def texts(self):
        """The messages that the viewer sees, oldest first."""
        return await self._messages().all_inner_texts()

    async def labels(self, *, within=None):
        """The enabled buttons, of all messages or of those that contain the text `within`."""
        return await self._messages(within).locator("button:enabled .button-label").all_text_contents()

    async def wait_for(self, text):
        await self._messages(text).last.wait_for()

    async def hand_in_view(self):
        return await self.hand.evaluate(IN_VIEW)

    async def lost_pictures(self):
        """The text around every picture that has failed since the tab opened, even for a moment."""
        return sorted(set(await self.page.evaluate("lostPictures")))

    async def screenshot(self, path, *, width=None, height=None, within=None):
        """The channel's end, or the lowest message that contains the text `within`. The new size stays."""
        size = self.page.viewport_size
        await self.page.set_viewport_size(
            {"width": width or size["width"], "height": height or size["height"]}
        )
        # The page reports a new size to the server, and is drawn again after the answer.
        await self.page.wait_for_timeout(400)
        await self.ready()
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        await self.page.locator("#channel-timeline").evaluate("list => list.scrollTop = list.scrollHeight")
        subject = self._messages(within).last if within else self.page.locator("#preview-app")
        await subject.screenshot(path=os.fspath(path))

    def _messages(self, text=None):
        return self.page.locator(MESSAGES, has_text=text)

    async def _act(self, click):
        await self.ready()
        async with self.page.expect_response(
            lambda response: (
                response.url.endswith("/api/action")
                and not re.search("browse_|autocomplete_|configure_", response.request.post_data_json["kind"])
            )
        ) as sent:
            await click()
        receipt = await (await sent.value).json()
        await self.ready()
        return not receipt["rejected"]
