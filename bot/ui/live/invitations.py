"""The mentions that fetch people to a lobby. Each is sent at most once, and only while the lobby is open."""

from collections.abc import Awaitable, Callable, Sequence

from bot.tables.match import Match
from bot.tables.table import Table
from bot.tables.view import MatchView, seen_by
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.live.writer import Writer
from bot.ui.outlets.audiences import PublicOutlet
from bot.ui.transport.queue import WriteQueue

Invitation = Callable[[Formatter, MatchView, Sequence[int]], Screen]


class InvitationWriter(Writer):
    def __init__(
        self,
        queue: WriteQueue,
        table: Table,
        outlet: PublicOutlet,
        formatter: Callable[[Match], Awaitable[Formatter]],
    ) -> None:
        super().__init__(queue, table)
        self._outlet, self._formatter = outlet, formatter
        self._owed: list[tuple[Invitation, Sequence[int]]] = []

    def send(self, invitation: Invitation, people: Sequence[int]) -> None:
        if people:
            self._owed.append((invitation, people))
            self.poke()

    def changed(self) -> None:
        if self._owed:
            self.poke()

    async def write(self) -> None:
        while self._owed and (match := self.match).phase == "lobby":
            invitation, people = self._owed[0]
            screen = invitation(await self._formatter(match), seen_by(match), people)
            await self._outlet.post_once(screen, f"invitation {people[0]}")
            del self._owed[0]
        self._owed.clear()
