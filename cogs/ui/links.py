"""Names one session among many, and points to it."""

from bot.model.session import Session


def title(session: Session) -> str:
    game = session.game.title
    deals = {"solo": f"{game} practice", "daily": f"{game} daily deal"}
    return deals.get(session.mode, f"{game} · game {session.id}")


def link(session: Session) -> str:
    """Return a link to a session. A channel mention would read "unknown" once its thread is archived."""
    if session.channel_deleted:
        return f"{title(session)} (its channel was deleted)"
    # A lobby is one message among others in its channel.
    path = (
        f"{session.where}/{session.message_id}"
        if session.message_id and not session.channel_id
        else session.where
    )
    return f"[{title(session)}](<https://discord.com/channels/{session.server_id}/{path}>)"
