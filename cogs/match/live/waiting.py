"""Play while you wait: what ties a lobby to the solo hand that its host plays meanwhile."""

import contextlib
from collections.abc import Callable
from typing import NamedTuple

from bot.clock import now
from bot.jobs import Tasks
from bot.storage import StorageError
from bot.tables import lobby, solo
from bot.tables.clocks import LOBBY_SECONDS
from bot.tables.match import Match
from bot.tables.refusals import Refusal
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.view import seen_by
from bot.ui.components import Item
from bot.ui.formatter import Formatter
from cogs.match.screens import notices


class _Wait(NamedTuple):
    person: int
    table: Table
    news: object  # differs whenever the banner would


class Waiters:
    """Knows who waits at which table, from the saved matches alone."""

    def __init__(self, tables: Tables, tasks: Tasks, redraw_solo: Callable[[int], None]) -> None:
        """`redraw_solo` is given a person whose banner has changed."""
        self._tables, self._tasks, self._redraw_solo = tables, tasks, redraw_solo
        self._waits: dict[int, _Wait] = {}  # by match

    def banner(self, fmt: Formatter, person: int) -> Item | None:
        """What that person's solo hand says of their table."""
        called = (table for table in self._tables_of(person) if _news(table.match))
        return notices.banner(fmt, seen_by(table.match, person)) if (table := next(called, None)) else None

    def table_changed(self, table: Table) -> None:
        match = table.match
        waiter = next((p for p in match.people if p.key == match.waiter), None) if match.live else None
        before, news = self._waits.pop(match.id, None), _news(match) if waiter else None
        if waiter:
            self._waits[match.id] = _Wait(waiter.id, table, news)
        if (wait := self._waits.get(match.id, before)) and news != (before and before.news):
            self._redraw_solo(wait.person)
            if news:
                self._tasks.start(self._call_away(wait.person))

    def solo_changed(self, person: int) -> None:
        """The lobby stays open for as long as they play."""
        for table in self._tables_of(person):
            if table.match.phase == "lobby" and table.match.deadline - now() < LOBBY_SECONDS / 2:
                self._tasks.start(self._keep_open(table, person))

    def _tables_of(self, person: int) -> list[Table]:
        return [wait.table for wait in self._waits.values() if wait.person == person]

    async def _call_away(self, person: int) -> None:
        with contextlib.suppress(StorageError, Refusal):
            if table := await self._tables.solo_of(person):
                await table.act(solo.called_away)

    async def _keep_open(self, table: Table, person: int) -> None:
        with contextlib.suppress(StorageError):
            await table.act(lobby.wait_alone, person)


def _news(match: Match) -> object:
    if match.phase != "lobby":
        return "dealt"
    others = tuple(player.name for player in match.people if player.key != match.waiter)
    return (others, match.rules.seats(len(match.present))) if others else None
