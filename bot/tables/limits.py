"""How many tables a server and a member may have in play. Solo hands are not counted."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from bot.tables.match import Match
from bot.tables.refusals import Refusal, Why
from bot.tables.table import Table


class TableLimits:
    """Refuses one table too many. Tables that are still being opened count too, so that
    taps at one moment pass no limit.
    """

    def __init__(self, in_play: Iterable[Table], most_per_server: int, most_per_member: int) -> None:
        self._in_play, self._most_per_server, self._most_per_member = (
            in_play,
            most_per_server,
            most_per_member,
        )
        self._opening: list[tuple[int, int | None]] = []
        # A match keeps no trace of someone who left its lobby, nor of who resumed it.
        self._openers: WeakKeyDictionary[Table, int | None] = WeakKeyDictionary()

    @contextmanager
    def reserved(self, server: int, opener: int | None) -> Iterator[None]:
        """Keeps a place for one more table, or raises Refusal. A night's table has no opener."""
        openers = [person for where, person in self._opening if where == server]
        for table in self._in_play:
            if table.match.venue.standings == server and not table.match.solo:
                openers.append(self._openers.get(table) or _saved_opener(table.match))
        if len(openers) >= self._most_per_server:
            raise Refusal(Why.TOO_MANY_TABLES)
        if opener and openers.count(opener) >= self._most_per_member:
            raise Refusal(Why.TOO_MANY_LOBBIES)
        self._opening.append((server, opener))
        try:
            yield
        finally:
            self._opening.remove((server, opener))

    def opened_by(self, table: Table, opener: int | None) -> Table:
        self._openers[table] = opener
        return table


def _saved_opener(match: Match) -> int | None:
    return next(
        (player.id for player in match.players if player.key == match.opener and not match.night), None
    )
