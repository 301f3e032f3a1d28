"""A lobby that starts by itself: once it is full, or with no host, once it has waited long enough."""

from bot.model.actors import User
from bot.model.posts import WHEN
from bot.model.session import Session
from bot.referee import access, consent, lobby, lobby_options, news
from bot.referee.change import Change
from games.autoplay import Pace
from games.language import lazy, tr
from games.model import Refusal
from games.time_units import HOUR

GATHERING: dict[Pace, int] = {"async": 12 * HOUR, "live": 5 * 60}
"""Seconds for which a table with no host waits to fill."""


def gathered_at(session: Session) -> float:
    return session.created_at + session.progress.grace + GATHERING[session.config.pace]


def schedule(change: Change) -> None:
    """Set or clear a lobby's starting time, as its seats now stand, and tell its players if that is soon."""
    session, progress = change.session, change.progress
    full = len(session.seats) >= session.capacity and bool(news.everyone(change))
    ready = (full or (not session.hosted and len(session.seats) > 1)) and not consent.unconfirmed(session)
    if (ready, ready and full) == (progress.starts_at is not None, progress.full_announced):
        return
    progress.full_announced, progress.starts_at = ready and full, None
    change.draft.update_status()
    news.withdraw(change, "full")
    if not ready:
        return
    news.withdraw(change, "expiry")
    soonest = change.now + lobby_options.LAST_CALL[session.config.pace]
    progress.starts_at = soonest if full else max(soonest, gathered_at(session))
    others = [seat for seat in news.everyone(change) if seat != change.present]
    if others and progress.starts_at == soonest:
        text = (
            lazy("🛫 The table is full, and starts {when}.", when=WHEN)
            if full
            else lazy("🛫 There are enough to play, so the game starts {when}.", when=WHEN)
        )
        news.tell(change, others, "full", text, when=soonest, listed=False)


def start_if_due(change: Change) -> None:
    schedule(change)
    if change.progress.starts_at is not None and change.now >= change.progress.starts_at:
        lobby.deal(change)
        change.draft.update_status()


def start_with_pilots(change: Change, actor: User) -> None:
    """Fill a table that has no host with pilots, for the one user who waits at it, and start."""
    session = change.session
    access.require_lobby(session)
    seat = access.seat_of(session, actor)
    if session.hosted or len(session.seats) > 1:
        raise Refusal(tr("Someone has joined you, so this table needs no computer players."))
    consent.accept(change, seat)
    while len(session.seats) < session.capacity:
        lobby.seat_pilot(change)
    lobby.deal(change)
