"""Going away and coming back, and the allowance of stopped clock."""

from bot.model.preferences import Away, AwayMode, Preferences
from bot.model.session import Session
from games.formatting import format_duration
from games.language import tr
from games.model import Refusal, Seat
from games.time_units import DAY, HOUR

SHORTEST = HOUR
LONGEST = 14 * DAY
ALLOWANCE = 30 * DAY
"""Stopped clock in any `YEAR`. Letting the captain fly holds nobody up, so it has no limit."""
YEAR = 365 * DAY


def leave(preferences: Preferences, now: float, seconds: int, mode: AwayMode) -> None:
    """Begin an absence now, in place of any that is under way."""
    if not SHORTEST <= seconds <= LONGEST:
        limits = tr(
            "You can be away for {least} to {most} at a time.",
            least=format_duration(SHORTEST),
            most=format_duration(LONGEST),
        )
        if seconds < 0:
            raise Refusal(" ".join([tr("That time has passed."), limits]))
        if seconds > YEAR:
            raise Refusal(" ".join([tr("That is over a year from now."), limits]))
        raise Refusal(
            " ".join([tr("That is {duration} from now.", duration=format_duration(seconds)), limits])
        )
    come_back(preferences, now)
    if mode == "clock" and seconds > (left := allowance_left(preferences, now)):
        allowance = format_duration(ALLOWANCE)
        if left >= SHORTEST:
            said = tr(
                "You have {left} left of the {allowance} a year for which your clock can stop.",
                left=format_duration(left),
                allowance=allowance,
            )
        else:
            said = tr(
                "You have none left of the {allowance} a year for which your clock can stop.",
                allowance=allowance,
            )
        raise Refusal(
            " ".join([said, tr("Choose a shorter time, or let the captain fly, which has no limit.")])
        )
    preferences.holidays = _holidays(preferences, now)
    preferences.away = Away(began=now, until=now + seconds, mode=mode)


def come_back(preferences: Preferences, now: float) -> None:
    """End an absence. The days that were not used go back to the allowance."""
    if away := preferences.away_at(now):
        away.until = now


def captain_flies(session: Session, seat: Seat, now: float) -> bool:
    """Return whether the seat's user is away, and has asked the captain to play or is in a tournament."""
    away = session.seats[seat].preferences.away_at(now)
    asked = away is not None and (away.mode == "captain" or session.tournament is not None)
    return asked and session.config.pace == "async" and session.format.captain_covers


def allowance_left(preferences: Preferences, now: float) -> int:
    used = sum(until - max(began, now - YEAR) for began, until in _holidays(preferences, now))
    return max(0, round(ALLOWANCE - used))


def _holidays(preferences: Preferences, now: float) -> list[tuple[float, float]]:
    away = preferences.away
    latest = [(away.began, away.until)] if away and away.mode == "clock" else []
    return [(began, until) for began, until in (*preferences.holidays, *latest) if until > now - YEAR]
