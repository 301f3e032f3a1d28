"""The loopback Discord's gateway: one shard, which can be dropped and resumed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from fake_discord.objects import BOT, BOT_ID, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = (
    0,
    1,
    2,
    6,
    7,
    9,
    10,
    11,
)


class Gateway:
    def __init__(self, server):
        self.connected = False
        self.identifies = self.resumes = 0
        self._server = server
        self._session = None
        self._sequence = 0
        self._recent = deque(maxlen=200)
        self._frames = asyncio.Queue()
        self._transport = None

    @property
    def url(self):
        return f"ws://127.0.0.1:{self._server.port}/gateway"

    def dispatch(self, event, data):
        """An event that the bot misses is replayed if it resumes, and lost if it does not."""
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self.connected:
            self._frames.put_nowait(frame)

    def ask_to_reconnect(self):
        self._send(RECONNECT)
        self.connected = False

    def drop(self):
        """Cut the connection without a word."""
        self.connected = False
        if self._transport:
            self._transport.abort()

    def end_session(self):
        """Make the bot identify afresh, so that it never hears of what happens meanwhile."""
        self._session = None
        self._send(INVALID_SESSION, False)
        self.connected = False

    async def serve(self, request):
        socket = web.WebSocketResponse(max_msg_size=4096)
        await socket.prepare(request)
        frames = self._frames = asyncio.Queue()
        self._transport = request.transport
        writer = asyncio.create_task(self._write(socket, frames))
        self._send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(**json.loads(frame.data))
        finally:
            writer.cancel()
            if self._frames is frames:
                self.connected = False
        return socket

    async def _write(self, socket, frames):
        with suppress(ConnectionError):
            while True:
                await socket.send_str(await frames.get())

    def _send(self, op, data=None):
        self._frames.put_nowait(json.dumps({"op": op, "d": data}))

    def _receive(self, op, d):
        if op == HEARTBEAT:
            self._send(HEARTBEAT_ACK)
        elif op == IDENTIFY:
            self._identify()
        elif op == RESUME and d["session_id"] == self._session:
            self.connected, self.resumes = True, self.resumes + 1
            for sequence, frame in self._recent:
                if sequence > d["seq"]:
                    self._frames.put_nowait(frame)
            self.dispatch("RESUMED", {})
        elif op == RESUME:
            self._send(INVALID_SESSION, False)

    def _identify(self):
        self.connected, self.identifies, self._session = True, self.identifies + 1, str(snowflake())
        self._recent.clear()
        guilds = [guild for guild in self._server.guilds.values() if guild.has_bot]
        ready = {
            "v": 10,
            "user": BOT,
            "shard": [0, 1],
            "session_id": self._session,
            "resume_gateway_url": self.url,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        self.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                self.dispatch("GUILD_CREATE", guild.json() | {"unavailable": False})
