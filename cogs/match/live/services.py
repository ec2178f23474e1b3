"""What the writers of a match's messages are given to work with."""

from collections.abc import Callable
from typing import NamedTuple

from bot.delivery.queue import WriteQueue
from bot.delivery.writer import Writer
from bot.jobs import Tasks
from bot.storage.history import History
from bot.tables.match import Match
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.ui.choices import Choices
from cogs.match.queries import LastRules


class Services(NamedTuple):
    """The parts of the bot that every match's messages use."""

    tables: Tables
    history: History
    choices: Choices
    queue: WriteQueue
    tasks: Tasks
    pace: float
    last_rules: LastRules


class MatchWriter(Writer):
    """A writer that shows something of one table's match."""

    def __init__(self, queue: WriteQueue, table: Table, on_idle: Callable[[], None]) -> None:
        super().__init__(queue, table.name, on_idle)
        self._table = table

    @property
    def match(self) -> Match:
        return self._table.value
