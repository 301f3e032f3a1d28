"""A tournament's dates. A round may start early, but its end moves only for an outage or an organiser."""

from collections.abc import Sequence
from math import ceil

from bot.model.rounds import time_lost
from bot.model.tournaments import Tournament
from games.time_units import DAY, HOUR

SIGN_UP = 3 * DAY
"""How long sign-up lasts by default."""
BETWEEN_SEASONS = 2 * DAY


def on_the_hour(moment: float) -> float:
    """Return the first whole hour at or after a moment."""
    return ceil(moment / HOUR) * HOUR


def round_ends(starts_at: float, round_length: int, rounds: int) -> list[float]:
    return [starts_at + round_length * number for number in range(1, rounds + 1)]


def move(tournament: Tournament, seconds: float) -> None:
    """Move every date that is still to come."""
    if tournament.status == "signup":
        tournament.starts_at += seconds
        tournament.credited = tournament.starts_at
    for index in range(max(tournament.round - 1, 0), len(tournament.round_ends)):
        tournament.round_ends[index] += seconds
    tournament.tables_behind = True


def catch_up(tournament: Tournament, outages: Sequence[tuple[float, float]], now: float) -> float:
    """Move the dates by the outages since the start that are not yet counted, and return by how much."""
    lost = time_lost(outages, tournament.credited, tournament.round_length) if tournament.is_open else 0
    if lost:
        move(tournament, lost)
        tournament.credited = max(tournament.credited, now)
    return lost
