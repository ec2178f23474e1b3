"""The message with the open votes."""

from bot.tables.table import Table
from bot.ui.live.marks import MarkKeeper
from bot.ui.live.public import PublicMessage
from bot.ui.live.writer import Draw, Writer
from bot.ui.transport.failures import Gone
from bot.ui.transport.queue import WriteQueue


class BallotWriter(Writer):
    def __init__(
        self, queue: WriteQueue, table: Table, message: PublicMessage, marks: MarkKeeper, draw: Draw
    ) -> None:
        super().__init__(queue, table)
        self._message, self._marks, self._draw = message, marks, draw

    def changed(self) -> None:
        if self.match.votes or self._message.post or self.writing:
            self.poke()

    async def write(self) -> None:
        match, message = self.match, self._message
        name = f"vote {match.last_vote} after {message.id}"
        message.remove_strays(but=name if match.votes else None)
        if not match.votes:
            message.remove()
        elif self._marks.now.ballot_vote != match.last_vote or not await self._edited():
            screen = await self._draw(match)
            message.adopt(await message.publish(screen, name), screen.digest())
        self._marks.set(ballot=message.id, ballot_vote=match.last_vote)
        await self._marks.save()

    async def _edited(self) -> bool:
        try:
            await self._message.edit(await self._draw(self.match))
        except Gone:
            return False
        return True
