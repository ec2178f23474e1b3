"""The host's open list of seats, which follows the lobby."""

import contextlib
from collections.abc import Awaitable, Callable

from bot.tables.table import Table
from bot.tables.view import MatchView, seen_by
from bot.ui.components import Screen
from bot.ui.live.message import LiveMessage
from bot.ui.live.writer import Writer
from bot.ui.outlets.audiences import PrivateOutlet
from bot.ui.outlets.token import Post
from bot.ui.transport.failures import Barred, Gone
from bot.ui.transport.queue import WriteQueue


class MenuWriter(Writer):
    def __init__(self, queue: WriteQueue, table: Table) -> None:
        super().__init__(queue, table)
        self._message = LiveMessage(PrivateOutlet(), lambda post: None)
        self._draw: Callable[[MatchView], Screen] | None = None

    async def answer(
        self, show: Callable[[Screen], Awaitable[Post]], draw: Callable[[MatchView], Screen]
    ) -> None:
        """Show the menu, and keep that message current from now on."""
        self.holds += 1
        try:
            screen, overlaps = draw(seen_by(self.match)), self.writing
            self._message.post, self._draw = await show(screen), draw
            self._message.shown = None if overlaps else screen.digest()
        finally:
            self.release()

    def changed(self) -> None:
        if self._draw:
            self.poke()

    async def write(self) -> None:
        if self._draw and self.match.phase == "lobby":
            with contextlib.suppress(Gone, Barred):
                await self._message.edit(self._draw(seen_by(self.match)))
        else:
            self._draw = self._message.post = None
