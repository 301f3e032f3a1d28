"""Bans, and the log of what moderators did."""

from typing import Literal, NamedTuple

from bot.model.actors import User

Measure = Literal[
    "ban",
    "unban",
    "pause",
    "resume",
    "deadline",
    "end",
    "take_back",
    "remove",
    "reset_name",
    "cancel",
    "void",
    "cancel_tournament",
    "extend_tournament",
    "remove_entrant",
]
LOG_SIZE = 500
"""The entries that a server's log keeps."""


class Ban(NamedTuple):
    id: int
    server_id: int
    user: User | None
    """None once they have erased their data."""
    moderator_id: int | None
    """The Discord id of whoever gave it."""
    until: float | None
    """None for good."""


class Intervention(NamedTuple):
    """One entry of the log. In one that is read back, a user who has erased their data is None."""

    at: float
    measure: Measure
    moderator: User | None
    player: User | None = None
    session_id: int | None = None
    seconds: int | None = None
    """The length of a ban or of an extension, or the new deadline."""
    tournament: str | None = None
    """Its name."""
