"""Opens a session's thread."""

from typing import Final

import discord

from bot.client import HoldShort
from bot.model.session import Session
from cogs.ui import links

WEEK_IN_MINUTES: Final = 10080
_THREAD_EXISTS = 160004


async def open_thread(client: HoldShort, session: Session, *, urgent: bool = False) -> int:
    """Open a thread on a session's status message, unless it has one, and return its id."""
    assert session.home_id is not None
    assert session.message_id is not None
    home = client.get_partial_messageable(session.home_id, guild_id=session.server_id)
    await client.pacer.wait(urgent=urgent)
    try:
        await home.get_partial_message(session.message_id).create_thread(
            name=_title(session), auto_archive_duration=WEEK_IN_MINUTES
        )
    except discord.HTTPException as error:
        if error.code != _THREAD_EXISTS:
            raise
    return session.message_id  # A thread has the id of the message that it was opened on.


async def open_forum_post(forum: discord.ForumChannel, session: Session, status: str) -> tuple[int, int]:
    """Open a forum post that begins with a session's status, and return its id and that message's."""
    post = await forum.create_thread(
        name=_title(session), content=status, auto_archive_duration=WEEK_IN_MINUTES
    )
    return post.thread.id, post.message.id


def _title(session: Session) -> str:
    """Return a title with no typed name in it, which could never be taken back from everyone's sidebar."""
    return links.numbered(session.game.title, session.id)
