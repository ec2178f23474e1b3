"""Make the README's pictures: whole phone screens from the demo."""

import asyncio
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.demo import open_demo
from bot.tables.dealing import ended
from tests.club.club import Club
from tests.demo.browser import MESSAGES, open_browser

FOLDER = Path("docs/images")
WIDTH, SCALE, GAP = 360, 2, 8
BACKGROUND = "#313338"


async def standard(club, take):
    fox, otter, panda, heron = await club.start(club.members)
    hands = ["R2 R7 Y4 G8 GS B7 W", "B3 Y6 G1 G2 R8", "R4 R6 W4", "Y7 YD B5 G3 W4"]
    await club.arrange(hands, "B4", turn=1, scores=[120, 0, 215, 64], draw="Y1 G5 B6 R9 R3")
    await otter.tap("B3")
    await take()
    await panda.tap("Draw")
    await heron.tap("B5")
    await take()
    await club.arrange(["R2 Y4 B7", *hands[1:]], "BS", turn=3, scores=[120, 0, 215, 64], draw="Y1 G5 B6 R9")
    await heron.tap("Green", await heron.tap("W4"))
    await take()
    assert "+4 for you" in fox.hand


async def other_decks(club, take):
    *_, panda, heron = await club.start(club.members, deck="flip")
    hands = [
        "R3/WC B2/P6 R6/O9 Y4/PD5 G4/T9 W2/V9",
        "B1/VE G2/TE Y9/T5",
        "B5/OR G8/PR G1/OF",
        "RF/P8 Y7/V6 B3/V8 Y2/T1",
    ]
    await club.arrange(hands, "R9/V5", turn=3, direction=-1, discard="B8/T4", draw="Y1/PE")
    await heron.tap("RF")
    await take()
    await end(club)

    await club.start(club.members, deck="no_mercy")
    many = " ".join(([colour + digit for colour in "GB" for digit in "1234689"] * 2)[:21])
    await club.arrange(["R2 RA GD4 B7 W10", many, "YD4 R1 R4 Y1", "R6 RD4 Y2 Y3 Y6"], "Y9", turn=2, draw="")
    await panda.tap("YD4")
    await heron.tap("RD4")
    await take()


async def end(club):
    await club.inside(club.live_table().act(lambda match, at: ended(match)))


async def main():
    with tempfile.TemporaryDirectory() as scratch:
        async with (
            open_demo(Path(scratch, "demo.db")) as demo,
            demo.held(),
            open_browser(demo.url, width=WIDTH, height=1100, scale=SCALE, timeout=60) as browser,
        ):
            club, page, shots = Club.in_demo(demo, "en-US"), browser.page, []

            async def take():
                """Fox's view, from the table's box to the end of the hand."""
                await club.wait(1.1)
                await demo.refresh()
                await page.wait_for_timeout(1500)
                await browser.ready()
                table = page.locator(f"{MESSAGES}[data-message-id='{club.table.id}'] .component-container")
                top, hand = (await table.bounding_box())["y"] - GAP, await browser.hand.bounding_box()
                clip = {"x": 0, "y": top, "width": WIDTH, "height": hand["y"] + hand["height"] - top}
                shots.append(Image.open(BytesIO(await page.screenshot(clip=clip))))

            for name, scenes in (("table-and-hand", standard), ("flip-and-no-mercy", other_decks)):
                await scenes(club, take)
                await end(club)
                sheet = Image.new(
                    "RGB", (WIDTH * SCALE * len(shots), max(s.height for s in shots)), BACKGROUND
                )
                for number, shot in enumerate(shots):
                    sheet.paste(shot, (number * WIDTH * SCALE, 0))
                sheet.save(FOLDER / f"{name}.png", optimize=True)
                shots.clear()


if __name__ == "__main__":
    asyncio.run(main())
