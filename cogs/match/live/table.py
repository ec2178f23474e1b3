"""The lobby that becomes the table, and the reaction under it."""

import contextlib
from collections.abc import Awaitable, Callable

from bot.clock import now
from bot.delivery.channel import ChannelOutlet
from bot.delivery.failures import BadEmoji, Forbidden, Gone
from bot.delivery.message import PublicSlot
from bot.delivery.posts import Posts
from bot.delivery.queue import WriteQueue
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.delivery.token import Post
from bot.storage import StorageError
from bot.tables.match import Match
from bot.tables.table import Table
from cogs.match.live.announcer import Announcer
from cogs.match.live.services import MatchWriter
from cogs.match.screens.table import CALL

_BURIED_BY = 10
# Discord limits edits to a message over an hour old.
_TOO_OLD = 50 * 60


class TableWriter(MatchWriter):
    """Keeps the lobby or table current, posts it anew when talk buries it, and posts the results above it."""

    def __init__(
        self,
        table: Table,
        posts: Posts,
        draw: Callable[[Match], Awaitable[Screen]],
        announcer: Announcer,
        spacing: float,
        *,
        on_placed: Callable[[], None],
        on_finished: Callable[[], Awaitable[None]],
        on_idle: Callable[[], None],
    ) -> None:
        """`spacing` is the least time between two edits.

        `on_placed` is called for each new table, and whenever it goes `out_of_reach` or comes back.
        """
        super().__init__(posts.queue, table, on_idle)
        self.message = PublicSlot(posts, "table")
        self.gone = False
        self._on_placed, self._on_finished = on_placed, on_finished
        self._posts, self._draw, self._announcer, self._spacing = posts, draw, announcer, spacing
        self._outlet = posts.outlet
        self._moves = _moves(table.match)
        self._last_edit = 0.0
        self._forbidden = False

    @property
    def buried(self) -> bool:
        post = self.message.post
        return self.gone or self.message.in_doubt or (post is not None and self.below(post) >= _BURIED_BY)

    def below(self, post: Post) -> int:
        """How many messages have come after that one."""
        return self._outlet.below(post)

    @property
    def must_stay(self) -> bool:
        """A call of UNO is due, so the reaction must stay where it is."""
        match = self.match
        return match.call_due or (match.exposure is not None and match.live and not self.gone)

    @property
    def moving(self) -> bool:
        """The table is about to be posted anew."""
        return not self._forbidden and self._must_move(self.match)

    @property
    def out_of_reach(self) -> bool:
        """The players cannot count on seeing a current table."""
        return self._forbidden

    def changed(self) -> None:
        match = self.match
        urgent = match.records or not match.live or self.message.key != str(match.sitting) or self.buried
        self.poke(0 if urgent else max(0, self._last_edit + self._spacing - now()))

    def bring_back(self) -> None:
        """Post it anew if it is out of sight, without waiting for a move."""
        self._moves = None
        self.poke()

    async def answer(self, reply: Reply) -> None:
        """Make the answer to a command the lobby or table."""
        self.hold()
        try:
            match = self.match
            screen = await self._draw(match)
            with contextlib.suppress(BadEmoji):
                if await reply.may_be_public():
                    with contextlib.suppress(StorageError):  # the match is saved, so it must be shown
                        await self._posts.expect("table", str(match.sitting))
                    post = await self.message.sent(reply.send_uncounted(screen))
                    if post.hidden and self.message.post and not self.message.post.hidden:
                        return self.bring_back()  # a private copy must not replace what all can see
                    if self.message.place(post, screen.digest(), str(match.sitting)):
                        self._placed(match)
                    return None
            self.gone, self._moves = True, None
        finally:
            self.release()

    async def write(self) -> None:
        match = self.match
        try:
            await self._announcer.catch_up(match)
            await (self._finish(match) if match.phase == "over" else self._show())
            self._set_forbidden(False)
        except Forbidden:
            # An old message can often be edited or deleted where no new one may be posted.
            self._set_forbidden(True)
            with contextlib.suppress(Forbidden):
                if match.phase != "over":
                    await self._edit(self.match)
                elif match.deal:
                    self.message.remove()
            raise
        finally:
            await self._posts.save()

    def _set_forbidden(self, forbidden: bool) -> None:
        if forbidden != self._forbidden:
            self._forbidden = forbidden
            self._on_placed()

    async def _show(self) -> None:
        match = self.match
        if match.phase == "over" or self._announcer.owes_record(match):
            return  # it changed meanwhile, so another write is due
        if not self._must_move(match):
            await self._edit(match)
        if self._must_move(match):
            if await self.message.publish(await self._draw(match), str(match.sitting)):
                self._placed(match)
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
        post = self.message.post
        if match.phase == "over" or (match.night and match.phase == "lobby"):
            return False
        if post is None or post.hidden or self.message.key != str(match.sitting):
            return True
        if self.must_stay or match.phase == "between":
            return False
        if self._moves == _moves(match) and not self.message.in_doubt:
            return False
        if self.buried or now() - self.message.posted_at >= _TOO_OLD:
            return True
        return self._outlet.outgrown(post)

    def _placed(self, match: Match) -> None:
        self.gone, self._moves = False, _moves(match)
        self._on_placed()

    async def _finish(self, match: Match) -> None:
        self._posts.abandon("table")
        if match.deal is None:
            await self._edit(match)
        if match.deal or self.gone:
            self.message.remove()
        await self._on_finished()


class ReactionWriter(MatchWriter):
    """Puts the reaction that calls UNO under each new table."""

    def __init__(
        self,
        queue: WriteQueue,
        table: Table,
        channel: ChannelOutlet,
        message: PublicSlot,
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(queue, table, on_idle)
        self.allowed = True
        self._channel, self._message = channel, message
        self._under = message.id

    def changed(self) -> None:
        match = self.match
        wanted = self.allowed and match.live and match.deal and match.rules.uno_call != "off"
        if wanted and self._under != self._message.id:
            self.poke()
        else:
            self.cancel()

    def cleared(self) -> None:
        self._under = 0
        self.changed()

    async def write(self) -> None:
        if (post := self._message.post) and post.id != self._under and self.match.live:
            with contextlib.suppress(Gone):
                await self._channel.react(post, CALL)
            self._under = post.id


def _moves(match: Match) -> object:
    """Differs after anything that a player did; the table stays where it is while this does not."""
    if match.deal is None:
        return match.players, match.options
    return match.turn, len(match.deal.events), match.paused
