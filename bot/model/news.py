"""Something that a player is to be told, apart from a decision that waits for them."""

from pydantic import BaseModel

from bot.model.posts import Note

UNSEATED = "unseated"
"""The topic for a user who was put out of a lobby. Having no seat, they are pinged by direct message."""


class News(BaseModel):
    topic: str
    """Later news on a topic replaces earlier news on it, for one player and session."""
    note: Note
    buttons: list[str] = []
    at: float
    ping_at: float | None = None
    """When a ping that quiet hours or an absence held back is due."""
    listed: bool = True
    """It is shown in `/turns` and the digest. Otherwise they show the state that it tells of."""
