"""A Discord on loopback that is as strict as the real one's documentation, and can be made to fail.

async with Server() as server, Process(server, folder):
    group = PlayerGroup.gather(server, players=2)
    await group.start("airport", pace="live")
    await group.play(moves=20)
    assert not server.violations
"""

import json
import re
import socket
import time
from collections import Counter, deque
from dataclasses import dataclass
from typing import NamedTuple

import discord
from aiohttp import web

from fake_discord import limits
from fake_discord.gateway import Gateway
from fake_discord.objects import BOT_ID, ApiError, Channel, Guild, Waitable
from fake_discord.process import LOOPBACK, TOKEN
from fake_discord.rest import ACK_SECONDS, TOKEN_LIFE, Rest

WAIT_SECONDS = 30
"""Seconds to wait for what must happen, generous so that a busy machine fails no test."""
SENDING = r"POST /channels/\d+/messages$"
_EXEMPT = ("/interactions/", "/webhooks/")


class Request(NamedTuple):
    at: float
    method: str
    path: str
    status: int | str
    body: object

    @property
    def counted(self):
        """Whether it counts against Discord's limit for the whole bot."""
        return not self.path.startswith(_EXEMPT)


@dataclass
class Failure:
    """`what` is an HTTP status, "reset" or "hang"."""

    pattern: str
    what: int | str
    times: float
    after: bool
    code: int
    retry_after: float
    hits: int = 0


