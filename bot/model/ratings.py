"""Ratings, leaderboards and the results that they are worked out from."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.seats import Part
from games.model import Seat

OVERALL = ALL_TIME = ""


class Scope(NamedTuple):
    """Which sessions a rating counts."""

    game_id: str = OVERALL
    season: str = ALL_TIME


class Rating(NamedTuple):
    mu: float
    sigma: float
    games: int
    wins: int
    points: int


Ratings = dict[tuple[Scope, int], Rating]
"""By scope and player."""


class Placing(NamedTuple):
    player_id: int | None
    part: Part
    rank: int


class RatedSession(NamedTuple):
    """A session that counts, with its players in finishing order."""

    session_id: int
    game_id: str
    ended_at: float
    placings: Sequence[Placing]


class RatingChange(NamedTuple):
    session_id: int
    player_id: int
    before: int
    after: int
    overall: int


class LeaderboardRow(NamedTuple):
    """Equal points share a rank; `place` counts rows from 0."""

    place: int
    rank: int
    player_id: int
    name: str
    points: int
    games: int
    wins: int
    username: str
    discord_id: int | None


class Champions(NamedTuple):
    """Those who share the most points in a scope; nobody if no game was rated."""

    names: list[str]
    points: int


class Outcome(NamedTuple):
    """What the message that ends a session adds to its last position."""

    ratings: dict[Seat, tuple[int, int]]
    """Points before and after."""
    race: list[tuple[int, list[int | None]]]
    """Turns, with everyone's score then."""
