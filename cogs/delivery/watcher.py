"""Follows Discord's events: stops the clocks when a channel is lost, and retries when it may be back."""

import discord
from discord.ext import commands

from bot.client import HoldShort
from cogs.delivery import access
from cogs.delivery.worker import DeliveryWorker


class AccessWatcher(commands.Cog):
    def __init__(self, bot: HoldShort, worker: DeliveryWorker) -> None:
        self._bot = bot
        self._service = bot.service
        self._worker = worker

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up with what was lost while the bot was away."""
        await self._hold_shut()

    @commands.Cog.listener()
    async def on_shard_ready(self, _: int) -> None:
        # When one shard of several connects afresh, there is no `on_ready`.
        if self._bot.is_ready():
            await self._hold_shut()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_server_back(self, server: discord.Guild) -> None:
        self._worker.look_again(server.id)
        await self._unlist_deleted(server)

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_unavailable")
    async def on_server_lost(self, server: discord.Guild) -> None:
        await self._hold_shut(server.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if _overwrites(before) != _overwrites(after):
            await self._access_changed(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._access_changed(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._access_changed(role.guild.id)

    @commands.Cog.listener()
    async def on_member_update(self, _: discord.Member, member: discord.Member) -> None:
        # Without the Members intent, Discord tells the bot only of its own roles.
        await self._access_changed(member.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._hold(event.guild_id, event.thread_id)
        else:
            self._worker.look_again(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        if thread.is_private():
            self._worker.look_again(thread.guild.id, thread.id)

    @commands.Cog.listener()
    async def on_thread_remove(self, thread: discord.Thread) -> None:
        await self._hold(thread.guild.id, thread.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._hold(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._unlist_deleted(channel.guild)
        await self._access_changed(channel.guild.id)

    async def _access_changed(self, server_id: int) -> None:
        self._worker.look_again(server_id)
        await self._hold_shut(server_id)

    async def _hold(self, server_id: int, channel_id: int) -> None:
        self._worker.look_again(server_id, channel_id)
        held = await self._service.outbox.hold(server_id, lambda _, channel: channel == channel_id)
        self._worker.take_up_unparked(held)

    async def _hold_shut(self, server_id: int | None = None) -> None:
        """Hold each session whose channel does not seem open, in one server or in all."""
        held = await self._service.outbox.hold(
            server_id, lambda server, channel: not access.seems_open(self._bot, server, channel)
        )
        self._worker.take_up_unparked(held)

    async def _unlist_deleted(self, server: discord.Guild) -> None:
        """Drop deleted channels from a server's settings, lest they be the only ones allowed for games."""
        settings = await self._service.preferences.of_server(server.id)
        if access.is_absent(self._bot, server.id):
            return
        kept = [channel for channel in settings.channels if server.get_channel(channel)]
        if kept != settings.channels:
            await self._service.preferences.update_server(server.id, channels=kept)
        if settings.feed and not server.get_channel(settings.feed):
            await self._service.feed.set_channel(server.id, None)


def _overwrites(channel: discord.abc.GuildChannel) -> dict[int, discord.PermissionOverwrite]:
    return {target.id: overwrite for target, overwrite in channel.overwrites.items()}
