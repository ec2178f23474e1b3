"""Messages that the bot posts in a channel with its own token."""

import contextlib
import hashlib
import logging
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime

import discord

from bot.clock import now
from bot.delivery.failures import ARCHIVED, CHANNEL_GONE, MESSAGE_GONE, Forbidden, Gone, TemporaryFailure
from bot.delivery.requests import PATIENCE, UPLOAD_PATIENCE, Call, Requests, T
from bot.delivery.screen import Screen, has_words_of, is_shown_by, to_edit, to_send
from bot.delivery.token import Post
from bot.jobs import EARLY, Backoff

log = logging.getLogger(__name__)

_CHAT_REMEMBERED = 16
_SEARCHED = 100
_MOST_DELETED = 4


@dataclass
class _Refused:
    """Discord has refused a kind of request. It is asked again seldom, or when something has changed."""

    code: int
    until: float = 0
    backoff: Backoff = field(default_factory=lambda: Backoff(5, 15 * 60))


class ChannelOutlet:
    """Makes the bot's own requests in one channel, and counts the messages that others post there."""

    def __init__(
        self,
        client: discord.Client,
        requests: Requests,
        guild: int,
        channel: int,
        on_gone: Callable[[], None] | None,
    ) -> None:
        self.id = channel
        self._client, self._requests = client, requests
        self._channel = client.get_partial_messageable(channel, guild_id=guild)
        self._on_gone = on_gone
        self._refused: dict[str, _Refused] = {}
        self._chat: deque[int] = deque(maxlen=_CHAT_REMEMBERED)

    async def post(self, screen: Screen, name: str) -> Post:
        """Discord answers a repeated `name` with the first message, so a retry posts nothing twice."""
        # The name of a deleted message is refused for some minutes. Every retry goes on to the same next one.
        for deleted in range(_MOST_DELETED):
            try:
                return await self._post(screen, name + "+" * deleted)
            except Gone as failure:
                if failure.code != MESSAGE_GONE:
                    raise
        raise TemporaryFailure("it is deleted as often as it is posted", wait=60)

    async def find(self, screen: Screen, channel: int, since: datetime) -> list[int]:
        """The bot's messages in that channel that show that screen. Discord forgets a name in minutes."""
        history = self._client.get_partial_messageable(channel, guild_id=self._channel.guild_id).history

        async def read() -> list[discord.Message]:
            return [message async for message in history(limit=_SEARCHED, after=since)]

        try:
            messages = await self._requests.by_bot(read, channel)
        except Forbidden:
            return []
        return [
            each.id for each in messages if each.author == self._client.user and is_shown_by(each, screen)
        ]

    async def shows(self, post: Post, screen: Screen) -> bool:
        """Whether that message is there, with the screen's words. False if the bot may not look."""
        try:
            message = await self._requests.by_bot(
                lambda: self._channel.fetch_message(post.id), self.id, chore=True
            )
        except (Forbidden, Gone):
            return False
        return has_words_of(message, screen)

    async def edit(self, post: Post, screen: Screen) -> None:
        await self._request(
            "edit", lambda: self._channel.get_partial_message(post.id).edit(**to_edit(screen))
        )

    async def delete(self, post: Post) -> None:
        await self._request("delete", self._channel.get_partial_message(post.id).delete)

    async def react(self, post: Post, emoji: str) -> None:
        await self._request("react", lambda: self._channel.get_partial_message(post.id).add_reaction(emoji))

    def reopen(self) -> None:
        """Something has changed so that what was refused may be allowed."""
        for refused in self._refused.values():
            refused.until = 0

    def below(self, post: Post) -> int:
        """How many messages have come after it."""
        return sum(other > post.id for other in self._chat)

    def note_posted(self, message: int) -> None:
        if message not in self._chat:
            self._chat.append(message)

    def note_deleted(self, messages: Collection[int]) -> None:
        for message in messages:
            with contextlib.suppress(ValueError):
                self._chat.remove(message)

    async def _post(self, screen: Screen, name: str) -> Post:
        nonce = hashlib.blake2s(name.encode(), digest_size=12).hexdigest()
        kind = "attach files" if screen.files else "post"
        message = await self._request(kind, lambda: self._channel.send(**to_send(screen), nonce=nonce))
        return Post(message.id)

    async def _request(self, kind: str, call: Call[T]) -> T:
        if (refused := self._refused.get(kind)) and (wait := refused.until - now()) > EARLY:
            raise Forbidden(f"may not {kind}", refused.code, wait)
        patience = UPLOAD_PATIENCE if kind == "attach files" else PATIENCE
        try:
            answer = await self._requests.by_bot(
                call, self._channel.id, patience, chore=kind in ("delete", "react")
            )
        except (Forbidden, Gone) as failure:
            # An archived thread takes no edit, but a new message reopens it.
            if isinstance(failure, Gone) and (failure.code != ARCHIVED or kind == "edit"):
                raise
            if failure.code == CHANNEL_GONE and self._on_gone:
                self._on_gone()
            if refused is None:
                log.warning("channel %s: the bot may not %s there: %s", self._channel.id, kind, failure)
                refused = self._refused[kind] = _Refused(failure.code)
            refused.code, refused.until = failure.code, now() + refused.backoff.next()
            raise Forbidden(str(failure), refused.code, refused.until - now()) from None
        self._refused.pop(kind, None)
        return answer
