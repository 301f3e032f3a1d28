"""Works out whether a session's channel can be played in."""

from typing import Literal

import discord

from bot.client import HoldShort
from bot.model.session import Session
from cogs.ui import errors
from games.language import tr

Cause = Literal["deleted", "locked", "forbidden", "absent"]
"""`absent` is a server that is unavailable, or has removed the bot."""

_UNKNOWN_SERVER = 10004


class Unreachable(Exception):
    """A session's channel cannot be played in. The message is for its players."""

    def __init__(self, session: Session, cause: Cause) -> None:
        self.session, self.cause = session, cause
        self.situation = (session.channel_id, session.status, cause)
        """When this changes, the players need telling again."""
        super().__init__(cause)

    def __str__(self) -> str:
        channel = f"<#{self.session.where}>"
        sentences = {
            "deleted": tr("This game's thread or channel has been deleted."),
            "locked": tr("I cannot post in {channel} until a moderator unlocks it.", channel=channel),
            "forbidden": tr("I cannot post in {channel} until a server manager allows it.", channel=channel),
            "absent": tr("I cannot reach this server just now."),
        }
        remedy = tr("The clocks are stopped. Type `/game move` where you want to play on.")
        return f"{sentences[self.cause]} {remedy}"


def cause_of(error: discord.HTTPException) -> Cause:
    if error.code == _UNKNOWN_SERVER:
        return "absent"
    if isinstance(error, discord.NotFound):
        return "deleted"
    return "locked" if error.code in errors.CLOSED_THREAD else "forbidden"


def is_absent(bot: HoldShort, server_id: int) -> bool:
    """Return whether a server is unavailable, or is known to have removed the bot."""
    server = bot.get_guild(server_id)
    return bot.is_in_server(server_id) is False or (server is not None and server.unavailable)


def seems_open(bot: HoldShort, server_id: int, channel_id: int) -> bool:
    """Return whether the cache shows a channel that can be played in. It has no archived threads."""
    server = bot.get_guild(server_id)
    if server is None or is_absent(bot, server_id):
        return False
    channel = server.get_channel_or_thread(channel_id)
    return channel is not None and not is_locked(channel) and may_post(server, channel)


def is_locked(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.locked


def may_post(server: discord.Guild, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Return False if the cached permissions keep the bot from posting in a channel."""
    place = server.get_channel(channel.parent_id if isinstance(channel, discord.Thread) else channel.id)
    if place is None or server.me is None:
        return True
    held = place.permissions_for(server.me)
    sending = held.send_messages_in_threads if isinstance(channel, discord.Thread) else held.send_messages
    return held.view_channel and sending
