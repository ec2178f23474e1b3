"""Upgrade a running host of the first release in mid-match, from a wheel and from a git URL.

    python -m tests.process.upgrade [--way wheel|git] [--database URL of an empty PostgreSQL database]

It upgrades to the last commit, outside the checkout, and needs git and a package index.
"""

import argparse
import asyncio
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.hosting.cli.shell import status_becomes
from tests.wire import Party, StandIn
from tests.wire.cards import cards

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "9cf8d94"
# Nothing of this checkout may be importable.
APART = {"PYTHONPATH": ""}


async def call(*command, cwd=None):
    """In a thread, so that the stand-in goes on serving the running bot."""
    words = ["env", "-u", "PYTHONPATH", *map(str, command)]
    done = await asyncio.to_thread(subprocess.run, words, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


async def publish(commit, way, folder):
    """What a host gives to pip. The git URL is the same for every release."""
    origin = folder / "origin"
    if not origin.exists():
        await call("git", "clone", "--quiet", "--no-checkout", ROOT, origin)
    await call("git", "checkout", "--quiet", "-B", "release", commit, cwd=origin)
    if way == "git":
        return f"git+{origin.as_uri()}"
    await call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder / commit, cwd=origin)
    return next((folder / commit).glob("*.whl"))


async def held(party):
    for player in party.players:
        while not (await player.ask_for_hand() and player.hand):
            await asyncio.sleep(0.2)
    return [sorted(cards(player.hand)) for player in party.players]


async def upgrade(way, folder, database_url):
    head = await call("git", "rev-parse", "HEAD", cwd=ROOT)
    version = tomllib.loads(await call("git", "show", "HEAD:pyproject.toml", cwd=ROOT))["project"]["version"]
    home, tools = folder / "home", folder / "venv" / "bin"
    home.mkdir()
    uno_bot = [str(tools / "uno-bot")]
    await call(sys.executable, "-m", "venv", tools.parent)
    await call(tools / "pip", "install", "asyncpg", await publish(FIRST_RELEASE, way, folder))
    assert await call(*uno_bot, "--version") == "uno-bot 0.1.0"

    async with StandIn() as discord:

        def launch():
            env = APART | {"BACKUP_DIR": "backups"}
            return discord.launch(home, command=uno_bot, database_url=database_url, env=env)

        party = Party(discord, people=3)
        old = await (await launch()).connected(120)
        await party.start(target=200)
        await party.play(moves=5)

        await call(tools / "pip", "install", "-U", await publish(head, way, folder))
        assert await call(*uno_bot, "--version") == f"uno-bot {version}"
        await party.play(moves=2)
        before, moves = await held(party), party.moves
        assert any(before) and not party.result

        new = await launch()
        await new.logged("waiting for it to stop", 120)
        assert await old.stop() == 0, old.log
        await new.connected(120)
        await status_becomes(
            home, new.settings, command=uno_bot, healthy=True, version=version, live_tables=1
        )
        assert await held(party) == before
        assert await party.play(600)
        assert await new.stop() == 0, new.log

    assert re.search(rf"uno-bot {version}, on the database \S+ \(upgraded from schema 0001\)", new.log), (
        new.log
    )
    assert list(home.glob("backups/*-before-upgrade.db"))
    assert not re.search("ERROR|CRITICAL|Traceback", old.log + new.log), old.log + new.log
    assert not discord.violations, discord.violations
    print(f"{way}: {moves} moves on 0.1.0; {version} kept the cards, and played {party.moves - moves} more")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--way", choices=("wheel", "git"), help="by default, both")
    parser.add_argument("--database", help="by default, SQLite")
    args = parser.parse_args()
    if args.database and not args.way:
        parser.error("a database serves one upgrade: give --way too")
    for way in [args.way] if args.way else ["wheel", "git"]:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(upgrade(way, Path(folder), args.database))


if __name__ == "__main__":
    main()
