"""`uno-bot` and `python -m bot`."""

import sys

from bot.hosting.cli.commands import main

__all__ = ["main"]

if __name__ == "__main__":
    sys.exit(main())
