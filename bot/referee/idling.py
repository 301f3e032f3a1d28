"""How long a lobby or a pause may last, and what a lobby does meanwhile."""

from bot.model.posts import WHEN
from bot.model.session import Session
from bot.referee import (
    endings,
    news,
    pausing,
    starting,
)
from bot.referee.change import Change
from bot.referee.time import clocks
from games.autoplay import Pace
from games.language import lazy
from games.model import Seat
from games.time_units import DAY, HOUR

LOBBY_LIFE: dict[Pace, int] = {"async": 3 * DAY, "live": 3 * HOUR}
UNHOSTED_LIVE_LIFE = 30 * 60
"""Whoever asked for a live game is not still there hours later."""
SILENCE_LIFE: dict[Pace, int] = {"async": 7 * DAY, "live": DAY}


def idle_until(session: Session) -> float:
    """Return when a lobby expires, or a pause runs out."""
    pace, progress = session.config.pace, session.progress
    if progress.paused_at is None:
        life = UNHOSTED_LIVE_LIFE if pace == "live" and not session.hosted else LOBBY_LIFE[pace]
        return session.created_at + progress.grace + life
    if not progress.silent:
        return progress.paused_at + pausing.LONGEST_PAUSE
    # Someone who said that they were away has not gone silent, and should find the game still there.
    return max([progress.paused_at + progress.grace, *returns(session)]) + SILENCE_LIFE[pace]


def returns(session: Session) -> list[float]:
    """Return when each user's latest absence ends, or ended."""
    seats = session.seats if session.config.pace == "async" else []
    return [away.until for seat in seats if seat.playing and (away := seat.preferences.away)]


def warning_at(session: Session) -> float:
    if not session.hosted:
        return starting.gathered_at(session)
    return idle_until(session) - LOBBY_LIFE[session.config.pace] * (1 - clocks.REMINDER_SHARE)


def tend_lobby(change: Change) -> None:
    """Start a lobby, expire it or warn that it will, and tell the host of a player who is away."""
    session = change.session
    hosts = [number for number, seat in enumerate(session.seats) if seat.host]
    starting.start_if_due(change)
    if session.status == "lobby" and change.progress.starts_at is None:
        _tend_waiting(change, hosts)
    if session.status != "lobby":
        return
    for seated in session.seats:
        away = seated.preferences.away_at(change.now)
        if (until := away.until if away else None) != seated.away_announced:
            seated.away_announced = until
            change.draft.update_status()
            if until and not seated.host:
                text = lazy(
                    "🏖️ A player in this lobby is away, and back {when}. The lobby shows who.", when=WHEN
                )
                news.tell(change, hosts, "away", text, when=until, listed=False)


def _tend_waiting(change: Change, hosts: list[Seat]) -> None:
    session, expires_at = change.session, idle_until(change.session)
    if change.now >= expires_at:
        endings.finish(change, "expired")
    elif change.now >= warning_at(session) and not change.progress.expiry_announced:
        change.progress.expiry_announced = True
        if session.hosted:
            # Translators: in every note, {when} is a time from now, such as "in 3 hours".
            text = lazy("⏳ This lobby expires {when} unless its host presses **Start**.", when=WHEN)
            news.tell(change, hosts or news.everyone(change), "expiry", text, when=expires_at, listed=False)
        else:
            text = lazy(
                "⏳ Nobody has joined yet. Play with computers now, or wait on: the table closes {when}.",
                when=WHEN,
            )
            news.tell(change, [0], "expiry", text, when=expires_at, buttons=["with_pilots"], listed=False)
