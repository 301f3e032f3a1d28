"""What is known of players' finished sessions and daily deals."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple


class Tally(NamedTuple):
    game_id: str
    games: int
    wins: int


class Rivalry(NamedTuple):
    """How often a player finished ahead of, level with and behind one rival."""

    name: str
    ahead: int
    level: int
    behind: int


class Finished(NamedTuple):
    session_id: int
    game_id: str
    mode: str
    ended_at: float
    home_id: int | None


@dataclass(frozen=True)
class DailyDeal:
    id: int
    day: date
    closes_at: float
    seed: bytes = field(repr=False)


class Try(NamedTuple):
    """One player's try at a daily deal. It has a rank once it has a score; equal scores share one."""

    session_id: int
    discord_id: int
    name: str
    playing: bool
    score: int | None
    rank: int | None
    username: str


class Best(NamedTuple):
    """A player's best score in a server, and when they first made it."""

    discord_id: int
    name: str
    score: int
    at: float
    rank: int
    username: str


class Streak(NamedTuple):
    """Days in a row with a daily score: the run that can still grow, and the longest."""

    discord_id: int
    name: str
    current: int
    longest: int
    username: str = ""
