"""What a session knows of the tournament round that it is a table of."""

from collections.abc import Sequence

from pydantic import BaseModel

from games.model import Seat

WAITING_SHARE = 2 / 3
"""Of a round, for which one player may keep a table waiting. The rest is the others' to finish it in."""
NOTICED_OUTAGE = 30 * 60
"""A shorter outage moves no dates, unless it is a tenth of a round."""


class RoundTerms(BaseModel):
    tournament_id: int
    name: str
    round: int
    table: int
    length: int
    ends_at: float
    credited: float
    """Outages up to this time have been added to `ends_at`."""
    announced_end: float
    """The end that its players were last told of."""
    warned: bool = False
    played_out: bool = False
    """The round has ended, so captains play whatever is left."""
    sealed: bool = False
    """Other tables have the same deal, so the session stays open and secret until the round closes."""
    waiting: bool = False
    """It is sealed, and has been played to its end."""

    time_left: list[float]
    """By seat, the seconds for which its user may still keep the table waiting."""
    awaited: list[Seat] = []
    counted_to: float
    """The time up to which `time_left` has been run down for the seats that are `awaited`."""
    flown: list[Seat] = []
    """The seats that the captain has for good, because their users' time ran out."""


def time_lost(outages: Sequence[tuple[float, float]], since: float, round_length: int) -> float:
    """Return the seconds by which the outages after a moment move a tournament's dates."""
    shortest = min(NOTICED_OUTAGE, round_length / 10)
    return sum(max(0, ended - max(began, since)) for began, ended in outages if ended - began >= shortest)
