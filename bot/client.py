"""The Discord client. Its commands and messages are in `cogs`, which it loads by name."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterable
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import StoreError
from bot.model.actors import Member
from bot.model.posts import Queue
from bot.runtime.pacing import Pacer
from bot.runtime.priority import Priority
from bot.runtime.request_timeout import request_timeout
from bot.runtime.workers import Workers
from bot.service.app import Service
from bot.settings import Settings
from bot.store.queries import meta
from games.language import CATALOGUES
from images import warm_up

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
"""What the invite link asks for."""
SHARE_OF_LIMIT = 0.96
"""Of the requests that Discord allows in a second. The rest covers uneven delays."""
LOOKUP_SECONDS = 10
REQUEST_SECONDS = 30
FEW_STARTS = 500
"""Discord resets the token of a bot that connects 1,000 times in a day. Below this, starts are spread out."""
LISTING_RETRY = 60
THREADS_AT_ONCE = 10
THREADS_REMEMBERED = 10_000
_UNKNOWN_MEMBER = 10007


class HoldShort(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            http_trace=request_timeout(REQUEST_SECONDS),
        )
        self.pacer = Pacer(int(settings.request_limit * SHARE_OF_LIMIT))
        """Wait for it before any request in play but an interaction's answer: one 429 stalls all channels."""
        self.service = Service(settings.db, self, Workers(settings.workers))
        self.painters = Workers(settings.workers, warm_up.JOBS)
        self.priority = Priority()
        self._disconnected_shards: set[int] = set()
        self._departed: set[int] = set()
        """Servers that have removed the bot, although discord.py still has them."""
        self.thread_parents: dict[int, int | None] = {}
        """For channels that `look_up_threads` has asked about, the parent of each public thread."""

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.service.open()
        await self.load_extension("cogs.extension")
        await self._sync_commands()

    async def connect(self, *, reconnect: bool = True) -> None:
        starts = await self.fetch_session_start_limits()
        if starts.remaining < FEW_STARTS:
            pause = starts.reset_after / 1000 / max(starts.remaining - FEW_STARTS // 10, 1)
            log.warning("The bot has been started very often today, so it waits %d s to connect", pause)
            await asyncio.sleep(pause)
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        # Unloading an extension would leave the cogs that it took from other modules listening.
        for name in list(self.cogs):
            await self.remove_cog(name)
        self.painters.stop()
        await self.service.close()
        await super().close()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._disconnected_shards.discard(shard_id)
        if not self._disconnected_shards and not self.is_closed():
            await self.service.go_online()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._disconnected_shards.add(shard_id)
        await self.service.go_offline()

    async def on_shard_ready(self, shard_id: int) -> None:
        """Notice the servers that removed the bot while a shard was away. Discord sends no event for them."""
        # On the first connection the cache is new, and so is right.
        while self.is_ready() and not self.is_closed():
            known = [s for s in self.guilds if s.shard_id == shard_id and s.id not in self._departed]
            await self.pacer.wait()
            try:
                present = {server.id async for server in self.fetch_guilds(limit=None, with_counts=False)}
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("The bot's servers could not be listed: %r", error)
                await asyncio.sleep(LISTING_RETRY)
                continue
            for server in known:
                if server.id not in present:
                    self._departed.add(server.id)
                    self.dispatch("guild_remove", server)
            return

    async def on_guild_join(self, server: discord.Guild) -> None:
        self._departed.discard(server.id)

    async def on_guild_available(self, server: discord.Guild) -> None:
        self._departed.discard(server.id)

    async def _sync_commands(self) -> None:
        """Upload the slash commands if they, or Discord's copy of them, changed since the last upload."""
        ours, db = [command.to_dict(self.tree) for command in self.tree.get_commands()], self.service.db

        translations = [
            hashlib.sha256(file.read_bytes()).hexdigest() for file in sorted(CATALOGUES.glob("*.?o"))
        ]

        def digest(theirs: list[app_commands.AppCommand]) -> str:
            both = [
                ours,
                translations,
                sorted((command.id, command.name, command.description) for command in theirs),
            ]
            return hashlib.sha256(json.dumps(both, sort_keys=True).encode()).hexdigest()

        theirs = await self.tree.fetch_commands()
        if await meta.get(db.reader, "commands") == digest(theirs):
            return
        try:
            theirs = await self.tree.sync()
        except discord.HTTPException as error:
            if not theirs:
                raise
            log.error("The commands keep their old form until the next start: %s", error)
            return
        with suppress(StoreError):
            async with db.transaction() as writer:
                await meta.put(writer, "commands", digest(theirs))

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    def post_queued(self, queue: Queue) -> None:
        self.dispatch("post_queued", queue)

    def is_in_server(self, server_id: int) -> bool | None:
        if not self.is_ready():
            return None
        return self.get_guild(server_id) is not None and server_id not in self._departed

    async def look_up_threads(self, channel_ids: Iterable[int | None]) -> None:
        """Fill in `thread_parents` for a few of these channels. The cache has no archived threads."""

        async def look_up(channel_id: int) -> None:
            await self.pacer.wait(urgent=True)
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                try:
                    found = await self.fetch_channel(channel_id)
                except (discord.NotFound, discord.Forbidden):
                    found = None
                self.thread_parents[channel_id] = (
                    found.parent_id if isinstance(found, discord.Thread) and not found.is_private() else None
                )

        if len(self.thread_parents) > THREADS_REMEMBERED:
            self.thread_parents.clear()
        unknown = [id_ for id_ in dict.fromkeys(channel_ids) if id_ and id_ not in self.thread_parents]
        uncached = [id_ for id_ in unknown if self.get_channel(id_) is None]
        await asyncio.gather(*map(look_up, uncached[:THREADS_AT_ONCE]))

    async def look_up(self, server_id: int, discord_id: int) -> Member | None:
        """Ask Discord about one member, which needs no privileged Members intent."""
        if (server := self.get_guild(server_id)) is None:
            return None
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                await self.pacer.wait(urgent=True)
                return Member((await asyncio.shield(server.fetch_member(discord_id))).display_name)
        except discord.NotFound as error:
            return Member(None) if error.code == _UNKNOWN_MEMBER else None
        except Exception as error:
            log.warning("A member of server %d could not be looked up: %r", server_id, error)
        return None


def create_bot(settings: Settings) -> HoldShort:
    """Return the client, not yet started. It opens its database on login, and `close` releases it."""
    return HoldShort(settings)
