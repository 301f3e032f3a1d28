"""Notices when a server removes the bot, or has it back."""

import discord
from discord.ext import commands

from bot.client import HoldShort


class ServerWatcher(commands.Cog):
    def __init__(self, bot: HoldShort) -> None:
        self._servers = bot.service.servers

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._servers.check_servers()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._servers.left_server(guild.id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_back(self, guild: discord.Guild) -> None:
        await self._servers.joined_server(guild.id)
