"""Answering one command or tap, within Discord's 3 seconds whatever else is slow."""

import asyncio
import contextlib
from typing import Literal

import discord

from bot.delivery.allowance import PublicAllowance
from bot.delivery.failures import ALREADY_ANSWERED, MESSAGE_GONE, Failure, Gone, InDoubt, Rejected
from bot.delivery.requests import Call, Requests, T
from bot.delivery.screen import Screen, to_edit, to_send
from bot.delivery.token import Post, Token
from bot.jobs import retried

_DEFER_AFTER = 1.8
# The first try is cut short, so that a second still arrives in time.
_FIRST_TRY = 1.4
_EDIT_WITHIN = 10


class Reply:
    """The answer to one interaction. If none is ready in time, it defers by itself."""

    def __init__(
        self, requests: Requests, interaction: discord.Interaction, allowance: PublicAllowance
    ) -> None:
        self.token = Token(requests, interaction)
        self._interaction, self._queue, self._allowance = interaction, requests.queue, allowance
        self._tapped = interaction.message.id if interaction.message else None
        self._state: Literal["due", "deferred", "shown"] = "due"
        self._lock = asyncio.Lock()
        self._watchdog: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            _DEFER_AFTER, lambda: self._queue.tasks.start(self._late())
        )
        self._queue.tap_began()

    @property
    def answered(self) -> bool:
        return self._state != "due"

    @property
    def deferred(self) -> bool:
        """It is answered, but with nothing to see."""
        return self._state == "deferred"

    @property
    def thinking(self) -> bool:
        """The next message will be private, whatever is asked."""
        return self.deferred and self._tapped is None

    async def may_be_public(self) -> bool:
        """Whether a message sent at once could be. It waits for a "thinking…" that is on its way."""
        async with self._lock:
            return not self.thinking

    async def send(self, screen: Screen, *, private: bool = True) -> Post:
        """One that is meant for all may still come out private: then its post is `hidden`."""
        public = not private and self._allowance.take(self.token.person)
        post = await self._send(screen, private=not public)
        return post if private or public else post._replace(hidden=True)

    async def send_uncounted(self, screen: Screen) -> Post:
        """A public message that does not count against whoever asked for it."""
        return await self._send(screen, private=False)

    async def update(self, screen: Screen) -> Post:
        """Replace the message that was tapped; if it has gone since, send a new private one."""
        if self._tapped is None:
            return await self.send(screen)
        if screen.files:
            await self.defer()
        try:
            async with self._lock:
                self.token.original = self._tapped
                if self.answered:
                    return await self._edit(screen)
                await self._answer(lambda: self._interaction.response.edit_message(**to_edit(screen)))
                return Post(self._tapped, self.token)
        except Gone as failure:
            if failure.code != MESSAGE_GONE:
                raise
            return await self.send(screen)

    async def revise(self, post: Post, screen: Screen) -> None:
        """Change a message that this reply has sent."""
        await retried(lambda: self.token.edit(post.id, screen), _EDIT_WITHIN)

    async def defer(self) -> None:
        """For a tap this is a whole answer. A command shows that the bot is thinking, until `send`."""
        async with self._lock:
            if not self.answered:
                # If it may have arrived it must be followed up, or the bot would think for ever.
                with contextlib.suppress(InDoubt):
                    await self._answer(lambda: self._interaction.response.defer(ephemeral=True))
                self._state = "deferred"

    async def form(self, form: discord.ui.Modal) -> None:
        async with self._lock:
            if not self.answered:
                await self._answer(lambda: self._interaction.response.send_modal(form))

    def close(self) -> None:
        """The answer is on its way, or none will come."""
        if self._watchdog:
            self._watchdog.cancel()
            self._watchdog = None
            self._queue.tap_ended()

    async def _send(self, screen: Screen, *, private: bool) -> Post:
        if screen.files:
            await self.defer()
        async with self._lock:
            token, response = self.token, self._interaction.response
            if self.thinking:
                return (await self._edit(screen))._replace(hidden=not private)
            if self.answered:
                post = await token.post(screen, private=private)
                self._state = "shown"
                return post
            made = await self._answer(lambda: response.send_message(**to_send(screen, private=private)))
            if made and made.message_id:
                token.original, ephemeral = made.message_id, made.is_ephemeral()
            else:
                message = await token.request(self._interaction.original_response)
                token.original, ephemeral = message.id, message.flags.ephemeral
            return Post(token.original, token, hidden=ephemeral and not private)

    async def _late(self) -> None:
        with contextlib.suppress(Failure):
            await self.defer()

    async def _edit(self, screen: Screen) -> Post:
        token = self.token
        token.original = await retried(lambda: token.edit(token.original, screen), _EDIT_WITHIN)
        self._state = "shown"
        return Post(token.original, token)

    async def _answer(self, call: Call[T]) -> T | None:
        """None if an earlier try turns out to have arrived."""
        self.close()
        made = None
        try:
            try:
                made = await self.token.request(call, patience=_FIRST_TRY)
            except InDoubt:
                made = await self.token.request(call)
        except Rejected as failure:
            if failure.code != ALREADY_ANSWERED:
                raise
        self._state = "shown"
        return made