class Server(Waitable):
    def __init__(self, *, per_second=50, per_channel=None, remember=None):
        """`per_channel` is (messages, seconds). A long run will `remember` only so many posts and calls."""
        super().__init__()
        self.per_second, self.per_channel, self.remember = per_second, per_channel, remember
        self.keep_files = remember is None
        self.token = TOKEN
        self.nonce_life = 180
        self.ack_seconds = ACK_SECONDS
        self.guilds, self.channels, self.users, self.commands = {}, {}, {}, {}
        self.interactions, self.nonces = {}, {}
        self.starts = {"remaining": 1000, "reset_after": 0}
        self.failures = []
        self.violations = []
        """Each way in which a request broke one of Discord's limits."""
        self.calls = deque(maxlen=remember)
        self.statuses = Counter()
        self.ack_times = []
        self.gateway = Gateway(self)
        self._rest = Rest(self)
        self._windows = {}

    async def __aenter__(self):
        listener = socket.create_server((LOOPBACK, 0), backlog=1024)
        self.port = listener.getsockname()[1]
        app = web.Application(client_max_size=limits.REQUEST_SIZE)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/v10{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def until(self, condition, seconds=WAIT_SECONDS):
        found = await self.wait(condition, seconds, poll=0.01)
        assert found, f"still waiting after {seconds} s; last calls: {[c[1:4] for c in self.calls][-8:]}"
        return found

    def guild(self, *, has_bot=True):
        """Without `has_bot`, only the application's commands are installed."""
        guild = Guild(has_bot=has_bot)
        self.guilds[guild.id] = guild
        if has_bot:
            # The bot has long been in it, and so posts no welcome.
            self.set_available(guild, True)
        return guild

    def channel(self, guild=None, *, voice=False):
        channel = Channel(guild or self.guild())
        channel.voice = voice
        return self.add(channel)

    def thread(self, parent, members=None):
        """A public thread or, with the ids of its `members`, a private one."""
        thread = Channel(parent.guild, parent=parent)
        thread.members = None if members is None else set(members)
        return self.add(thread)

    def add_to_thread(self, thread, user_id):
        thread.members.add(user_id)
        if user_id == BOT_ID:
            self._dispatch(thread, "CREATE")

    def add(self, channel):
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        self._dispatch(channel, "CREATE")
        return channel

    def deny(self, channel, *permissions):
        """Take these permissions from the bot, and give back all others."""
        channel.denied = discord.Permissions(**dict.fromkeys(permissions, True))
        self._dispatch(channel, "UPDATE")

    def hide(self, channel, user):
        channel.hidden_from.append(user.id)
        self._dispatch(channel, "UPDATE")

    def set_thread(self, thread, *, archived=False, locked=False):
        thread.archived, thread.locked = archived, locked
        self._dispatch(thread, "UPDATE")

    def delete(self, channel):
        for gone in channel.guild.channels:
            gone.deleted |= channel in (gone, gone.parent)
        self._dispatch(channel, "DELETE")

    def remove_bot(self, guild):
        guild.has_bot = False
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id)})

    def invite_bot(self, guild):
        guild.has_bot = True
        self.gateway.dispatch("GUILD_CREATE", guild.json())

    def set_available(self, guild, available):
        """Begin or end an outage of one server. Requests may work all the same."""
        guild.available = available
        if available:
            self.gateway.dispatch("GUILD_CREATE", guild.json() | {"unavailable": False})
        else:
            self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    def fail(self, pattern, what, times=1, *, after=False, code=0, retry_after=0.05):
        """Spoil requests whose "METHOD /path" matches. With `after`, they take effect and then fail."""
        self.failures.append(Failure(pattern, what, times, after, code, retry_after))
        return self.failures[-1]

    def count(self, pattern, status=None):
        found = (call for call in self.calls if re.search(pattern, f"{call.method} {call.path}"))
        return sum(status in (None, call.status) for call in found)

    def trim(self, channel):
        """Forget what can no longer matter, so that a long run stays small."""
        if self.remember:
            del channel.posts[1 : -self.remember]
        for kept, life in ((self.nonces, self.nonce_life), (self.interactions, TOKEN_LIFE)):
            while kept and time.monotonic() - kept[oldest := next(iter(kept))].at > life:
                del kept[oldest]

    def _dispatch(self, channel, change):
        if channel.guild.has_bot and channel.has_bot:
            self.gateway.dispatch(f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}", channel.json())

    async def _serve(self, request):
        method, path = request.method, request.match_info["path"]
        try:
            body, files = await _read(request)
        except (ConnectionError, ValueError):
            return web.Response(status=400)  # The bot died halfway through its request.
        failure = next(
            (f for f in self.failures if f.hits < f.times and re.search(f.pattern, f"{method} {path}")), None
        )
        status, answer, headers = 0, None, {}
        if not failure or failure.after:
            status, answer, headers = self._answer(request, path, body, files)
        if failure:
            failure.hits += 1
            status, headers = failure.what, {}
            answer = {"message": "Injected", "code": failure.code, "retry_after": failure.retry_after}
        self.calls.append(Request(time.monotonic(), method, path, status, body))
        self.statuses[status] += 1
        self.touch()
        if isinstance(status, str):
            if status == "hang":
                await self.wait(lambda: not request.transport, 3600, poll=0.05)
            if request.transport:
                request.transport.abort()
            return web.Response()
        # discord.py wants exactly this type, and retries a 429 only if it came by way of Discord's proxy.
        headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    def _answer(self, request, path, body, files):
        headers = {}
        if not path.startswith(_EXEMPT):
            if request.headers.get("Authorization") != f"Bot {self.token}":
                return 401, {"message": "401: Unauthorized", "code": 0}, {}
            left, wait = self.spend("global", self.per_second, 1)
            if left < 0:
                return 429, {"message": "Rate limited", "retry_after": wait, "global": True}, {}
            if self.per_channel and path.startswith("/channels/"):
                left, wait = self.spend((request.method, path.split("/")[2]), *self.per_channel)
                bucket = {"Limit": self.per_channel[0], "Remaining": max(left, 0), "Reset-After": wait}
                headers = {f"X-RateLimit-{name}": str(value) for name, value in bucket.items()}
                if left < 0:
                    return 429, {"message": "Rate limited", "retry_after": wait, "global": False}, headers
        try:
            return 200, self._rest.answer(request.method, path, body, files), headers
        except ApiError as refusal:
            return refusal.status, {"message": str(refusal), "code": refusal.code}, headers

    def spend(self, bucket, most, seconds):
        """How many requests the bucket has left after this one, and the seconds until it is full again."""
        now = time.monotonic()
        left, end = self._windows.get(bucket, (0, 0))
        if now >= end:
            left, end = most, now + seconds
        self._windows[bucket] = left - 1, end
        return left - 1, round(end - now, 3) + 0.001


async def _read(request):
    """The body (for a GET, the query), and the files by name."""
    raw, (_, _, boundary) = (
        await request.read(),
        request.headers.get("Content-Type", "").partition("boundary="),
    )
    if not boundary:
        return (json.loads(raw) if raw else dict(request.query)), {}
    body, files = {}, {}
    # aiohttp's own reader is slow enough to take a benchmark's processor from the bot.
    for part in (b"\r\n" + raw).split(f"\r\n--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        if named := re.search('filename="(.*?)"', head.decode()):
            files[named[1]] = content
        elif b'name="payload_json"' in head:
            body = json.loads(content)
    return body, files
