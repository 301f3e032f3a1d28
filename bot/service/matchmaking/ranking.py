"""Puts open tables in order for one user. It is pure."""

from collections.abc import Iterable, Mapping
from statistics import fmean

from bot.model.preferences import Preferences
from bot.model.session import Session
from bot.referee.time import calendar, clocks
from bot.service.history.rating_model import START
from games.time_units import HOUR

HOURS_ALIKE = 4
POINTS_ALIKE = 200
"""Tables that differ by less than these count as equally good, so that the next test has a say."""
USUAL_NIGHT = (23 * 60, 7 * 60)
"""Assumed of someone who gave a time zone but no quiet hours."""

Points = Mapping[tuple[str, int | None], int]
"""Ratings by game id and player id."""


def best_first(
    tables: Iterable[Session], player_id: int | None, own: Preferences, points: Points, now: float
) -> list[Session]:
    """Sort by shared waking hours, then by similar rating, then by the longest wait."""
    awake = waking_hours(own, now)

    def key(table: Session) -> tuple[int, float, float]:
        people = [seat for seat in table.seats if seat.playing]
        if not people:
            # An organiser's table that is still empty comes last, since it offers no company yet.
            return 24, 0, table.created_at
        apart = max(len(awake - waking_hours(seat.preferences, now)) for seat in people)
        theirs = fmean(points.get((table.game_id, seat.player_id), START) for seat in people)
        gap = abs(theirs - points.get((table.game_id, player_id), START))
        return apart // HOURS_ALIKE, gap // POINTS_ALIKE, table.created_at

    return sorted(tables, key=key)


def waking_hours(preferences: Preferences, now: float) -> set[int]:
    """Return which of the next 24 hours someone is awake for: all, if they have said nothing of it."""
    own = clocks.own_calendar(preferences).model_copy(update={"away": None})
    if own.quiet is None and own.zone != Preferences().zone:
        own.quiet = USUAL_NIGHT
    moments = (now + hour * HOUR for hour in range(24))
    return {hour for hour, moment in enumerate(moments) if calendar.after(own, moment, 0) == moment}
