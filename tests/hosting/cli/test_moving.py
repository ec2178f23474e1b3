"""The manual's recipe for moving to another machine, run between two folders."""

import re
import shutil
from pathlib import Path

import pytest

from bot.art import EMOJIS
from tests.hosting.cli.shell import settings_for, uno_bot
from tests.process.upgrade import held
from tests.wire import Alone, Party, StandIn

MANUAL = Path(__file__).parents[3] / "docs/hosting.md"
AS_SET_UP = {"DISCORD_TOKEN": None, "DATABASE_URL": ""}


@pytest.mark.slow
async def test_matches_carry_on_in_the_other_folder(tmp_path):
    recipe = MANUAL.read_text().partition("## Moving")[2].partition("\n## ")[0]
    back_up, restore, set_up = (line.split() for line in re.findall(r"`uno-bot ([^`]+)`", recipe))
    old, new = tmp_path / "old", tmp_path / "new"
    async with StandIn() as discord:

        async def run(folder, *words):
            addresses = {name: url for name, url in settings_for(discord).items() if "URL" in name}
            return await uno_bot(folder, *words, stdin=discord.token.encode(), **addresses)

        for folder in (old, new):
            folder.mkdir()
        party, daily = Party(discord, people=3), Alone(discord, "uno daily")
        assert (await run(old, "setup")).status == 0
        for name in EMOJIS:
            discord.application.add_emoji(name)
        bot = await discord.launch(old, env=AS_SET_UP)
        for each, options in ((party, {"target": 0}), (daily, {})):
            await each.start(120, **options)
            await each.play(moves=2)
        before = await held(party)

        assert await bot.stop() == 0
        assert (await run(old, *back_up)).status == 0
        shutil.move(old / back_up[-1], new)
        # In the wrong order, no empty database takes the place of the real one.
        assert "has run before" in (await run(new, *set_up)).complaint
        assert (await run(new, *restore)).status == 0
        assert "is left as it is" in (await run(new, *set_up)).out
        shutil.rmtree(old)

        bot = await (await discord.launch(new, env=AS_SET_UP)).connected(120)
        assert await held(party) == before
        assert await party.play() and await daily.play()
        assert await bot.stop() == 0 and "ERROR" not in bot.log, bot.log
