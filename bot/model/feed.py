"""What a server's feed remembers, and what its members asked to be told of."""

from datetime import date
from typing import Literal, NamedTuple

from bot.model.preferences import Preferences

Interest = Literal["tables", "streak"]


class FeedState(NamedTuple):
    called_at: float
    """When a new table was last announced."""
    day: date
    """The last day that was considered for a daily post."""
    season: str
    """The season whose champions are announced next."""


class Subscription(NamedTuple):
    id: int
    server_id: int
    channel_id: int
    player_id: int
    discord_id: int
    preferences: Preferences
