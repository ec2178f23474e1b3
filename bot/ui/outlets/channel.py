"""Messages that the bot posts in a channel with its own token."""

import contextlib
import hashlib
import logging
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

import discord

from bot.backoff import Backoff
from bot.tasks import EARLY
from bot.ui.clock import now
from bot.ui.components import Screen
from bot.ui.outlets.arguments import to_edit, to_send
from bot.ui.outlets.token import Post
from bot.ui.transport.failures import ARCHIVED, CHANNEL_GONE, MESSAGE_GONE, Barred, Gone, Passing
from bot.ui.transport.requests import PATIENCE, UPLOAD_PATIENCE, Call, Requests, T

log = logging.getLogger(__name__)

_CHAT_REMEMBERED = 16
_MOST_DELETED = 4


@dataclass
class _Bar:
    """Discord has refused a kind of request. It is asked again seldom, or when something has changed."""

    code: int
    until: float = 0
    backoff: Backoff = field(default_factory=lambda: Backoff(5, 15 * 60))


class ChannelOutlet:
    def __init__(
        self, requests: Requests, channel: discord.PartialMessageable, on_gone: Callable[[], None]
    ) -> None:
        self._requests = requests
        self._channel = channel
        self._on_gone = on_gone
        self._bars: dict[str, _Bar] = {}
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
        raise Passing("it is deleted as often as it is posted", wait=60)

    async def edit(self, post: Post, screen: Screen) -> None:
        await self._request(
            "edit", lambda: self._channel.get_partial_message(post.id).edit(**to_edit(screen))
        )

    async def delete(self, post: Post) -> None:
        await self._request("delete", self._channel.get_partial_message(post.id).delete)

    async def react(self, post: Post, emoji: str) -> None:
        await self._request("react", lambda: self._channel.get_partial_message(post.id).add_reaction(emoji))

    def reopen(self) -> None:
        """Something has changed that may have lifted a bar."""
        for bar in self._bars.values():
            bar.until = 0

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
        if (bar := self._bars.get(kind)) and (wait := bar.until - now()) > EARLY:
            raise Barred(f"may not {kind}", bar.code, wait)
        patience = UPLOAD_PATIENCE if kind == "attach files" else PATIENCE
        try:
            answer = await self._requests.by_bot(
                call, self._channel.id, patience, chore=kind in ("delete", "react")
            )
        except (Barred, Gone) as failure:
            # An archived thread takes no edit, but a new message reopens it.
            if isinstance(failure, Gone) and (failure.code != ARCHIVED or kind == "edit"):
                raise
            if failure.code == CHANNEL_GONE:
                self._on_gone()
            if bar is None:
                log.warning("channel %s: the bot may not %s there: %s", self._channel.id, kind, failure)
                bar = self._bars[kind] = _Bar(failure.code)
            bar.code, bar.until = failure.code, now() + bar.backoff.next()
            raise Barred(str(failure), bar.code, bar.until - now()) from None
        self._bars.pop(kind, None)
        return answer
