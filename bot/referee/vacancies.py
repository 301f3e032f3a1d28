"""The seats that a session offers to anyone in its server."""

from bot.model.session import Session
from games.model import Seat


def open_seats(session: Session) -> int:
    """Count a lobby's free seats, less those that are kept for its guests."""
    if session.status != "lobby" or session.config.invite_only or not session.format.has_channel:
        return 0
    guests = sum(session.seat_of(guest) is None for guest in session.invited)
    return max(0, session.capacity - len(session.seats) - guests)


def vacant_seats(session: Session) -> list[Seat]:
    """Return the seats of a running session that any substitute may take."""
    if session.status not in ("playing", "paused") or session.config.invite_only or session.tournament:
        return []
    return [number for number, seat in enumerate(session.seats) if seat.vacant]


def listing(session: Session) -> object:
    """Return a value that changes whenever the session's lines in the feed do; None if it has none."""
    if free := open_seats(session):
        names = [seat.shown for seat in session.seats]
        return free, names, session.config.model_dump(), session.progress.starts_at, session.home_id
    vacant = [(seat, session.seats[seat].shown) for seat in vacant_seats(session)]
    return (vacant, session.channel_id) if vacant else None
