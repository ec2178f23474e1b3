"""The public messages of a private chat, where the bot has nothing but its players' tokens."""

import contextlib
from datetime import datetime

from bot.clock import now
from bot.delivery.budget import Budget
from bot.delivery.channel import ChannelOutlet
from bot.delivery.failures import Failure, Forbidden, Gone
from bot.delivery.outlets import TOKEN_WORTH, PublicOutlet
from bot.delivery.screen import Screen
from bot.delivery.token import Post, Token
from bot.jobs import EARLY, Backoff

_TOKENS_KEPT = 12
# A table is replaced while its token can still delete it.
_NEAR_ITS_END = 4 * 60


class ChatOutlet(PublicOutlet):
    """Posts with the newest token that can. There is no nonce there, and no history to read."""

    knows_repeats = False

    def __init__(self, channel: ChannelOutlet, budget: Budget, *, thread: bool) -> None:
        super().__init__(channel, budget, thread=thread)
        self._tokens: tuple[Token, ...] = ()  # the newest first
        # Slow mode also makes a person's answers private, for a time that no permission tells.
        self._muted_until: dict[int, float] = {}
        self._backoff = Backoff(5, 5 * 60)

    @property
    def speaks_until(self) -> float:
        return self._usable[0].expires if self._usable else 0

    def heard(self, token: Token) -> None:
        if token.public and token not in self._tokens:
            self._tokens = (token, *self._usable)[:_TOKENS_KEPT]

    def outgrown(self, post: Post) -> bool:
        ends = post.token.expires if post.token else 0
        return ends - now() < _NEAR_ITS_END and self.speaks_until - now() > TOKEN_WORTH

    async def post(self, screen: Screen, name: str) -> Post:
        while token := self._able_to_post(screen):
            try:
                post = await token.post(screen, private=False)
            except Gone:
                self._tokens = tuple(other for other in self._tokens if other is not token)
                continue
            if not post.hidden:
                self._backoff.reset()
                return post
            with contextlib.suppress(Failure):
                await token.delete(post.id)
            self._note_hidden(token.person, screen)
        waits = [self._muted_for(token) for token in self._usable]
        raise Forbidden("nobody's token can post that now", wait=min(filter(None, waits), default=0))

    async def find(self, screen: Screen, channel: int, since: datetime) -> list[int]:
        return []

    async def edit(self, post: Post, screen: Screen) -> None:
        if post.live_token is None:
            raise Gone("its token has expired")
        await post.live_token.edit(post.id, screen)

    async def delete(self, post: Post) -> None:
        """One with no token stays, until a tap on it brings one."""
        if token := post.live_token:
            with contextlib.suppress(Gone, Forbidden):
                await token.delete(post.id)

    def _able_to_post(self, screen: Screen) -> Token | None:
        able = (token for token in self._usable if token.attaches or not screen.files)
        return next((token for token in able if not self._muted_for(token)), None)

    def _note_hidden(self, person: int, screen: Screen) -> None:
        if screen.files:  # it may get through without them
            for token in self._tokens:
                token.attaches &= token.person != person
        else:
            self._muted_until[person] = now() + self._backoff.next()

    def _muted_for(self, token: Token) -> float:
        left = self._muted_until.get(token.person, 0) - now()
        return left if left > EARLY else 0

    @property
    def _usable(self) -> list[Token]:
        return [token for token in self._tokens if token.can_post]
