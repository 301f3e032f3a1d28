"""Which seat has which colour."""

from bot.model.session import Session
from games.model import Seat

COLOURS = ("red", "blue", "yellow", "green", "purple", "orange", "sky", "white")
"""By seat, unless players choose. `images.kit.theme` says how each looks."""


def claims(session: Session) -> dict[str, Seat]:
    """Return the seat that has asked for each colour.

    A choice made in this lobby goes before a remembered one, and an earlier seat before a later one.
    Remembered colours count only until the start.
    """
    wishes = [(seat, record.colour) for seat, record in enumerate(session.seats)]
    if session.started_at is None:
        wishes += [
            (seat, record.preferences.colour)
            for seat, record in enumerate(session.seats)
            if not record.colour
        ]
    claimed: dict[str, Seat] = {}
    for seat, colour in wishes:
        if colour in COLOURS:
            claimed.setdefault(colour, seat)
    return claimed


def by_seat(session: Session) -> list[str]:
    """Return each seat's colour: the one it claims, or else its seat number's, or else the first left."""
    seats, claimed = range(len(session.seats)), claims(session)
    held = {seat: COLOURS[seat] for seat in seats if COLOURS[seat] not in claimed}
    held |= {seat: colour for colour, seat in claimed.items()}
    left = (colour for colour in COLOURS if colour not in held.values())
    return [held.get(seat) or next(left) for seat in seats]
