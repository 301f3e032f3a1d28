"""The steps in a session's log."""

from typing import NamedTuple

from games.model import Seat
from games.table import Agent


class LogEntry(NamedTuple):
    """A stored step. Its text is JSON. One that ends a turn has `scores`, and a compressed `view`."""

    number: int
    seat: Seat
    agent: Agent
    turn: int
    at: float
    took: float | None
    """Seconds that a user took to answer a turn handed to them."""
    action: str | None
    events: str
    draws: str
    scores: str | None
    view: bytes | None


class StepSummary(NamedTuple):
    """As much of a step as a post needs to narrate it."""

    number: int
    seat: Seat
    by: Agent
    action: str
    events: str
    turns: int = 0
    """The turns that it completed."""
    leader: Seat | None = None
    """Who last led alone at the end of a turn, before this step."""
