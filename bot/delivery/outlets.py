"""The outlets that writers get: one for all in a channel, and one for a person's eyes alone."""

import contextlib
from datetime import datetime
from typing import Protocol

from bot.clock import now
from bot.delivery.budget import Budget
from bot.delivery.channel import ChannelOutlet
from bot.delivery.failures import NO_ACCESS, Forbidden, Gone
from bot.delivery.screen import Screen
from bot.delivery.token import Post, Token

# A public message is not posted on a token about to die.
TOKEN_WORTH = 5 * 60


class Outlet(Protocol):
    """Posts, edits and deletes messages in one place."""

    async def post(self, screen: Screen, name: str) -> Post:
        """`name` is the same for a message that is tried again, even after a restart."""

    async def edit(self, post: Post, screen: Screen) -> None: ...

    async def delete(self, post: Post) -> None: ...


class PrivateOutlet:
    """Private messages for one person, through their newest token."""

    def __init__(self) -> None:
        self.token: Token | None = None  # the newest

    @property
    def open(self) -> bool:
        return self.token is not None and self.token.can_post

    async def post(self, screen: Screen, name: str) -> Post:
        token = self.token
        assert token is not None
        try:
            return await token.post(screen, private=True)
        except (Gone, Forbidden):
            if self.token is token:
                self.token = None
            raise

    async def edit(self, post: Post, screen: Screen) -> None:
        if post.live_token is None:
            raise Gone("its token has expired")
        await post.live_token.edit(post.id, screen)

    async def delete(self, post: Post) -> None:
        if token := post.live_token:
            await token.delete(post.id)


class PublicOutlet:
    """Public messages in a channel. It decides between the bot's own token and a member's."""

    knows_repeats = True  # Discord answers a repeated name with the first message

    def __init__(self, channel: ChannelOutlet, budget: Budget, *, thread: bool) -> None:
        self.channel, self.channel_id = channel, channel.id
        self.token: Token | None = None  # the newest of any member's
        self._thread, self._budget = thread, budget
        self._uninvited = False  # commands work in a private thread that the bot itself cannot enter

    @property
    def prefers_token(self) -> bool:
        """The bot's own requests are running short or do not reach, and a member's token will do."""
        fresh = self.token is not None and self.token.expires - now() > TOKEN_WORTH
        return fresh and (self._uninvited or self._budget.short)

    def heard(self, token: Token) -> None:
        self.token = token

    def below(self, post: Post) -> int:
        """How many messages have come after that one."""
        return self.channel.below(post)

    def outgrown(self, post: Post) -> bool:
        """A new message would be kept current more easily."""
        return post.live_token is None and self.prefers_token

    async def post(self, screen: Screen, name: str) -> Post:
        if self.prefers_token and (token := self.token):
            try:
                return await token.post(screen, private=False)
            except (Gone, Forbidden):
                if self.token is token:
                    self.token = None
        try:
            return await self.post_as_bot(screen, name)
        except Forbidden as failure:
            self._uninvited = failure.code == NO_ACCESS and self._thread
            if self._uninvited and self.prefers_token:
                return await self.post(screen, name)
            raise

    async def post_as_bot(self, screen: Screen, name: str) -> Post:
        """As the bot itself, for which Discord can tell a repeat."""
        return await self.channel.post(screen, name)

    async def find(self, screen: Screen, channel: int, since: datetime) -> list[int]:
        return await self.channel.find(screen, channel, since)

    async def edit(self, post: Post, screen: Screen) -> None:
        if token := post.live_token:
            with contextlib.suppress(Gone, Forbidden):  # the message may outlive its token
                await token.edit(post.id, screen)
                return
        try:
            await self.channel.edit(post, screen)
        except Forbidden as failure:
            self._uninvited = failure.code == NO_ACCESS and self._thread
            if self.prefers_token:
                raise Gone("only a new message can be kept current") from None
            raise

    async def delete(self, post: Post) -> None:
        if token := post.live_token:
            with contextlib.suppress(Gone, Forbidden):
                await token.delete(post.id)
                return
        with contextlib.suppress(Gone):
            await self.channel.delete(post)

    def reopen(self) -> None:
        self._uninvited = False
        self.channel.reopen()
