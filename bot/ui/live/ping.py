"""The mention of a player who is slow to move."""

from collections.abc import Awaitable, Callable

from bot.tables.clocks import ping_time
from bot.tables.match import Match
from bot.tables.public import Player
from bot.tables.table import Table
from bot.ui.clock import now
from bot.ui.components import Screen
from bot.ui.live.marks import MarkKeeper
from bot.ui.live.public import PublicMessage
from bot.ui.live.writer import Writer
from bot.ui.transport.queue import WriteQueue

_EARLY = 0.01


class PingWriter(Writer):
    def __init__(
        self,
        queue: WriteQueue,
        table: Table,
        message: PublicMessage,
        marks: MarkKeeper,
        draw: Callable[[Match, Player], Awaitable[Screen | None]],
        sees_hand: Callable[[int], bool],
    ) -> None:
        """`draw` gives None for someone who wants no pings."""
        super().__init__(queue, table)
        self._message, self._marks, self._draw, self._sees_hand = message, marks, draw, sees_hand

    def changed(self) -> None:
        self.call_off()
        if self._spent() or self._message.strays or not self.match.live:
            self.poke()
        elif (wait := self._wait()) is not None:
            self.poke(wait)

    async def write(self) -> None:
        match, message, marks = self.match, self._message, self._marks
        if self._spent():
            message.remove()
            marks.set(ping=0)
        wait, player, name = self._wait(), _slow(match), f"ping {match.sitting} {match.turn}"
        message.remove_strays(but=None if wait is None else name)
        if match.paused:
            # The same turn goes on after Resume, and deserves a ping of its own.
            marks.set(ping_turn=0)
            await marks.save()
        elif wait is not None and wait > _EARLY:
            self.poke(wait)
        elif wait is not None and player:
            if screen := await self._draw(match, player):
                message.adopt(await message.publish(screen, name), None)
            marks.set(ping=message.id, ping_turn=match.turn)
            await marks.save()
            self.changed()

    def _spent(self) -> bool:
        stale = self._marks.now.ping_turn != self.match.turn or _slow(self.match) is None
        return self._message.post is not None and stale

    def _wait(self) -> float | None:
        """Until a ping is due. Someone whose hand cannot be kept current has no other way to know."""
        player = _slow(self.match)
        if player is None or self._marks.now.ping_turn == self.match.turn:
            return None
        return ping_time(self.match) - now() if self._sees_hand(player.id) else 0


def _slow(match: Match) -> Player | None:
    """The person on turn, if they have yet to do anything."""
    player = match.on_turn
    if player is None or player.played_by or (match.dealt.hand.drawn and not player.auto_draw):
        return None
    return None if match.exposure and match.exposure.held else player
