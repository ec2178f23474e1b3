"""`uno-bot demo`: serve the demo until told to stop."""

import argparse
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path

from bot.config import ConfigError, Settings
from bot.hosting import lease, logs
from bot.hosting.cli.environment import read_settings
from bot.hosting.cli.stopping import run_until_stopped
from bot.storage import StorageError

DATABASE = Path("data/demo.db")
EXTRA_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")


def run(args: argparse.Namespace) -> int:
    if not all(map(find_spec, EXTRA_MODULES)):
        raise ConfigError(
            "the demo needs SimCord, which is not installed: "
            "run scripts/run demo, or pip install '.[demo]' in the clone"
        )
    settings = read_settings(only=("PACE", "LOG_LEVEL"))
    try:
        return run_until_stopped(_serve(args, settings))
    except StorageError as error:
        raise ConfigError(
            f"start the demo in a writable folder, or delete {DATABASE}, which is its own. {error}"
        ) from None


def _refuse_second_demo() -> None:
    raise ConfigError(f"another demo is using {DATABASE}: stop it, or start this one in another folder")


async def _serve(args: argparse.Namespace, settings: Settings) -> int:
    from bot.demo import open_demo

    # After the import, in which SimCord draws a needless warning from discord.py.
    # The usual INFO lines, about logging in and the invite link, would be false here.
    logs.set_up("WARNING" if settings.log_level == "INFO" else settings.log_level)
    async with (
        lease.hold(f"sqlite:///{DATABASE}", None, None, on_wait=_refuse_second_demo),
        open_demo(DATABASE, port=args.port, pace=settings.pace) as demo,
    ):
        print(f"Play the demo at {demo.url}")
        print(f"Tap Solo or Play there. Standings are kept in {DATABASE}. Ctrl-C stops it.")
        if not args.no_browser:
            # Opening some browsers does not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(demo.url,), daemon=True).start()
        await demo.ended()
    return 0
