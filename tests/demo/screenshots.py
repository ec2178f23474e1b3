"""Photograph every screen in the demo."""

import argparse
import asyncio
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from simcord import ChannelHandle

from bot.demo import open_demo
from bot.engine.decks import STANDARD
from bot.i18n import Words, language_for
from tests.club import nights
from tests.club.alone import arrange, follow_hint, play_alone
from tests.club.club import Club
from tests.demo import readme_pictures
from tests.demo.browser import MESSAGES, open_browser

WIDTHS = {"phone": 360, "desktop": 700}
SHEET_WIDTH, SHEET_HEIGHT, GAP = 2000, 1400, 12
BACKGROUND = "#313338"
NAMES = (
    *("Fox", "Otter", "Panda", "Heron"),
    *("W" * 32, "# @everyone [a](b) <@&1>", "قطة سريعة جدا", "とても速いキツネ", "Ёжик в тумане", "𝓕𝓪𝓷𝓬𝔂 🦄"),
)


class Camera:
    def __init__(self, demo, browser):
        self.demo, self.browser = demo, browser
        self.shots = {device: {} for device in WIDTHS}

    async def take(self, name, shown):
        page = self.browser.page
        await self.demo.refresh()
        for device in sorted(WIDTHS, key=lambda device: WIDTHS[device] != page.viewport_size["width"]):
            await page.set_viewport_size({"width": WIDTHS[device], "height": 1900})
            await page.wait_for_timeout(700)
            await self.browser.ready()
            message = page.locator(f"{MESSAGES}[data-message-id='{shown.id}']")
            png = await message.screenshot()
            self.shots[device][name] = Image.open(BytesIO(png))


async def scenes(club, say, take):
    people = club.members
    fox, otter, panda, heron = four = people[:4]

    async def open_lobby(seated, *choices, **options):
        lobby = await fox.run("uno start", **options)
        for person in seated[1:]:
            await person.tap("join", lobby)
        menus = await fox.tap("rules", lobby)
        for choice in choices:
            menus = await fox.choose(say(choice), menus)
        await club.wait(1)
        return club.lobby, menus

    async def play(person, card, colour=None):
        await person.tap(card)
        if colour:
            await person.tap(colour)

    lobby, menus = await open_lobby(four)
    await take("lobby", lobby)
    await take("rules menus", menus)
    await fox.tap("start", lobby)
    for winner, left in ((0, "W BS G9"), (2, "W4 W YD R8"), (1, "GD GS B7"), (0, "W4 W RS Y9")):
        hands = [
            "R5" if seat == winner else cards for seat, cards in enumerate(["B9 BD", "YS Y7", "GR G6", left])
        ]
        await club.arrange(hands, "R9", turn=winner, scores=[p.total for p in club.match().players])
        await play(four[winner], "R5")
        await otter.actor.send(club.channel, "gg")
        await club.wait(8)
    totals = [player.total for player in club.match().players]
    hands = ["R2 R7 Y4 GS G8 B7 BR W", "B3 W4 Y6 G1 G2", "R4 R6 W4", "Y7 YD B5 G3 G5 R1"]
    await club.arrange(hands, "B4", turn=1, scores=totals, draw="Y1 Y2 B6 G9 R3 YR Y3 Y5")
    await play(otter, "B3")
    await panda.tap("draw")
    await play(heron, "B5")
    await club.wait(1)
    await take("table", club.table)
    await take("hand", fox.hand)
    await take("colour", await fox.tap("W"))
    await fox.tap("back")

    await club.arrange([*hands[:3], "W4 B5 G3"], "B4", turn=3, scores=totals)
    await play(heron, "W4", "G")
    await take("challenge", fox.hand)
    await take("verdict", await fox.tap("challenge"))
    await otter.run("uno advice", player=panda)
    await club.wait(21)
    await take("vote", club.newest(lambda shown: ":vote:" in str(shown.buttons)))
    await take("ping", club.messages()[-1])
    await club.arrange(["RD", "W B8 G2", "W4 YS R1", "W GD B9 B1"], "R9", scores=totals)
    await fox.tap("RD")
    await take("record", club.messages()[-2])
    await take("result", club.messages()[-1])
    for command in ("standings", "stats", "history", "rules", "help", "preferences", "forget-me"):
        await take(command, await fox.run(f"uno {command}"))
    for command in ("settings", "reset"):
        await take(f"admin {command}", await fox.run(f"uno-admin {command}"))

    lobby, _ = await open_lobby(people, "Party rules", mode="pairs")
    await take("lobby of ten", lobby)
    await fox.tap("start", lobby)
    sixty = " ".join([*dict.fromkeys(STANDARD.cards), "R1", "R2", "G1", "G2", "W", "W4"])
    hands = [sixty, *(f"B{n} Y{n}" for n in range(1, 10))]
    await club.arrange(hands, "R9", scores=[310, 85, 440, 0, 170] * 2, draw="")
    await club.wait(1)
    await take("table of ten", club.table)
    await take("hand of sixty", fox.hand)
    await take("swap", await fox.tap("R7"))
    await club.arrange(["R5", *hands[1:]], "R9", scores=[480, 85, 440, 0, 170] * 2, draw="")
    await fox.tap("R5")
    await take("record of ten", club.messages()[-2])
    await take("result of ten", club.messages()[-1])

    lobby, _ = await open_lobby([fox], mode="elimination", computers=3, target=100)
    await take("seats", await fox.tap("seats", lobby))
    await fox.tap("start", lobby)
    await club.arrange(["R5", "W W4", "B1", "GS"], "R9", scores=[30, 10, 45, 90])
    await fox.tap("R5")
    await take("duel", club.messages()[-1])
    await club.wait(8)
    await fox.run("uno pause")
    await take("paused", club.table)
    await fox.run("uno stop")
    await alone(club, take)
    await other_decks(club, take)
    await night(club, take)


