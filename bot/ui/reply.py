"""Answering one command or tap, within Discord's 3 seconds whatever else is slow."""

import asyncio
import contextlib
from typing import Any

from discord.ui import Modal

from bot.tasks import Tasks
from bot.ui.components import Screen
from bot.ui.failures import ALREADY_ANSWERED, MESSAGE_GONE, Failure, Gone, Passing, Rejected
from bot.ui.transport import EPHEMERAL, PATIENCE, TOKEN_LIFE, Body, Post, Token, Transport, payload

_MESSAGE, _THINKING, _ACKNOWLEDGE, _UPDATE, _FORM = 4, 5, 6, 7, 9
_DEFER_AFTER = 1.8
# The first try is cut short, so that a second still arrives in time.
_FIRST_TRY = 1.4


class Reply:
    def __init__(
        self, transport: Transport, tasks: Tasks, interaction: int, token: str, tapped: int | None
    ) -> None:
        self.token = Token(token, transport.clock() + TOKEN_LIFE)
        self.tapped = tapped
        self._transport = transport
        self._interaction = interaction
        self._kind: int | None = None
        self._lock = asyncio.Lock()
        self._watchdog = asyncio.get_running_loop().call_later(
            _DEFER_AFTER, lambda: tasks.start(self._late())
        )
        self._pressing = True
        transport.agenda.tap_began()

    @property
    def answered(self) -> bool:
        return self._kind is not None

    @property
    def thinking(self) -> bool:
        """The next message will be private, whatever is asked."""
        return self._kind == _THINKING

    async def send(self, screen: Screen, *, private: bool = True) -> Post:
        if screen.files:
            await self.defer()
        async with self._lock:
            if self._kind is None:
                made = await self._answer(_MESSAGE, payload(screen, private=private))
                number = made["interaction"]["response_message_id"] if made else None
                return Post(int(number or await self._transport.original_id(self.token)), self.token, True)
            if self._kind == _THINKING:
                post = Post(0, self.token, original=True)
                made = await self._transport.edit(0, post, screen)
                self._kind = _MESSAGE
                return post._replace(id=int(made["id"]))
            return await self._transport.follow_up(self.token, screen, private=private)

    async def update(self, screen: Screen) -> Post:
        """Replace the message that was tapped; if it has gone since, send a new private one."""
        if self.tapped is None:
            return await self.send(screen)
        post = Post(self.tapped, self.token, original=True)
        if screen.files:
            await self.defer()
        try:
            async with self._lock:
                if self._kind is None:
                    await self._answer(_UPDATE, payload(screen))
                else:
                    await self._transport.edit(0, post, screen)
        except Gone as failure:
            if failure.code != MESSAGE_GONE:
                raise
            return await self.send(screen)
        return post

    async def defer(self) -> None:
        """For a tap this is a whole answer. A command shows that the bot is thinking, until `send`."""
        async with self._lock:
            if self._kind is None and self.tapped is None:
                await self._answer(_THINKING, {"flags": EPHEMERAL})
            elif self._kind is None:
                await self._answer(_ACKNOWLEDGE, None)

    async def form(self, form: Modal) -> None:
        async with self._lock:
            if self._kind is None:
                await self._answer(_FORM, form.to_dict())

    def close(self) -> None:
        """The answer is on its way, or none will come."""
        self._watchdog.cancel()
        if self._pressing:
            self._pressing = False
            self._transport.agenda.tap_ended()

    async def _late(self) -> None:
        with contextlib.suppress(Failure):
            await self.defer()

    async def _answer(self, kind: int, data: Body | None) -> Any:
        async def attempt(patience: float) -> Any:
            try:
                return await self._transport.callback(
                    self._interaction, self.token, kind, data, patience, want_id=kind == _MESSAGE
                )
            except Rejected as failure:
                if failure.code != ALREADY_ANSWERED:
                    raise
                return None

        self.close()
        try:
            made = await attempt(_FIRST_TRY)
        except Passing:
            made = await attempt(PATIENCE)
        self._kind = kind
        return made
