"""The Discord client. What it says and does there is in `cogs`, which it loads by name."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.service.core import Service
from bot.settings import Settings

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
LOOKUP_SECONDS = 10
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
        )
        self.service = Service(settings.db, lambda: discord.utils.utcnow().timestamp(), self._has_left)
        self._down: set[int] = set()

    async def setup_hook(self) -> None:
        await self.service.open()
        await self.load_extension("cogs.extension")
        await self.tree.sync()

    async def close(self) -> None:
        for name in list(self.extensions):
            await self.unload_extension(name)
        await self.service.close()
        await super().close()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._down.discard(shard_id)
        if not self._down and not self.is_closed():
            await self.service.go_online()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._down.add(shard_id)
        await self.service.go_offline()

    async def _has_left(self, server_id: int, discord_id: int) -> bool:
        """Asked only at a missed deadline, which spares the bot the privileged Members intent."""
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                await self.http.get_member(server_id, discord_id)
        except discord.NotFound as error:
            return error.code == _UNKNOWN_MEMBER
        except Exception as error:
            log.warning("A member of server %d could not be looked up: %r", server_id, error)
        return False


def create_bot(settings: Settings) -> HoldShort:
    """The client, not yet started. It opens its database on login, and `close` releases it."""
    return HoldShort(settings)
