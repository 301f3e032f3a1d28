"""Greets a new server."""

import discord
from discord.ext import commands

from bot.client import HoldShort
from cogs.delivery.bulletins import writer
from cogs.messages import welcome
from cogs.messages.turn import Outgoing
from games.time_units import DAY

LATE_WELCOME = 7 * DAY
"""Seconds for which a server that added the bot while it was offline is still greeted."""


@writer("welcome")
async def write_welcome(_: HoldShort, __: int) -> Outgoing:
    return Outgoing(welcome.message())


class Welcome(commands.Cog):
    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._feed = bot.service.feed

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Greet the servers that added the bot while it was offline. Discord sends no event for them."""
        service = self._bot.service
        for server in self._bot.guilds:
            if not server.unavailable and server.me and server.me.joined_at:
                joined_at = server.me.joined_at.timestamp()
                if service.now() - joined_at < LATE_WELCOME and service.uptime.was_away(joined_at):
                    await self.on_guild_join(server)

    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        """Greet a server in its system channel, or else in the first in which both sides may write."""
        system = [server.system_channel] if server.system_channel else []
        open_to_all = [
            c for c in server.text_channels if c.permissions_for(server.default_role).send_messages
        ]
        for channel in (*system, *open_to_all, *server.text_channels):
            if not channel.is_news() and channel.permissions_for(server.me).send_messages:
                await self._feed.welcome(server.id, channel.id)
                return
