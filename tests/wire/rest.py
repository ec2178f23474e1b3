"""The way of a request: delay, faults, the token, rate limits, validation, and its route."""

import asyncio
import contextlib
import math
import time
from collections import defaultdict

import msgspec
from aiohttp import web

from tests.wire import openapi
from tests.wire.faults import reset
from tests.wire.meters import Request
from tests.wire.rate_limits import RateLimited
from tests.wire.refusals import MALFORMED, Refusal
from tests.wire.routes import Call

NO_ANSWER = (0, None, {})


def plain(status, text):
    return status, {"message": f"{status}: {text}", "code": 0}, {}


async def read_body(request):
    """The JSON text, the uploads as (filename, size), and the size of both."""
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        text = await request.read()
        return text, (), len(text)
    text, files = b"", []
    async for part in await request.multipart():
        data = await part.read()
        if part.name == "payload_json":
            text = data
        else:
            files.append((part.filename, len(data)))
    return text, files, len(text) + sum(size for _, size in files)


class Rest:
    def __init__(self, discord, routes):
        self._discord = discord
        self._routes = defaultdict(list)
        for route in routes:
            self._routes[route.method].append(route)
        self.closing = asyncio.Event()

    async def serve(self, request, port):
        discord = self._discord
        arrived = time.monotonic()
        route, ids = self._find(request)
        name = route.name if route else f"{request.method} (unknown)"
        channel = int(ids["channel_id"]) if "channel_id" in ids else None
        try:
            text, files, size = await read_body(request)
        except (ConnectionError, ValueError):
            # The sender was killed in mid-request.
            reset(request.transport)
            return web.Response()
        if delay := discord.faults.pick_delay():
            await self._pause(delay)
        fault = "outage" if discord.faults.outage else discord.faults.pick(name, channel)
        if fault is None or fault.endswith("after"):
            answer = self._answer(request, route, Call(ids, request.query, port, text, files))
        if fault:
            # Counted first: a hang may outlast the test.
            discord.meters.faults[fault] += 1
            answer = await self._strike(fault.removesuffix(" after"))
        status, body, headers = answer
        code = body.get("code") if status >= 400 and body else None
        discord.meters.record(Request(arrived, name, status, size, code, port, channel))
        for hook in discord.on_request:
            hook(arrived, route, ids, request.query, text, files, status)
        if not status:
            reset(request.transport)
            return web.Response()
        headers = headers | {"Date": discord.date_header()}
        if fault == "blocked":
            return web.Response(status=status, headers=headers, text="<html>Error 1015</html>")
        headers = headers | {"Via": "1.1 google"}
        if body is None:
            return web.Response(status=status, headers=headers)
        headers["Content-Type"] = "application/json"
        return web.Response(status=status, body=msgspec.json.encode(body), headers=headers)

    def _find(self, request):
        path = request.path
        for route in self._routes[request.method]:
            if match := route.pattern.fullmatch(path):
                return route, match.groupdict()
        return None, {}

    def _answer(self, request, route, call):
        discord = self._discord
        if route is None:
            discord.violations.append(f"{request.method} {request.path}: the stand-in has no such route")
            return plain(404, "Not Found")
        if route.bot_token and request.headers.get("Authorization") != f"Bot {discord.token}":
            return plain(401, "Unauthorized")
        headers = {}
        try:
            headers = discord.limits.admit(route, call.ids)
            if planted := discord.faults.planted_refusal(route.name, bytes(call.body)):
                return planted.status, planted.payload(), headers
            call.body = self._decode(route, call.body)
            body = route.handler(call)
        except RateLimited as limited:
            return 429, limited.payload(), limited.headers
        except Refusal as refusal:
            if refusal.code in MALFORMED:
                discord.violations.append(f"{route.name}: {refusal.reason or refusal.message}")
            return refusal.status, refusal.payload(), headers
        except Exception as error:
            # Otherwise a broken hook would pass for one more 500 that the bot survived.
            discord.violations.append(f"{route.name}: the stand-in or a hook raised {error!r}")
            raise
        return 204 if body is None else route.status, body, headers

    def _decode(self, route, text):
        if not text:
            return {}
        try:
            body = msgspec.json.decode(text)
        except msgspec.DecodeError:
            raise Refusal(50109) from None
        if self._discord.openapi and (problem := openapi.violation(self._discord.openapi, route, body)):
            self._discord.violations.append(f"{route.name} {problem}")
        return body

    async def _strike(self, fault):
        if fault == "500":
            return plain(500, "Internal Server Error")
        if fault == "503":
            return plain(503, "Service Unavailable")
        if fault == "429":
            limited = RateLimited(self._discord.faults.retry_after, "shared")
            return 429, limited.payload(), limited.headers
        if fault == "blocked":
            return 429, None, {"Retry-After": str(math.ceil(self._discord.faults.blocked_for))}
        if fault == "hang":
            await self._pause(self._discord.faults.hang)
        return NO_ANSWER

    async def _pause(self, seconds):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.closing.wait()