async def alone(club, take):
    fox, otter, *_ = club.members
    await take("solo", await fox.run("uno solo", computers=2))
    hands = ["W R2 R7 GS G8 B7", "R3 B4 Y6 G1 G2", "R4 R6 B9 Y5"]
    await arrange(club, fox, hands, "R9")
    await take("hint", await fox.tap("hint"))
    await fox.tap("R7")
    await take("solo waiting", await fox.run("uno solo", level="hard"))
    await fox.tap("back", fox.latest)
    await arrange(club, fox, ["W4 RD R2", "B4", "R4 R6 B9 Y5"], "R9", draw="B1 Y1 Y2 Y3")
    await fox.tap("draw")
    await take("solo drawn", fox.hand)
    await take("solo end", end := await play_alone(club, fox))
    await take("review", await fox.tap("review", end))

    for person in (otter, club.members[4]):
        await person.run("uno daily")
        await play_alone(club, person)
    await take("daily", await fox.run("uno daily"))
    await take("daily end", end := await play_alone(club, fox, follow_hint))
    await take("shared", await fox.tap("share", end))


async def other_decks(club, take):
    fox, otter, panda, heron = four = club.members[:4]

    async def deal(deck, hands, top, **position):
        lobby = await fox.run("uno start", deck=deck)
        for person in four[1:]:
            await person.tap("join", lobby)
        await club.wait(1)
        await take(f"{deck} lobby", club.lobby)
        await take(f"{deck} rules", await fox.run("uno rules"))
        await fox.tap("start", lobby)
        await club.arrange(hands, top, scores=[120, 0, 215, 64], **position)

    async def stop():
        for person in four[:3]:
            await person.run("uno stop")
        await club.wait(61)

    hands = [
        "R3/WC G2/TE B5/OR Y4/PD5 G4/T9 W2/V9 G1/OF",
        "B1/VE B2/P6 Y9/T5",
        "R6/O9 G8/PR",
        "RF/P8 Y7/V6 B3/V8",
    ]
    await deal("flip", hands, "R9/V5", turn=3, discard="B8/T4", draw="Y2/T1 Y1/PE")
    await heron.tap("RF")
    await club.wait(1)
    await take("flip table", club.table)
    await take("flip hand", await fox.tap("backs"))
    await stop()

    many = [colour + digit for colour in "GB" for digit in "1234689"] * 2
    hands = [" ".join(many[:23]), "WX R1 R4 Y1", "R2 RA YE GD4 B7 WR4 W10 WX", "R6 RD4 Y2 Y3 Y6"]
    await deal("no_mercy", hands, "R9", turn=1, direction=-1, draw="Y8 Y9 R5 R8")
    await otter.tap("WX")
    await take("roulette", fox.hand)
    await take("knocked out", await fox.tap("R"))
    hands = [hands[2], " ".join(many[:21]), "YD4 R1 R4 Y1", hands[3]]
    await club.arrange(hands, "Y9", turn=2, scores=[120, 0, 215, 64], draw="")
    await panda.tap("YD4")
    await heron.tap("RD4")
    await club.wait(1)
    await take("no mercy table", club.table)
    await take("no mercy hand", fox.hand)


