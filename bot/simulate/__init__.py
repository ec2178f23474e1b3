"""The `simulate` subcommand: computers play each other, and their wins are counted."""

from bot.simulate.command import add_arguments, run

__all__ = ["add_arguments", "run"]
