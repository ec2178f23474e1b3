"""Every request for a message, sent through discord.py's request layer with payloads of our own."""

import asyncio
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any, NamedTuple

import aiohttp
import discord
import msgspec
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.agenda import Agenda
from bot.ui.budget import Budget
from bot.ui.components import Screen
from bot.ui.failures import BadEmoji, Passing, classified
from bot.ui.link import STALLED_AFTER, Link

# Discord gives 15 minutes.
TOKEN_LIFE = 14.5 * 60
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
PATIENCE = 8.0
_CHANNEL_TIMEOUT = aiohttp.ClientTimeout(total=PATIENCE)
_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
_MESSAGES = "/channels/{channel_id}/messages"

Body = dict[str, Any]


class Token(NamedTuple):
    value: str
    expires: float


class Post(NamedTuple):
    """A message of ours, and the token that reaches it, if any."""

    id: int
    token: Token | None = None
    original: bool = False  # it is the token's own answer, or the message that was tapped


class Transport:
    def __init__(
        self, client: discord.Client, clock: Callable[[], float], budget: Budget, link: Link
    ) -> None:
        self.budget = budget
        self.clock = clock
        self.agenda = Agenda()
        self.on_bad_emoji: Callable[[], None] = lambda: None
        self._client = client
        self._link = link

    def alive(self, token: Token | None) -> bool:
        return token is not None and self.clock() < token.expires

    async def callback(
        self, interaction: int, token: Token, kind: int, data: Body | None, patience: float, *, want_id: bool
    ) -> Any:
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction, webhook_token=token.value)
        body = {"type": kind} if data is None else {"type": kind, "data": data}
        query = {"with_response": "1"} if want_id else None
        return await self._by_token(route, body, None, query, patience)

    async def original_id(self, token: Token) -> int:
        route = self._token_route("GET", Post(0, token, original=True))
        return int((await self._by_token(route, None))["id"])

    async def follow_up(self, token: Token, screen: Screen, *, private: bool) -> Post:
        route = Route("POST", _WEBHOOK, webhook_id=self._client.application_id, webhook_token=token.value)
        body = payload(screen, private=private)
        made = await self._by_token(route, body, screen, {"wait": "1"})
        return Post(int(made["id"]), token)

    async def post(self, channel: int, screen: Screen, nonce: str) -> Post:
        """Discord answers a repeated `nonce` with the first message, so a retry posts nothing twice."""
        route = Route("POST", _MESSAGES, channel_id=channel)
        body = payload(screen) | {"nonce": nonce, "enforce_nonce": True}
        return Post(int((await self.by_bot(route, body, screen))["id"]))

    async def edit(self, channel: int, post: Post, screen: Screen) -> Any:
        if self.alive(post.token):
            return await self._by_token(self._token_route("PATCH", post), payload(screen), screen)
        return await self.by_bot(_channel_route("PATCH", channel, post), payload(screen), screen)

    async def delete(self, channel: int, post: Post) -> None:
        if self.alive(post.token):
            await self._by_token(self._token_route("DELETE", post), None)
        else:
            await self.by_bot(_channel_route("DELETE", channel, post), chore=True)

    async def react(self, channel: int, message: int, emoji: str) -> None:
        path = _MESSAGES + "/{message_id}/reactions/{emoji}/@me"
        await self.by_bot(Route("PUT", path, channel_id=channel, message_id=message, emoji=emoji), chore=True)

    async def by_bot(
        self, route: Route, body: Body | None = None, screen: Screen | None = None, *, chore: bool = False
    ) -> Any:
        await self.budget.spend(chore=chore)
        # Cancelling one of these while it sleeps on a global 429 would block all later ones,
        # so the time limit is left to aiohttp.
        options: dict[str, Any] = {"timeout": _CHANNEL_TIMEOUT}
        if body is not None and screen and screen.files:
            options["files"], options["form"] = _upload(body, screen)
        elif body is not None:
            options["json"] = body
        return await self._sent(self._client.http.request(route, **options), None)

    async def _by_token(
        self,
        route: Route,
        body: Body | None,
        screen: Screen | None = None,
        query: dict[str, str] | None = None,
        patience: float = PATIENCE,
    ) -> Any:
        session = self._client.http._HTTPClient__session  # type: ignore[attr-defined]
        if body is not None and screen and screen.files:
            files, form = _upload(body, screen)
            request = async_context.get().request(route, session, multipart=form, files=files, params=query)
            patience *= 4
        else:
            request = async_context.get().request(route, session, payload=body, params=query)
        self.agenda.request_began()
        try:
            return await self._sent(request, patience)
        finally:
            self.agenda.request_ended()

    async def _sent(self, request: Awaitable[Any], patience: float | None) -> Any:
        sent = self.clock()
        stalled = asyncio.get_running_loop().call_later(STALLED_AFTER, self._link.request_failed, sent)
        try:
            async with asyncio.timeout(patience):
                answer = await request
        except _ERRORS as error:
            failure = classified(error)
            if isinstance(failure, Passing):
                self._link.request_failed(sent)
            else:
                self._link.request_answered()
            if isinstance(failure, BadEmoji):
                self.on_bad_emoji()
            raise failure from None
        finally:
            stalled.cancel()
        self._link.request_answered()
        return answer

    def _token_route(self, method: str, post: Post) -> Route:
        assert post.token is not None
        path = _WEBHOOK + ("/messages/@original" if post.original else "/messages/{message_id}")
        application = self._client.application_id
        return Route(method, path, webhook_id=application, webhook_token=post.token.value, message_id=post.id)


def payload(screen: Screen, *, private: bool = False) -> Body:
    mentions: Body = (
        {"parse": [], "users": list(map(str, screen.mentions))} if screen.mentions else {"parse": []}
    )
    if screen.content:
        return {"content": screen.content, "components": screen.components, "allowed_mentions": mentions}
    flags = COMPONENTS_V2 | EPHEMERAL if private else COMPONENTS_V2
    return {"components": screen.components, "flags": flags, "allowed_mentions": mentions}


def _channel_route(method: str, channel: int, post: Post) -> Route:
    return Route(method, _MESSAGES + "/{message_id}", channel_id=channel, message_id=post.id)


def _upload(body: Body, screen: Screen) -> tuple[list[discord.File], list[dict[str, Any]]]:
    files = [discord.File(BytesIO(data), name) for name, data in screen.files]
    listed = [{"id": index, "filename": file.filename} for index, file in enumerate(files)]
    form: list[dict[str, Any]] = [
        {"name": "payload_json", "value": msgspec.json.encode(body | {"attachments": listed}).decode()}
    ]
    for index, file in enumerate(files):
        part = {"name": f"files[{index}]", "value": file.fp, "filename": file.filename}
        form.append(part | {"content_type": "application/octet-stream"})
    return files, form
