"""Words the feed's bulletins, and greets a new server."""

import random

import discord
from discord.ext import commands

from bot.client import HoldShort
from bot.model.preferences import ServerSettings
from bot.model.session import Session
from bot.referee import vacancies
from cogs.commands.stats import leaderboard
from cogs.delivery.bulletins import writer
from cogs.messages import feed, welcome
from cogs.messages.turn import Outgoing
from games.language import tr
from games.time_units import DAY

MOST_PINGED = 25
"""Members who are pinged by name for one table. Of more, so many are drawn."""
LATE_WELCOME = 7 * DAY
"""Seconds for which a server that added the bot while it was offline is still greeted."""


@writer("welcome")
async def write_welcome(_: HoldShort, __: int) -> Outgoing:
    return Outgoing(welcome.message())


@writer("tables")
async def write_tables(bot: HoldShort, server_id: int, new: int | None = None) -> Outgoing | None:
    settings, server = await bot.service.preferences.of_server(server_id), await _server(bot, server_id)
    if server is None or settings.feed is None:
        return None
    shown = [s for s in await bot.service.finder.in_server(server_id) if _is_public(server, settings, s)]
    role = server.get_role(settings.players_role or 0)
    table = next((s for s in shown if s.id == new and vacancies.open_seats(s)), None)
    if role is None or table is None:
        return Outgoing(feed.open_tables(shown, pings=role is not None))
    awake, asleep = await bot.service.subscriptions.wanting_tables(server_id)
    channel = server.get_channel(settings.feed)
    may_mention = role.mentionable or (channel and channel.permissions_for(server.me).mention_everyone)
    if may_mention and not asleep:
        call = "🔔 " + tr("{role}, a new table is open.", role=role.mention)
        return Outgoing(feed.open_tables(shown, pings=True, call=call), role=role.id)
    # The role would wake someone, so those who are awake are pinged by name.
    pings = [id_ for id_ in awake if table.seat_of(id_) is None]
    pings = random.sample(pings, min(len(pings), MOST_PINGED))
    players = " ".join(f"<@{id_}>" for id_ in pings)
    call = "🔔 " + tr("A new table is open: {players}", players=players) if pings else ""
    return Outgoing(feed.open_tables(shown, pings=True, call=call), pings)


@writer("result")
async def write_result(bot: HoldShort, server_id: int, session_id: int) -> Outgoing | None:
    settings, server = await bot.service.preferences.of_server(server_id), await _server(bot, server_id)
    session = await bot.service.sessions.get(session_id)
    return Outgoing(feed.result(session)) if server and _is_public(server, settings, session) else None


@writer("champions")
async def write_champions(bot: HoldShort, server_id: int, season: str) -> Outgoing | None:
    message = await leaderboard.champions(bot.service, server_id, season)
    return Outgoing(message) if message else None


async def _server(bot: HoldShort, server_id: int) -> discord.Guild | None:
    """Return a server once Discord has described it. Posts are delivered from before then."""
    if bot.get_guild(server_id) is None or not bot.is_ready():
        await bot.wait_until_ready()
    return bot.get_guild(server_id)


def _is_public(server: discord.Guild, settings: ServerSettings, session: Session) -> bool:
    """Return whether the feed may name a session: it is in a game channel, or open to the feed's readers."""
    home = server.get_channel_or_thread(session.home_id or 0)
    channel = home.parent if isinstance(home, discord.Thread) else home
    if channel is None or (isinstance(home, discord.Thread) and home.is_private()):
        return False
    if channel.id in settings.channels or channel.permissions_for(server.default_role).view_channel:
        return True
    feed_channel = server.get_channel(settings.feed or 0)
    return feed_channel is not None and _viewers(channel) == _viewers(feed_channel)


def _viewers(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """Return whom a channel lets in or keeps out, by the id of the role or member."""
    rights = ((target.id, overwrite.view_channel) for target, overwrite in channel.overwrites.items())
    return {id_: allowed for id_, allowed in rights if allowed is not None}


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