async def night(club, take):
    people = club.members[:7]
    await people[0].run("uno stop")
    await people[0].run("uno-night create", starts_in=6, minutes=2, rounds=2, weekly=True)
    home = club.messages()[-1].id

    def at_home():
        return club.newest(lambda shown: shown.id == home)

    for person in people:
        await person.tap(at_home().labels[0], at_home())
    await club.wait(2)
    await take("night", at_home())
    await club.wait(360)
    await take("night reminder", club.newest(lambda shown: shown.message.mention_user_ids))
    for round_ in (1, 2):
        threads = [c for c in club.backend.channels.values() if c.parent_id == club.channel.id][-2:]
        handles = [ChannelHandle(club.env, club.guild, thread) for thread in threads]
        tables = await nights.arrive_in(club, handles, people, "hand")
        await club.wait(31)
        await take(f"night in round {round_}", at_home())
        await nights.play(club, tables, think=15)
        await club.wait(2)
        await take(f"night after round {round_}", at_home())
        await club.wait(60)
    await take("night won", club.newest(lambda shown: shown.message.attachments))


def sheets(shots):
    """The pictures in columns, on as many sheets as they need."""
    columns = [[]]
    for shot in shots:
        if columns[-1] and sum(other.height + GAP for other in columns[-1]) + shot.height > SHEET_HEIGHT:
            columns.append([])
        columns[-1].append(shot)
    across = SHEET_WIDTH // shots[0].width
    return [side_by_side(columns[start : start + across]) for start in range(0, len(columns), across)]


def side_by_side(columns):
    width = columns[0][0].width
    height = max(sum(shot.height + GAP for shot in column) for column in columns) + GAP
    sheet = Image.new("RGB", (width * len(columns), height), BACKGROUND)
    for number, column in enumerate(columns):
        top = GAP
        for shot in column:
            sheet.paste(shot, (number * width, top))
            top += shot.height + GAP
    return sheet


async def main(folder, locales):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for locale in locales:
        language = language_for(locale)
        with tempfile.TemporaryDirectory() as scratch:
            async with (
                open_demo(Path(scratch, "demo.db"), names=NAMES) as demo,
                demo.held(),
                open_browser(demo.url, timeout=60) as browser,
            ):
                camera = Camera(demo, browser)
                await scenes(Club.in_demo(demo, locale), Words(language).say, camera.take)
        for device, shots in camera.shots.items():
            for number, sheet in enumerate(sheets(list(shots.values())), 1):
                sheet.save(Path(folder, f"{language}-{device}-{number}.png"))
    if "en-US" in locales:
        await readme_pictures.main()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", default="data/screenshots")
    parser.add_argument("locales", nargs="*", default=["en-US", "it"])
    asyncio.run(main(**vars(parser.parse_args())))
