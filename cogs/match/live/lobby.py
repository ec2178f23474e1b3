"""The messages around a lobby: the mentions that fetch people to it, and the host's open list of seats."""

import contextlib
from collections.abc import Awaitable, Callable, Sequence

from bot.delivery.failures import Forbidden, Gone
from bot.delivery.message import MessageSlot
from bot.delivery.outlets import PrivateOutlet
from bot.delivery.posts import Posts
from bot.delivery.queue import WriteQueue
from bot.delivery.screen import Screen
from bot.delivery.token import Post
from bot.tables.match import Match
from bot.tables.table import Table
from bot.tables.view import MatchView, seen_by
from bot.ui.formatter import Formatter
from cogs.match.live.services import MatchWriter

Invitation = Callable[[Formatter, MatchView, Sequence[int]], Screen]


class InvitationWriter(MatchWriter):
    """Sends each mention at most once, and only while the lobby is open."""

    def __init__(
        self,
        table: Table,
        posts: Posts,
        formatter: Callable[[Match], Awaitable[Formatter]],
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(posts.queue, table, on_idle)
        self._posts, self._formatter = posts, formatter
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
            await self._posts.once(f"invitation {people[0]}", screen)
            del self._owed[0]
        self._owed.clear()


class MenuWriter(MatchWriter):
    """Keeps the host's private list of seats in step with the lobby."""

    def __init__(self, queue: WriteQueue, table: Table, on_idle: Callable[[], None]) -> None:
        super().__init__(queue, table, on_idle)
        self._message = MessageSlot(PrivateOutlet(), lambda post: None)
        self._draw: Callable[[MatchView], Screen] | None = None

    async def answer(
        self, show: Callable[[Screen], Awaitable[Post]], draw: Callable[[MatchView], Screen]
    ) -> None:
        """Show the menu, and keep that message current from now on."""
        self.hold()
        try:
            screen, overlaps = draw(seen_by(self.match)), self.running
            self._message.post, self._draw = await show(screen), draw
            self._message.shown = None if overlaps else screen.digest()
        finally:
            self.release()

    def changed(self) -> None:
        if self._draw:
            self.poke()

    async def write(self) -> None:
        if self._draw and self.match.phase == "lobby":
            with contextlib.suppress(Gone, Forbidden):
                await self._message.edit(self._draw(seen_by(self.match)))
        else:
            self._draw = self._message.post = None
