"""Read the command line, run the command, and turn its failure into one line and an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bot import __version__, simulate
from bot.config import ConfigError
from bot.hosting import logs
from bot.hosting.cli.stopping import interrupt_on_signals

WRONG_INPUT = 2
INTERRUPTED = 130
# These run until they are told to stop, so being told is no failure.
SERVICES = ("run", "demo")
# Any other command has a module of its own name.
_MODULES = {"init": "database", "backup": "database", "restore": "database"}
# Each of these writes its own files over discord.py's.
_FORKS = ("py-cord", "discord.py-self", "discord.py-message-components")


def main(argv: Sequence[str] | None = None) -> int:
    # Read as Pillow is imported. With its usual blocks of 16 MB, the allocator keeps 10 MB more for good.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "1m")
    parser = _parser()
    args, spare = parser.parse_known_args(argv)
    if spare and args.command == "setup":
        parser.error("setup takes no arguments, as other users can see them: it asks for the token")
    if spare:
        # The rest of a password with a space in it must not be shown.
        secret = any("://" in word for word in argv or sys.argv)
        parser.error("put the URL in quotes" if secret else f"unrecognized arguments: {' '.join(spare)}")
    command = args.command or "run"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        if command in SERVICES:
            interrupt_on_signals()
        return _run(command, args)
    except ConfigError as error:
        print(f"uno-bot: {logs.scrub(str(error))}", file=sys.stderr)
        return WRONG_INPUT
    except KeyboardInterrupt:
        return 0 if command in SERVICES else INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def add_demo_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help="print the address, and open no browser")
    parser.add_argument("--port", type=_port, default=0, help="the port on 127.0.0.1 (default: any free one)")


def _run(command: str, args: argparse.Namespace) -> int:
    # discord.py and SQLAlchemy take a second to import, and `replay` needs neither.
    try:
        module = (
            simulate
            if command == "simulate"
            else import_module(f"bot.hosting.cli.{_MODULES.get(command, command)}")
        )
        return int(module.run(args))
    except (ImportError, AttributeError) as error:
        if cure := _broken_install(error):
            raise ConfigError(cure) from None
        raise


def _broken_install(error: ImportError | AttributeError) -> str | None:
    """Why a library could not be imported, when the cause is in how it was installed."""
    from importlib import metadata

    for fork in _FORKS:
        if any(metadata.distributions(name=fork)):
            return (
                f"{fork} is installed, and replaces discord.py's files: "
                "give the bot a virtual environment of its own, as scripts/run does"
            )
    if isinstance(error, ModuleNotFoundError) and not str(error.name).startswith(("bot.", "cogs.")):
        return f"this Python lacks {error.name}: use scripts/run, or pip install -r requirements.txt"
    return None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="uno-bot",
        description="UNO for Discord. With no command, connect to Discord and run the bot.",
        epilog="Settings come from the environment and from .env in this folder; see docs/hosting.md.",
    )
    parser.add_argument("--version", action="version", version=f"uno-bot {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="[COMMAND]")

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")

    add("setup", "ask for the token, set the application up, and make .env and the database")
    add_demo_arguments(add("demo", "play in a browser, with no Discord account"))
    replay = add("replay", "play out positions, one JSON object a line, and print the results")
    replay.add_argument("file", metavar="FILE", help="the positions, or - for standard input")
    simulate.add_arguments(add("simulate", "have computer players play each other"))
    add("doctor", "check the settings, database, token and commands, and say what to mend")
    status = add("status", "say whether the bot is up and connected; exit with 0 if so, and else 1")
    status.add_argument("--json", action="store_true", help="print one JSON object")
    add("init", "make a new, empty database, to begin afresh with a bot that has run before")
    backup = add("backup", "copy the database, also while games run")
    backup.add_argument(
        "destination", metavar="DESTINATION", help="a new SQLite file, or the URL of an empty database"
    )
    restore = add("restore", "put a backup in the place of the database, while the bot is stopped")
    restore.add_argument("file", metavar="FILE", help="a file from `uno-bot backup` or BACKUP_DIR")
    return parser


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError("use a number from 1 to 65535, or 0 for any free port")
    return int(text)
