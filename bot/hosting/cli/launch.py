"""What scripts/run starts: the bot if there is a token, and otherwise the demo."""

import argparse
import contextlib
import sys

from bot.config import ConfigError
from bot.hosting.cli.commands import add_demo_arguments, main
from bot.hosting.cli.environment import read_settings
from bot.hosting.cli.tokens import missing_token


def arguments_for(argv: list[str]) -> list[str]:
    parser = argparse.ArgumentParser(prog="scripts/run", add_help=False, allow_abbrev=False)
    add_demo_arguments(parser)
    if parser.parse_known_args(argv)[1]:
        return argv
    # A wrong setting is left for the bot to report.
    with contextlib.suppress(ConfigError):
        if read_settings().token is None:
            print(missing_token().replace("uno-bot setup", "scripts/run setup"), file=sys.stderr)
            print(
                "`scripts/run setup` puts the bot on Discord. Until then, here is the demo.", file=sys.stderr
            )
            return ["demo", *argv]
    return []


def is_demo(argv: list[str]) -> bool:
    """Asked first, so that a host who has a token installs nothing for the demo."""
    return arguments_for(argv)[:1] == ["demo"]


if __name__ == "__main__":
    sys.exit(main(arguments_for(sys.argv[1:])))
