"""The stand-in as a whole: its parts, its ports, and the world that it starts with."""

import asyncio
import base64
import contextlib
import functools
import itertools
import math
import os
import time
from collections import deque
from datetime import UTC, datetime
from email.utils import formatdate

from aiohttp import web

from tests.wire.application import Application
from tests.wire.channel_routes import ChannelRoutes
from tests.wire.chats import NO_SERVER, ON_A_SERVER, Chat
from tests.wire.faults import Faults, reset
from tests.wire.forked import FORKED, ForkedBotProcess
from tests.wire.gateway import GUILDS, Gateway
from tests.wire.guild_routes import GuildRoutes
from tests.wire.interactions import Interactions
from tests.wire.messages import Messages
from tests.wire.meters import Meters
from tests.wire.people import Person
from tests.wire.process import BotProcess
from tests.wire.rate_limits import RateLimits
from tests.wire.refusals import Refusal
from tests.wire.rest import Rest
from tests.wire.roles import Roles
from tests.wire.world import Channel, Guild, Snowflakes, user_payload

LOOPBACK = "127.0.0.1"
FIRST_ID = 200_000_000_000 << 22
TICK = 0.05


@functools.lru_cache(1)
def _http_date(second):
    return formatdate(second, usegmt=True)


class StandIn:
    def __init__(self, *, shards=1, rate_limits=False, validate=True, seed=0, log=10_000, history=100):
        self.shards = shards
        self.openapi = os.environ.get("DISCORD_OPENAPI") if validate else None
        self._ahead = 0.0
        self.snowflake = Snowflakes(self.time)
        # Ids are the same in every run, so that a saved database fits a new stand-in.
        self._fixed_ids = itertools.count(FIRST_ID + 1)
        self.application_id = FIRST_ID
        self.user = user_payload(self.application_id, "UNO", bot=True) | {"mfa_enabled": False}
        self.token = base64.b64encode(str(FIRST_ID).encode()).decode().rstrip("=") + ".StandIn." + "x" * 38
        self.guilds = {}
        self.channels = {}
        self.people = {}
        self.processes = []
        self.violations = deque(maxlen=1000)
        self.on_message = []
        self.on_answer = []
        self.on_request = []
        self.faults = Faults(seed)
        self.limits = RateLimits(rate_limits)
        self.meters = Meters(log)
        self.gateway = Gateway(self)
        self.messages = Messages(self, history)
        self.application = Application(self)
        self.interactions = Interactions(self)
        self.roles = Roles(self)
        self._channel_routes = ChannelRoutes(self)
        routed = (self.interactions, self._channel_routes, GuildRoutes(self), self.roles, self.application)
        self._rest = Rest(self, [route for part in routed for route in part.routes()])

    async def __aenter__(self):
        self._server = web.Server(self._serve, access_log=None, request_factory=self._request)
        self._listener, self.port = await self._listen()
        self.api_url, self.gateway_url = self.api_url_at(self.port), self.gateway_url_at(self.port)
        self._ticker = asyncio.create_task(self._tick())
        return self

    async def __aexit__(self, *_):
        for process in list(self.processes):
            await process.kill()
        self._ticker.cancel()
        self._listener.close()
        self._rest.closing.set()
        self.gateway.drop()
        self._server.pre_shutdown()
        await self._server.shutdown(1)

    def time(self):
        """The time that its ids and its answers tell, and that the bot therefore goes by."""
        return time.time() + self._ahead

    def date_header(self):
        return _http_date(int(self.time()))

    def let_time_pass(self, seconds):
        """At once. Best while no bot runs, as a running one's timers do not jump."""
        self._ahead += seconds

    def api_url_at(self, port):
        return f"http://{LOOPBACK}:{port}/api/v10"

    def gateway_url_at(self, port):
        return f"ws://{LOOPBACK}:{port}/gateway"

    def add_guild(self, name="Server", *, shard=None, locale="en-US", two_factor=False):
        """Servers go to the shards in turn, whatever their number, unless `shard` (of `shards`) is given."""
        guild = Guild(self._free_guild_id(shard), name, locale, two_factor=two_factor)
        self.invite_bot(guild)
        return guild

    def add_guild_with_system_channel(self):
        """A server that adds the bot just now. Gives that channel."""
        guild = Guild(self._free_guild_id(None), "Server", "en-US")
        guild.joined = datetime.fromtimestamp(self.time(), UTC).isoformat()
        channel = guild.system_channel = Channel(next(self._fixed_ids), guild, "general")
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        self.invite_bot(guild)
        return channel

    def _free_guild_id(self, shard):
        step = FIRST_ID >> 22
        while (step << 22 | 1 << 21) in self.guilds or shard not in (None, step % self.shards):
            if not 0 <= (shard or 0) < self.shards:
                raise ValueError(f"there is no shard {shard} among {self.shards}")
            step += 1
        return step << 22 | 1 << 21

    def invite_bot(self, guild):
        self.guilds[guild.id] = guild
        self.gateway.dispatch("GUILD_CREATE", guild.payload(self.user) | {"unavailable": None}, guild, GUILDS)

    def guild_of(self, call):
        if guild := self.guilds.get(int(call.ids["guild_id"])):
            return guild
        raise Refusal(10004)

    def remove_bot(self, guild):
        """Only a session that is still there, or is resumed, hears of it."""
        del self.guilds[guild.id]
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id)}, guild, GUILDS)

    def channel_changed(self, channel):
        """Tells the bot, after a change to `bot_permissions` or `overwrites`."""
        self.gateway.dispatch("CHANNEL_UPDATE", channel.seen_by_bot(), channel.guild, GUILDS)

    def add_channel(self, guild=None, name="uno"):
        channel = Channel(next(self._fixed_ids), guild or self.add_guild(), name)
        channel.guild.channels.append(channel)
        self.channels[channel.id] = channel
        self.gateway.dispatch("CHANNEL_CREATE", channel.payload(), channel.guild, GUILDS)
        return channel

    def add_chat(self, installer, context):
        """On a server, it is one that the bot is not in."""
        guild = Guild(next(self._fixed_ids), "Botless", "en-US") if context == ON_A_SERVER else NO_SERVER
        chat = Chat(next(self._fixed_ids), guild, "chat", context=context, installer=installer)
        self.channels[chat.id] = chat
        return chat

    def add_person(self, name=None, *, locale="en-US", admin=False):
        """A person is a member of every server."""
        person_id = next(self._fixed_ids)
        self.people[person_id] = Person(
            self, person_id, name or f"Player{person_id - FIRST_ID}", locale, admin
        )
        return self.people[person_id]

    def forget_nonces(self):
        """As after some minutes."""
        self._channel_routes.forget_old(math.inf)

    @contextlib.contextmanager
    def outage(self):
        """Cuts the bot off. People go on acting, and a resumed session is sent what it missed."""
        self.faults.outage = True
        self.gateway.drop()
        try:
            yield
        finally:
            self.faults.outage = False

    async def launch(self, folder, *, command="python -m bot", database_url=None, pace=0, env=None):
        """Starts the bot in `folder`, on a port of its own so that its traffic can be told apart."""
        listener, port = await self._listen()
        settings = {
            "DISCORD_TOKEN": self.token,
            "DATABASE_URL": database_url or f"sqlite:///{os.path.abspath(folder)}/uno.db",
            "PACE": str(pace),
            **(env or {}),
            "DISCORD_API_URL": self.api_url_at(port),
            "DISCORD_GATEWAY_URL": self.gateway_url_at(port),
        }
        process = (ForkedBotProcess if command == FORKED else BotProcess)(
            self.gateway, port, {name: text for name, text in settings.items() if text is not None}
        )
        try:
            await process.start(command, folder)
        except OSError:
            listener.close()
            raise
        self.processes.append(process)
        process.ended.add_done_callback(lambda _: (listener.close(), self.processes.remove(process)))
        return process

    async def _listen(self):
        listener = await asyncio.get_running_loop().create_server(self._server, LOOPBACK, 0, backlog=1024)
        return listener, listener.sockets[0].getsockname()[1]

    def _request(self, *parts):
        return web.BaseRequest(*parts, asyncio.get_running_loop(), client_max_size=25 * 1024 * 1024)

    async def _serve(self, request):
        if request.transport is None:
            return web.Response()
        if request.path.startswith("/api/"):
            return await self._rest.serve(request, request.transport.get_extra_info("sockname")[1])
        if self.faults.outage:
            reset(request.transport)
            return web.Response()
        return await self.gateway.serve(request)

    async def _tick(self):
        for tick in itertools.count(1):
            due = time.monotonic() + TICK
            await asyncio.sleep(TICK)
            now = time.monotonic()
            self.meters.lags.append(max(0.0, now - due))
            if tick % 100 == 0:
                for part in (self.gateway, self.interactions, self.limits, self._channel_routes):
                    part.forget_old(now)
