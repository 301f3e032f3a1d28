"""Names one game among many, and points to it."""

from bot.model.session import Session
from games.registry import GAMES


def title(session: Session) -> str:
    game = GAMES[session.game_id].title
    deals = {"solo": f"{game} practice", "daily": f"{game} daily deal"}
    return deals.get(session.mode, f"{game} · game {session.id}")


def link(session: Session) -> str:
    """A channel mention would read "unknown" once the game's thread has been archived."""
    return f"[{title(session)}](<https://discord.com/channels/{session.server_id}/{session.channel_id}>)"
