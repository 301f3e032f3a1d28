"""Adds the pings for news to a message."""

from bot.model.posts import Post
from bot.model.session import Session
from cogs.messages.turn import Outgoing
from cogs.ui import text
from cogs.ui.links import link


def add_pings(outgoing: Outgoing, session: Session, post: Post) -> None:
    """Mention the users whom a post has news for, unless it pings them already."""
    told = [session.seats[seat].discord_id for seat in post.tells if seat < len(session.seats)]
    if not (new := [id_ for id_ in told if id_ and id_ not in outgoing.pings]):
        return
    outgoing.pings += new
    mentions, message = " ".join(f"<@{id_}>" for id_ in new), outgoing.message
    if post.kind == "news":
        message.text = f"🔔 {mentions} · {link(session)}\n{message.text}"
    else:
        tail = f" · 🔔 {mentions}"
        message.text = text.clip(message.text, text.MESSAGE_SIZE - text.size(tail)) + tail
