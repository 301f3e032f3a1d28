"""Words the feed's bulletins."""

import random

import discord

from bot.client import HoldShort
from bot.model.preferences import ServerSettings
from bot.model.session import Session
from bot.referee import vacancies
from cogs.commands.stats import champions
from cogs.delivery.bulletins import writer
from cogs.messages import feed
from cogs.messages.turn import Outgoing
from games.language import tr

MOST_PINGED = 25
"""Members who are pinged by name for one table. Of more, so many are drawn."""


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
    message = await champions.message(bot.service, server_id, season)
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
