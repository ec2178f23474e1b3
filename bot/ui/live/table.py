"""The lobby that becomes the table, and the reaction under it."""

import contextlib
from collections.abc import Awaitable, Callable

from bot.tables.match import Match
from bot.tables.table import Table
from bot.ui.clock import now
from bot.ui.live.announcer import Announcer
from bot.ui.live.marks import MarkKeeper
from bot.ui.live.public import PublicMessage
from bot.ui.live.writer import Draw, Writer
from bot.ui.outlets.reply import Reply
from bot.ui.outlets.token import Post
from bot.ui.screens.table import CALL
from bot.ui.transport.failures import BadEmoji, Barred, Gone
from bot.ui.transport.queue import WriteQueue

_BURIED_BY = 10
# Discord limits edits to a message over an hour old.
_TOO_OLD = 50 * 60


class TableWriter(Writer):
    def __init__(
        self,
        queue: WriteQueue,
        table: Table,
        message: PublicMessage,
        marks: MarkKeeper,
        draw: Draw,
        announcer: Announcer,
        spacing: float,
    ) -> None:
        """`spacing` is the least time between two edits."""
        super().__init__(queue, table)
        self.message = message
        self.gone = False
        self.on_placed: Callable[[], None] = lambda: None
        self.on_finished: Callable[[], Awaitable[None]] | None = None
        self._marks, self._draw, self._announcer, self._spacing = marks, draw, announcer, spacing
        self._moves = _moves(table.match)
        self._last_edit = 0.0
        self._barred = False
        # A repeated name brings back the earlier message, with whatever it showed.
        self._repeating = table.match.version > 1

    @property
    def buried(self) -> bool:
        post = self.message.post
        below = self.message.outlet.channel.below(post) if post else 0
        return self.gone or self.message.in_doubt or below >= _BURIED_BY

    @property
    def pinned(self) -> bool:
        """A call of UNO is due, so the reaction must stay where it is."""
        match = self.match
        return match.call_due or (match.exposure is not None and match.live and not self.gone)

    @property
    def moving(self) -> bool:
        """The table is about to be posted anew."""
        return not self._barred and self._must_move(self.match)

    def changed(self) -> None:
        match = self.match
        urgent = match.records or not match.live or match.sitting != self._marks.now.sitting or self.buried
        self.poke(0 if urgent else max(0, self._last_edit + self._spacing - now()))

    def bring_back(self) -> None:
        """Post it anew if it is out of sight, without waiting for a move."""
        self._moves = None
        self.poke()

    async def answer(self, reply: Reply) -> None:
        """Make the answer to a command the lobby or table."""
        self.holds += 1
        try:
            match = self.match
            screen = await self._draw(match)
            with contextlib.suppress(BadEmoji):
                if await reply.may_be_public():
                    post = await self.message.sent(reply.send_table(screen))
                    if post.hidden and self.message.post and not self.message.post.hidden:
                        return self.bring_back()  # a private copy must not replace what all can see
                    return self._placed(post, match, screen.digest())
            self.gone, self._moves = True, None
        finally:
            self.release()

    async def write(self) -> None:
        match = self.match
        try:
            await self._announcer.catch_up(match)
            await (self._finish(match) if match.phase == "over" else self._show())
            self._barred = False
        except Barred:
            # An old message can often be edited or deleted where no new one may be posted.
            self._barred = True
            with contextlib.suppress(Barred):
                if match.phase != "over":
                    await self._edit(self.match)
                elif match.deal:
                    self.message.remove()
            raise
        finally:
            await self._marks.save()

    async def _show(self) -> None:
        match = self.match
        if match.phase == "over" or any(record.number > self._marks.recorded for record in match.records):
            return  # it changed meanwhile, so another write is due
        if not self._must_move(match):
            await self._edit(match)
        if self._must_move(match):
            # After a crash, the new table is found again by the old one's id.
            if match.marks.table != self.message.id:
                await self._marks.save()
            screen, repeating, self._repeating = await self._draw(match), self._repeating, True
            post = await self.message.publish(screen, f"after {self.message.id}")
            self._repeating = False
            self._placed(post, match, None if repeating else screen.digest())
            self.poke()

    async def _edit(self, match: Match) -> None:
        post, began = self.message.post, now()
        if self.gone or post is None:
            return
        try:
            if await self.message.edit(await self._draw(match)):
                self._last_edit = began
        except Gone:
            self.gone = post is self.message.post
            return
        if match.exposure is None:
            self._moves = _moves(match)

    def _must_move(self, match: Match) -> bool:
        post, marks = self.message.post, self._marks.now
        if match.phase == "over" or (match.night and match.phase == "lobby"):
            return False
        if post is None or post.hidden or match.sitting != marks.sitting:
            return True
        if self.pinned or match.phase == "between":
            return False
        if self._moves == _moves(match) and not self.message.in_doubt:
            return False
        if self.buried or now() - marks.posted >= _TOO_OLD:
            return True
        return self.message.outlet.outgrown(post)

    def _placed(self, post: Post, match: Match, shown: int | None) -> None:
        if self.message.adopt(post, shown):
            self.gone, self._moves = False, _moves(match)
            self._marks.set(table=post.id, posted=now(), sitting=match.sitting)
            self.message.remove_strays()
            self.on_placed()

    async def _finish(self, match: Match) -> None:
        self.message.remove_strays()
        if match.deal is None:
            await self._edit(match)
        if match.deal or self.gone:
            self.message.remove()
        if self.on_finished:
            await self.on_finished()


class ReactionWriter(Writer):
    def __init__(self, queue: WriteQueue, table: Table, message: PublicMessage) -> None:
        super().__init__(queue, table)
        self.allowed = True
        self._message = message
        self._under = message.id

    def changed(self) -> None:
        match = self.match
        wanted = self.allowed and match.live and match.deal and match.rules.uno_call != "off"
        if wanted and self._under != self._message.id:
            self.poke()
        else:
            self.call_off()

    def cleared(self) -> None:
        self._under = 0
        self.changed()

    async def write(self) -> None:
        if (post := self._message.post) and post.id != self._under and self.match.live:
            with contextlib.suppress(Gone):
                await self._message.outlet.channel.react(post, CALL)
            self._under = post.id


def _moves(match: Match) -> object:
    """Differs after anything that a player did; the table stays where it is while this does not."""
    if match.deal is None:
        return match.players, match.options
    return match.turn, len(match.deal.events), match.paused
