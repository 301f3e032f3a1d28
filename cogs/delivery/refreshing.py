"""Edits the posts that play has outdated: the current board, and the notice of an offer that has closed."""

import logging

from bot.client import HoldShort
from bot.errors import StoreError, report
from bot.model.posts import ChannelQueue, Post
from bot.referee.view import Position, SessionView
from cogs.delivery.transport import Transport
from cogs.messages import turn
from cogs.ui import errors
from games.table import dump_view

log = logging.getLogger(__name__)


async def refresh(bot: HoldShort, transport: Transport, queue: ChannelQueue) -> None:
    """Edit a session's outdated posts. It is a courtesy, so an edit that fails is not tried again."""
    outbox, view = bot.service.outbox, await bot.service.sessions.view(queue.session_id)
    session, superseded = view.session, await outbox.board_waits(queue)
    if not isinstance(view.found, Position):
        return
    for shown in await outbox.shown(session.id):
        current = _current(view, shown.post)
        if current is None or (superseded and current.kind == "turn"):
            continue
        channel = bot.get_partial_messageable(shown.channel_id, guild_id=session.server_id)
        try:
            # An edit pings nobody, so it names everyone.
            if outgoing := turn.compose(view, current.model_copy(update={"pings": []})):
                await transport.edit(channel, shown.message_id, session.id, outgoing)
        except (TimeoutError, *errors.TRANSPORT) as error:
            log.warning("A post of game %d stays as it was: %s", session.id, errors.brief(error))
        except StoreError:
            raise
        except Exception as error:
            report(error, f"editing a post of game {session.id}")
        await outbox.refreshed(session.id, shown._replace(post=current))


def _current(view: SessionView, post: Post) -> Post | None:
    """Return the post as it should now be, or None if it needs no edit."""
    state, decisions, acts = view.position
    if view.session.status == "over":
        return post if post.kind == "notice" else None
    if post.kind == "notice":
        return None if any(decision.id in post.announces for decision in decisions) else post
    now = {"view": dump_view(view.game, state).decode(), "decisions": decisions, "acts": acts}
    current = post.model_copy(update=now)
    return None if current == post else current
