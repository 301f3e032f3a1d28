"""The deadline on a decision, and the timers that watch such things."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from bot.model import ALIASED
from games.model import Decision

TimerKind = Literal[
    "game",
    "ended",
    "news",
    "digest",
    "daily",
    "server",
    "ban",
    "pack",
    "backlog",
    "erasure",
    "feed",
    "streak",
    "tournament",
]


class Calendar(BaseModel):
    """The times that do not count against one clock."""

    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    away: tuple[float, float] | None = None


class Clock(BaseModel):
    """The deadline on a decision that a user must make."""

    model_config = ALIASED

    decision: Decision
    since: float
    credited: float
    """Stoppages up to this time have been added to the deadline."""
    calendar: Calendar
    deadline: float
    remind_at: float | None
    ping_at: float | None = None
    """When a ping that was held back is due."""
    fresh: bool = False
    """It was handed over by someone else, and its user has not acted since."""
    had_grace: bool = False
    """An undo has added time to it, which happens once."""
    firm: bool = False
    """It was running when a moderator changed the deadline, and is never shortened."""
    pinged_for_digest: Annotated[bool, Field(alias="nudged")] = False
    """It was in a digest that could not be delivered, and so had its ping in the channel."""


class Timer(NamedTuple):
    kind: TimerKind
    ref: int
    """The id of what it is for, such as a session, a player, a server or a tournament."""
    due: float
