"""From a wheel and from a git URL: upgrade a running host of an earlier release, and set a new host up.

    python -m tests.process.upgrade [--way wheel|git] [--database URL of an empty PostgreSQL database]

The old host is in mid-match, with a night planned and a daily streak under way, and all three must carry on.
It upgrades to the last commit, outside the checkout, and needs git and a package index.
"""

import argparse
import asyncio
import re
import sys
import tempfile
from pathlib import Path

from tests.hosting.cli.shell import settings_for, status_becomes, uno_bot
from tests.process.installing import APART, ROOT, Install, call, has_commit
from tests.process.nights import Crowd
from tests.wire import Alone, Party, StandIn
from tests.wire.cards import cards

LAST_RELEASE = "6f1ee8b"
NIGHT_IN = 120  # minutes
# That release reads the time only through this function.
A_DAY_AGO = """
import datetime, sys, discord.utils, bot.__main__
now = discord.utils.utcnow
discord.utils.utcnow = lambda: now() - datetime.timedelta(days=1)
sys.exit(bot.__main__.main())
"""


async def held(party):
    for player in party.players:
        while not (await player.ask_for_hand() and player.hand):
            await asyncio.sleep(0.2)
    return [sorted(cards(player.hand)) for player in party.players]


async def streak_after_playing(daily):
    await daily.start()
    return int(re.search(r"Streak: \**(\d+)", (await daily.play(300)).text)[1])


async def set_up(discord, install, home, **settings):
    """With the token on standard input alone."""
    settings = {
        name: value for name, value in (settings_for(discord) | settings).items() if "TOKEN" not in name
    }
    typed = f"{discord.token}\nyes\n".encode()
    ended = await uno_bot(home, "setup", command=[install.uno_bot], stdin=typed, **settings | APART)
    assert (ended.status, ended.err) == (0, "") and discord.token not in ended.out, ended
    assert ended.out.endswith("  uno-bot\n") and "bot" in discord.application.install["scopes"], ended
    return ended.out


async def upgrade(install, home, database_url):
    head = await call("git", "rev-parse", "HEAD", cwd=ROOT)
    await install.install(LAST_RELEASE)
    old_version = install.version
    async with StandIn() as discord:

        def launch(*command):
            env = APART | {"BACKUP_DIR": "backups"}
            return discord.launch(home, command=command, database_url=database_url, env=env)

        party, daily, crowd = Party(discord, people=3), Alone(discord, "uno daily"), Crowd(discord, 4, 1)
        yesterday = await (await launch(install.python, "-c", A_DAY_AGO)).connected(120)
        assert await streak_after_playing(daily) == 1
        assert await yesterday.stop() == 0, yesterday.log

        old = await (await launch(install.uno_bot)).connected(120)
        await crowd.plan(starts_in=NIGHT_IN, minutes=2)
        await party.start(target=200)
        await party.play(moves=5)

        installing = asyncio.create_task(install.install(head))
        while not installing.done():  # or their turns would time out
            await party.play(moves=1, think=5)
        await installing
        assert "is left as it is" in await set_up(discord, install, home, **old.settings)
        await party.play(moves=2)
        before, moves = await held(party), party.moves
        assert any(before) and not party.result

        new = await launch(install.uno_bot)
        await new.logged("waiting for it to stop", 120)
        assert await old.stop() == 0, old.log
        await new.connected(120)
        await status_becomes(
            home,
            new.settings,
            command=[install.uno_bot],
            healthy=True,
            version=install.version,
            live_tables=1,
        )
        assert await held(party) == before
        assert await party.play(600)
        assert await streak_after_playing(daily) == 2
        assert await new.stop() == 0, new.log

        discord.let_time_pass(seconds_until_night(crowd) - 10)
        evening = await (await launch(install.uno_bot)).connected(120)
        await asyncio.wait_for(crowd.play(think=1), 600)
        await crowd.audit(evening.settings["DATABASE_URL"])
        assert await evening.stop() == 0, evening.log

    assert re.search(r"on the database \S+ \(upgraded from schema \d+\)", new.log), new.log
    assert list(home.glob("backups/*-before-upgrade.db"))
    log = old.log + new.log + evening.log
    assert not re.search("ERROR|CRITICAL|Traceback", log), log
    assert not discord.violations, discord.violations
    print(
        f"{install.way}: {moves} moves on {old_version}; {install.version} kept the cards, played "
        f"{party.moves - moves} more, made the streak 2 days, and played the night"
    )


def seconds_until_night(crowd):
    """By the time that the night's message shows."""
    shown = next(message for message in crowd.posted if message.control("Sign up"))
    return int(re.search(r"<t:(\d+)", shown.text)[1]) - crowd.discord.time()


async def set_up_anew(install, home):
    async with StandIn() as discord:
        assert "Made the database" in await set_up(discord, install, home)
        party = Party(discord, people=2)
        # The token is left to .env, and the database to its default.
        env = APART | {"DISCORD_TOKEN": None, "DATABASE_URL": ""}
        bot = await discord.launch(home, command=[install.uno_bot], env=env)
        await party.start(120, target=0)
        assert await party.play()
        assert await bot.stop() == 0 and "(as it was left)" in bot.log, bot.log
    assert not discord.violations, discord.violations
    print(f"{install.way}: a new host went through setup, and played a match")


async def run(way, folder, database_url=None):
    install = Install(way, folder)
    for name in ("upgraded", "new"):
        (folder / name).mkdir()
    await upgrade(install, folder / "upgraded", database_url)
    await set_up_anew(install, folder / "new")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--way", choices=("wheel", "git"), help="by default, both")
    parser.add_argument("--database", help="by default, SQLite")
    args = parser.parse_args()
    if args.database and not args.way:
        parser.error("a database serves one upgrade: give --way too")
    if not has_commit(LAST_RELEASE):
        print(f"Skipped: this copy lacks the commit {LAST_RELEASE}", file=sys.stderr)
        return
    for way in [args.way] if args.way else ["wheel", "git"]:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(run(way, Path(folder), args.database))


if __name__ == "__main__":
    main()
