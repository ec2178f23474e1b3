"""Putting a match to sleep when its last token is spent. The next tap loads and wakes it."""

from collections.abc import Callable

from bot.clock import now
from bot.jobs import EARLY, Job, Tasks
from bot.tables.registry import Tables
from bot.tables.table import Table

# For the answer that brings a token. It is shorter than any turn.
_AFTER_A_TAP = 10.0


class SleepTimer(Job):
    """Lets go of a solo hand or a private chat's match once the bot can say nothing more there."""

    def __init__(
        self,
        tasks: Tasks,
        tables: Tables,
        table: Table,
        speaks_until: Callable[[], float],
        on_asleep: Callable[[], None],
    ) -> None:
        super().__init__(tasks, table.name, self._sleep_if_silent)
        self._tables, self._table = tables, table
        self._speaks_until, self._on_asleep = speaks_until, on_asleep
        self.put_off()

    def put_off(self) -> None:
        """Someone has tapped."""
        self._at_least = now() + _AFTER_A_TAP
        self.look()

    def look(self) -> None:
        """A token may have been spent."""
        self.poke(self._left())

    def _left(self) -> float:
        return max(self._at_least, self._speaks_until()) - now()

    async def _sleep_if_silent(self) -> float | None:
        if (left := self._left()) > EARLY:
            return left
        self._tables.put_to_sleep(self._table)
        self._on_asleep()
        return None
