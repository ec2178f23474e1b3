"""The gateway: sessions that outlive their sockets, and the events sent on them."""

import asyncio
import contextlib
import secrets
import time
import zlib
from collections import deque

import msgspec
from aiohttp import WSMsgType, web

from tests.wire.faults import reset

GUILDS, GUILD_MESSAGES, GUILD_REACTIONS = 1 << 0, 1 << 9, 1 << 10
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 7, 9, 10, 11
FRAME = b'{"op":0,"s":%d,"t":"%s","d":%s}'
UNSENT_LIMIT = 20_000


def compressor(name):
    if name == "zlib-stream":
        stream, flush = zlib.compressobj(1), zlib.Z_SYNC_FLUSH
    elif name == "zstd-stream":
        # discord.py asks for this only where one of these two modules exists.
        try:
            import zstandard

            stream, flush = zstandard.ZstdCompressor(1).compressobj(), zstandard.COMPRESSOBJ_FLUSH_BLOCK
        except ImportError:
            from compression.zstd import ZstdCompressor

            stream, flush = ZstdCompressor(1), ZstdCompressor.FLUSH_BLOCK
    else:
        return None
    return lambda frame: stream.compress(frame) + stream.flush(flush)


class Connection:
    def __init__(self, request, socket):
        self.socket = socket
        self.transport = request.transport
        self.port = self.transport.get_extra_info("sockname")[1]
        self.session = None
        self._compress = compressor(request.query.get("compress"))
        self._unsent = asyncio.Queue()

    def send(self, frame):
        if self._unsent.qsize() > UNSENT_LIMIT:
            reset(self.transport)
        else:
            self._unsent.put_nowait(frame)

    def send_op(self, op, data=None):
        self.send(msgspec.json.encode({"op": op, "d": data, "s": None, "t": None}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self._unsent.get()
                if self._compress:
                    await self.socket.send_bytes(self._compress(frame))
                else:
                    await self.socket.send_frame(frame, WSMsgType.TEXT)


class Session:
    def __init__(self, connection, shard, intents, replay):
        self.id = secrets.token_hex(16)
        self.connection = connection
        self.port = connection.port
        self.shard, self.shard_count = shard
        self.intents = intents
        self.sequence = 0
        self.backlog = deque(maxlen=replay)
        self.dropped_at = None

    def send(self, name, body):
        self.sequence += 1
        event = (self.sequence, name, body)
        self.backlog.append(event)
        if self.connection:
            self.connection.send(FRAME % event)

    def detach(self):
        if self.connection:
            self.connection.session = None
            self.connection = None
            self.dropped_at = time.monotonic()


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self._connections = set()
        self.sessions = {}
        self.identifies = 0
        self.identified = []
        self.max_concurrency = 1
        self.identify_every = 0  # Discord's is 5 seconds
        self.too_soon = []  # the shard of each identify that was refused
        self.resumes = 0
        self.heartbeat_interval = 41.25
        self.replay = 5000
        self.resume_window = 120

    def connected(self, port=None):
        return [s for s in self.sessions.values() if s.connection and port in (None, s.port)]

    def dispatch(self, name, data, guild, intent=0):
        body = None
        for session in self.sessions.values():
            if session.intents & intent == intent and guild.shard(session.shard_count) == session.shard:
                body = body or msgspec.json.encode(data)
                session.send(name.encode(), body)
                if self._discord.faults.repeats_event():
                    session.send(name.encode(), body)

    def drop(self, *, resumable=True):
        """Cuts every socket without a goodbye."""
        for connection in self._connections:
            if connection.session:
                connection.session.detach()
            reset(connection.transport)
        if not resumable:
            self.sessions.clear()

    def ask_to_reconnect(self):
        for connection in self._connections:
            connection.send_op(RECONNECT)

    def forget_old(self, now):
        for session in list(self.sessions.values()):
            if not session.connection and now - session.dropped_at > self.resume_window:
                del self.sessions[session.id]

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        socket.headers["Date"] = self._discord.date_header()
        await socket.prepare(request)
        connection = Connection(request, socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send_op(HELLO, {"heartbeat_interval": int(self.heartbeat_interval * 1000)})
        try:
            if code := await self._read(connection):
                await socket.close(code=code)
        finally:
            writer.cancel()
            self._connections.discard(connection)
            if connection.session:
                connection.session.detach()
        return socket

    async def _read(self, connection):
        """Returns the code to close with, or None if the client has gone."""
        while True:
            try:
                frame = await connection.socket.receive(max(5, 2 * self.heartbeat_interval))
            except TimeoutError:
                return 4009
            if frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001) and connection.session:
                del self.sessions[connection.session.id]
            if frame.type is not WSMsgType.TEXT:
                return None
            packet = msgspec.json.decode(frame.data)
            if packet["op"] == HEARTBEAT:
                connection.send_op(HEARTBEAT_ACK)
            elif packet["op"] in (IDENTIFY, RESUME):
                if packet["d"]["token"] != self._discord.token:
                    return 4004
                begin = self._identify if packet["op"] == IDENTIFY else self._resume
                if code := begin(connection, packet["d"]):
                    return code

    def _identify(self, connection, data):
        discord = self._discord
        shard, count = data.get("shard", (0, 1))
        if not 0 <= shard < count:
            return 4010
        if data["intents"] & PRIVILEGED:
            return 4014
        now = time.monotonic()
        lately = [other for at, other in self.identified if now - at < self.identify_every]
        if any((other - shard) % self.max_concurrency == 0 for other in lately):
            self.too_soon.append(shard)
            connection.send_op(INVALID_SESSION, False)
            return None
        self.identifies += 1
        self.identified.append((now, shard))
        session = connection.session = Session(connection, (shard, count), data["intents"], self.replay)
        self.sessions[session.id] = session
        guilds = [guild for guild in discord.guilds.values() if guild.shard(count) == shard]
        ready = {
            "v": 10,
            "user": discord.user,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": discord.gateway_url_at(connection.port),
            "shard": [shard, count],
            "application": {"id": str(discord.application_id), "flags": 0},
        }
        session.send(b"READY", msgspec.json.encode(ready))
        if session.intents & GUILDS:
            for guild in guilds:
                session.send(b"GUILD_CREATE", msgspec.json.encode(guild.payload(discord.user)))
        return None

    def _resume(self, connection, data):
        session = self.sessions.get(data["session_id"])
        seen = data["seq"] or 0
        if session is None or seen < session.sequence - len(session.backlog):
            connection.send_op(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.detach()
        session.connection, connection.session = connection, session
        for event in session.backlog:
            if event[0] > seen:
                connection.send(FRAME % event)
        session.send(b"RESUMED", b"{}")
