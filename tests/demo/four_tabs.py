"""Play a whole match in four tabs at phone width, and deal its rematch.

    python -m tests.demo.four_tabs [FOLDER] [OPTION=VALUE ...]

The options are those of `/uno start`. Each picture saved shows the four tabs side by side, as they stand.
"""

import asyncio
import contextlib
import itertools
import re
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import TimeoutError as Missed

from bot.demo import open_demo
from bot.demo.world import PEOPLE
from tests.demo.browser import open_tabs

CARDS = ".component-button img"
DRAW = re.compile("^Draw")
STUCK_SECONDS = 90
TURNS_PER_PICTURE = 10


async def take_turn(tab):
    cards, labels = await tab.playable(), await tab.labels(within="Your turn")
    if "Back" in labels and not cards:
        return await tab.tap(labels[0], within="Swap hands")
    if cards and await tab.hand.locator("button.button-style-3", has_text="UNO!").count():
        await tab.tap("UNO!", within="Your turn")
    if cards:
        return await tab.play(cards[0])
    return await tab.tap("Pass" if "Pass" in labels else DRAW)


async def play_match(tabs, **options):
    """Yield `lobby`, then `deal`, `turn` before each tap and `record` for each hand, and at last `result`."""
    await tabs[0].command("uno start", **options)
    for tab in tabs[1:]:
        await tab.tap("Join")
    yield "lobby"
    await tabs[0].tap("Start")
    for tab in tabs:
        await tab.hand.locator(CARDS).first.wait_for()
    for number in itertools.count(1):
        yield "deal"
        while tab := await _next_to_play(tabs, number):
            yield "turn"
            # The turn may pass without a tap.
            with contextlib.suppress(Missed):
                await take_turn(tab)
        yield "record"
        if not await _goes_on(tabs):
            yield "result"
            return


async def _next_to_play(tabs, number):
    async with asyncio.timeout(STUCK_SECONDS):
        while True:
            for tab in tabs:
                if re.search(rf"wins? hand {number}\b", "\n".join(await tab.texts())):
                    return None
                if await _on_turn(tab):
                    return tab
            if "Rematch" in await tabs[0].labels():
                return None
            await asyncio.sleep(0.1)


async def _goes_on(tabs):
    async with asyncio.timeout(STUCK_SECONDS):
        while "Rematch" not in await tabs[0].labels():
            if any([await _on_turn(tab) for tab in tabs]):
                return True
            await asyncio.sleep(0.1)
    return False


async def _on_turn(tab):
    return await tab.hand.filter(has_text="Your turn").count()


async def faults(tabs):
    """What a person would hold against the page at this moment."""
    found = []
    for tab in tabs:
        found += [f"{tab.name} lost a picture: {text}" for text in await tab.lost_pictures()]
        found += [f"{tab.name}'s page failed: {error}" for error in tab.errors]
        if await tab.hand.locator(CARDS).count() and not await _comes_into_view(tab):
            found.append(f"{tab.name}'s hand is off the screen")
    return found


async def _comes_into_view(tab):
    for _ in range(20):
        if await tab.hand_in_view():
            return True
        await asyncio.sleep(0.1)
    return False


async def photograph(tabs, path):
    # Long enough for every tab to have asked for the news.
    await asyncio.sleep(0.7)
    shots = [Image.open(BytesIO(await tab.page.screenshot())) for tab in tabs]
    width, height = shots[0].size
    sheet = Image.new("RGB", ((width + 8) * len(shots) - 8, height))
    for number, shot in enumerate(shots):
        sheet.paste(shot, (number * (width + 8), 0))
    sheet.save(path)


async def main(folder="data/four-tabs", *options):
    Path(folder).mkdir(parents=True, exist_ok=True)
    options = dict(option.split("=") for option in options or ["target=100"])
    pictures, turns, found = itertools.count(1), itertools.count(1), set()
    with tempfile.TemporaryDirectory() as scratch:
        async with open_demo(Path(scratch, "demo.db")) as demo, open_tabs(demo.url, PEOPLE) as tabs:
            try:
                async for moment in play_match(tabs, **options):
                    new = set(await faults(tabs)) - found
                    found |= new
                    if new or moment != "turn" or next(turns) % TURNS_PER_PICTURE == 0:
                        path = Path(folder, f"{next(pictures):03}-{moment}.png")
                        await photograph(tabs, path)
                        print(path, *sorted(new), sep="\n  ", flush=True)
                for tab in tabs:
                    await tab.tap("Rematch")
                await tabs[0].hand.locator(CARDS).first.wait_for()
                await photograph(tabs, Path(folder, f"{next(pictures):03}-rematch.png"))
            except (TimeoutError, Missed):
                await photograph(tabs, Path(folder, "stuck.png"))
                raise
            found |= {f"the bot failed: {error!r}" for error in demo.env.errors}
    return "\n".join(sorted(found)) or None


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
