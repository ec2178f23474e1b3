"""All the messages of one match."""

import asyncio
import contextlib
import hashlib
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from bot.storage import StorageError
from bot.tables.match import Match
from bot.tables.refusals import Refusal
from bot.tables.table import Table
from bot.ui.components import Screen
from bot.ui.failures import Barred, Failure, Gone, Passing
from bot.ui.live.asides import Ballot, Nudge
from bot.ui.live.board import Board
from bot.ui.live.hands import HandWriter
from bot.ui.live.writer import Writer
from bot.ui.transport import TOKEN_LIFE, Post, Token

if TYPE_CHECKING:
    from bot.ui.live.stage import Stage

T = TypeVar("T")

_CHAT_REMEMBERED = 16
_CHORE_WAITS = (1, 4, 16, 60)
# A table is not posted on a token about to die.
_TOKEN_WORTH = 5 * 60


class Scene:
    def __init__(self, stage: "Stage", table: Table) -> None:
        context = stage.tables.context
        self.table = table
        self.tables, self.transport, self.choices = stage.tables, stage.transport, stage.choices
        self.store, self.clock, self.pace, self.tasks = (
            context.store,
            context.clock,
            context.pace,
            stage.tasks,
        )
        self.marks = table.match.marks
        self.recorded = 0
        self.retired = False
        self.uninvited = False  # commands work in a private thread that the bot itself cannot enter
        self.silent = False  # the channel is out of reach for good
        self.chat: deque[int] = deque(maxlen=_CHAT_REMEMBERED)
        self.hands: dict[int, HandWriter] = {}
        self.board, self.nudge, self._ballot = Board(self), Nudge(self), Ballot(self)
        self.stage = stage
        self._chores = 0
        self._lingering: asyncio.TimerHandle | None = None
        for message in self.marks.litter:
            self.chore(self._delete, Post(message))

    def __str__(self) -> str:
        return f"server {self.match.guild}, match {self.match.id}"

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def writers(self) -> list[Writer]:
        return [*self.hands.values(), self.board, self.nudge, self._ballot]

    def changed(self) -> None:
        match = self.match
        for hand in self.hands.values():
            hand.changed(match)
        self.board.changed(match)
        self.nudge.changed(match)
        self._ballot.changed(match)

    def hold_hand(self, person: int, locale: str) -> HandWriter:
        """Their hand waits while their tap is answered. Release it afterwards."""
        if person not in self.hands:
            self.hands[person] = HandWriter(self, person)
        hand = self.hands[person]
        hand.locale = locale
        hand.holds += 1
        return hand

    def settle(self) -> None:
        """Let go of whatever has nothing more to show."""
        match = self.match
        if len(self.hands) > len(match.people):
            playing = {player.id for player in match.present}
            self.hands = {person: h for person, h in self.hands.items() if person in playing or not h.idle}
        if match.live or self._chores or not all(writer.idle for writer in self.writers):
            return
        if match.paused and not self.silent and any(hand.reachable for hand in self.hands.values()):
            # After a short pause, these tokens bring everyone their cards again.
            self.close()
            self._lingering = asyncio.get_running_loop().call_later(TOKEN_LIFE, self.settle)
        else:
            self.stage.strike(self)

    def close(self) -> None:
        """Stop every timer."""
        for writer in self.writers:
            writer.call_off()
        if self._lingering:
            self._lingering.cancel()
            self._lingering = None

    def below(self, message: int) -> int:
        return sum(other > message for other in self.chat)

    def spare_token(self) -> Token | None:
        """A player's token to post with, if the bot's own requests are running short or do not reach."""
        if not (self.transport.budget.short or self.uninvited):
            return None
        tokens = [hand.token for hand in self.hands.values() if hand.token]
        newest = max(tokens, key=lambda token: token.expires, default=None)
        return newest if newest and newest.expires - self.clock() > _TOKEN_WORTH else None

    async def post(self, screen: Screen, name: str) -> Post:
        """`name` is the same for a message that is tried again, even after a restart."""
        if token := self.spare_token():
            with contextlib.suppress(Gone, Barred):
                return await self.transport.follow_up(token, screen, private=False)
            for hand in self.hands.values():
                hand.token = None if hand.token is token else hand.token
        return await self.post_once(screen, name)

    async def post_once(self, screen: Screen, name: str) -> Post:
        """As the bot itself, for which Discord answers a repeated `name` with the first message."""
        nonce = hashlib.blake2s(f"{self.match.id} {name}".encode(), digest_size=12).hexdigest()
        try:
            return await self.transport.post(self.match.channel, screen, nonce)
        except Gone as failure:
            raise Barred(str(failure), failure.code) from None

    def discard(self, post: Post, *, private: bool = False) -> None:
        if not private:
            self.mark(litter=(*self.marks.litter, post.id))
        self.chore(self._delete_private if private else self._delete, post)

    def mark(self, **changes: Any) -> None:
        self.marks = replace(self.marks, **changes)

    async def save(self) -> None:
        match = self.match
        unsaved = self.marks != match.marks or (match.records and match.records[0].number <= self.recorded)
        if unsaved and not self.retired:
            with contextlib.suppress(Refusal):
                await self.table.mark(lambda: (self.marks, self.recorded))

    async def retire(self) -> None:
        await self.tables.retire(self.table)
        self.retired = True

    def chore(self, request: Callable[[T], Awaitable[None]], argument: T) -> None:
        """A request that nothing waits for, tried a few times."""
        self._chores += 1
        self.tasks.start(self._do(request, argument))

    async def _do(self, request: Callable[[T], Awaitable[None]], argument: T) -> None:
        try:
            for wait in _CHORE_WAITS:
                try:
                    return await request(argument)
                except (Passing, StorageError):
                    await asyncio.sleep(wait)
                except Failure:
                    return None
        finally:
            self._chores -= 1
            self.settle()

    async def _delete_private(self, post: Post) -> None:
        if self.transport.alive(post.token):
            await self.transport.delete(self.match.channel, post)

    async def _delete(self, post: Post) -> None:
        with contextlib.suppress(Gone, Barred):
            await self.transport.delete(self.match.channel, post)
        self.mark(litter=tuple(message for message in self.marks.litter if message != post.id))
        if self.match.phase == "over":
            self.board.poke()
        await self.save()
