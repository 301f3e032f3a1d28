"""Names one session among many, and points to it."""

from bot.model.session import Session
from games.language import tr


def title(session: Session) -> str:
    game = session.game.title
    # Translators: a deal that is played alone, for practice.
    deals = {"solo": tr("{game} practice", game=game), "daily": tr("{game} daily deal", game=game)}
    return deals.get(session.mode) or numbered(game, session.id)


def numbered(game_title: str, session_id: int) -> str:
    return tr("{game} · game {number}", game=game_title, number=session_id)


def link(session: Session) -> str:
    """Return a link to a session. A channel mention would read "unknown" once its thread is archived."""
    if session.channel_deleted:
        return tr("{game} (its channel was deleted)", game=title(session))
    # A lobby is one message among others in its channel.
    path = (
        f"{session.where}/{session.message_id}"
        if session.message_id and not session.channel_id
        else session.where
    )
    return f"[{title(session)}](<https://discord.com/channels/{session.server_id}/{path}>)"


def channel(channel_id: int | None) -> str:
    return f"<#{channel_id}>"
