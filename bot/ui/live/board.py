"""A match's public messages: the lobby that becomes the table, each hand's record, and the result."""

import logging
from collections.abc import Awaitable
from typing import TYPE_CHECKING

from bot.storage import MatchReport
from bot.tables.match import Match
from bot.tables.view import published, seen_by
from bot.ui.charts import drawn
from bot.ui.components import Screen
from bot.ui.failures import CHANNEL_GONE, NO_ACCESS, BadEmoji, Barred, Gone, Passing
from bot.ui.formatter import Formatter
from bot.ui.live.poster import Poster
from bot.ui.reply import Reply
from bot.ui.screens import lobby, results
from bot.ui.screens.table import CALL, table
from bot.ui.transport import Post

if TYPE_CHECKING:
    from bot.ui.live.scene import Scene

log = logging.getLogger(__name__)

_BURIED_BY = 10
# Discord limits edits to a message over an hour old.
_TOO_OLD = 50 * 60
# PACE scales this. A channel takes about one edit a second.
_SPACING = 1.0
_BARRED_FOR = 60


class Board(Poster):
    def __init__(self, scene: "Scene") -> None:
        super().__init__(scene)
        self.post = Post(scene.marks.table)
        self.gone = False
        self.may_react = True
        self._shown: int | None = None
        self._in_doubt = False
        self._moves = _moves(scene.match)
        self._last_edit = self._barred_until = 0.0
        # A repeated nonce brings back the earlier message, with whatever it showed.
        self._repeating = scene.match.version > 1

    @property
    def buried(self) -> bool:
        return self.gone or self._in_doubt or self.scene.below(self.post.id) >= _BURIED_BY

    @property
    def pinned(self) -> bool:
        """A call of UNO is due, so the reaction must stay where it is."""
        match = self.scene.match
        return match.call_due or (match.exposure is not None and match.live and not self.gone)

    @property
    def moving(self) -> bool:
        """The table is about to be posted anew."""
        return self.scene.clock() >= self._barred_until and self._must_move(self.scene.match)

    def changed(self, match: Match) -> None:
        urgent = match.records or not match.live or match.sitting != self.scene.marks.sitting or self.buried
        self.poke(0 if urgent else max(0, self._last_edit + _SPACING * self.scene.pace - self.scene.clock()))

    async def answer(self, reply: Reply) -> None:
        """Make the answer to a command the lobby or table."""
        self.holds += 1
        try:
            fmt = await self.scene.choices.public_formatter(self.scene.match)
            match = self.scene.match
            if reply.thinking:
                self.gone, self._moves = True, None
                return
            screen = _screen(fmt, match)
            self._placed(await self._sent(reply.send(screen, private=False)), match, screen.digest())
        except BadEmoji:
            self.gone, self._moves = True, None
        finally:
            self.release()

    def react(self) -> None:
        match = self.scene.match
        if self.may_react and match.live and match.deal and match.rules.uno_call != "off":
            self.scene.chore(self._react, self.post.id)

    async def write(self) -> None:
        scene = self.scene
        try:
            if scene.clock() >= self._barred_until or not scene.match.live:
                await self._catch_up(await scene.choices.public_formatter(scene.match))
            else:
                self.poke(self._barred_until - scene.clock())
        except Barred as failure:
            if failure.code == NO_ACCESS and scene.match.thread and not scene.uninvited:
                scene.uninvited = True
                self.poke()
                return
            log.warning("%s: the bot may not post in the channel: %s", scene, failure)
            self._barred_until = scene.clock() + _BARRED_FOR
            scene.recorded = max((record.number for record in scene.match.records), default=scene.recorded)
            if failure.code == CHANNEL_GONE:
                await scene.stage.channel_gone(scene.match.channel)
            if scene.match.phase == "over":
                await scene.retire()
        await scene.save()

    async def _catch_up(self, fmt: Formatter) -> None:
        scene = self.scene
        while record := next((r for r in scene.match.records if r.number > scene.recorded), None):
            match = scene.match
            report = await scene.store.history.hand(match.guild, match.id, record.number)
            await scene.post(
                results.record(fmt, seen_by(match), published(record), report), f"hand {record.number}"
            )
            scene.recorded = record.number
        match = scene.match
        if match.phase == "over":
            await self._finish(fmt, match)
            return
        if not self._must_move(match):
            await self._edit(_screen(fmt, match), match)
        if self._must_move(match):
            # After a crash, the new table is found again by the old one's id.
            if match.marks.table != self.post.id:
                await scene.save()
            screen, repeating, self._repeating = _screen(fmt, match), self._repeating, True
            post = await self._sent(self._publish(screen, f"after {self.post.id}"))
            self._repeating = False
            self._placed(post, match, None if repeating else screen.digest())
            self.poke()

    async def _edit(self, screen: Screen, match: Match) -> None:
        post, digest = self.post, screen.digest()
        if self.scene.uninvited and not self.scene.transport.alive(post.token):
            return
        if digest != self._shown and not self.gone:
            self._shown, self._last_edit = None, self.scene.clock()
            try:
                await self.scene.transport.edit(match.channel, post, screen)
            except Gone:
                if post is self.post:
                    # The message may outlive its token.
                    self.post, self.gone = Post(post.id), not self.scene.transport.alive(post.token)
                    self.poke()
                return
            self._shown = digest if post is self.post else None
        if match.exposure is None and not self.gone:
            self._moves = _moves(match)

    def _must_move(self, match: Match) -> bool:
        scene = self.scene
        if match.phase == "over":
            return False
        if not self.post.id or match.sitting != scene.marks.sitting:
            return True
        if self._moves == _moves(match) or self.pinned or match.phase == "between":
            return False
        if self.buried or scene.clock() - scene.marks.posted >= _TOO_OLD:
            return True
        return not scene.transport.alive(self.post.token) and scene.spare_token() is not None

    async def _sent(self, sending: Awaitable[Post]) -> Post:
        try:
            post = await sending
        except Passing:
            # It may have arrived all the same, below the one that is kept current.
            self._in_doubt, self._moves = True, None
            raise
        self._in_doubt = False
        return post

    def _placed(self, post: Post, match: Match, digest: int | None) -> None:
        scene, old = self.scene, self.post
        self.post, self.gone, self._shown, self._moves = post, False, digest, _moves(match)
        scene.mark(table=post.id, posted=scene.clock(), sitting=match.sitting)
        if old.id and old.id != post.id:
            scene.discard(old)
        self._remove_strays()
        self.react()
        for hand in scene.hands.values():
            hand.table_placed()

    async def _finish(self, fmt: Formatter, match: Match) -> None:
        scene = self.scene
        if scene.retired:
            return
        self._remove_strays()
        if match.deal is None:
            if self.post.id:
                await self._edit(lobby.closed(fmt), match)
        elif not scene.marks.announced:
            if report := await scene.store.history.match(match.guild, match.id):
                await self._post_result(fmt, report)
            scene.mark(announced=True)
            if self.post.id:
                scene.discard(self.post)
        # The saved match is all that tells the next process what is left to remove.
        if not scene.marks.litter:
            await scene.retire()

    async def _post_result(self, fmt: Formatter, report: MatchReport) -> None:
        chart = await drawn(results.chart, fmt, report)
        try:
            await self.scene.post(results.final(fmt, report, chart), "result")
        except Barred:
            if chart is None:
                raise
            # Attach Files may have been taken away since the start.
            await self.scene.post(results.final(fmt, report, None), "result")

    async def _react(self, message: int) -> None:
        try:
            if message == self.post.id:
                await self.scene.transport.react(self.scene.match.channel, message, CALL)
        except Barred:
            self.may_react = False


def _screen(fmt: Formatter, match: Match) -> Screen:
    return (lobby.lobby if match.deal is None else table)(fmt, seen_by(match))


def _moves(match: Match) -> object:
    """Differs after anything that a player did; the table stays where it is while this does not."""
    return (
        (match.turn, len(match.deal.events), match.paused) if match.deal else (match.players, match.options)
    )
