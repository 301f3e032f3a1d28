"""Reads which seat somebody means."""

import re

from bot.model.session import Session
from cogs.ui import text
from games.language import tr
from games.model import Seat
from games.reading import Ambiguous, Unreadable, parse_name, quoted, squash


def parse_seat(session: Session, typed: str) -> Seat:
    """Read `seat 2`, a mention, a name, an airline's name or a colour, in that order."""
    seats, labels = session.seats, text.labels(session)
    numbered = {f"seat{number + 1}": number for number in range(len(seats))}
    if squash(typed) in numbered:
        return numbered[squash(typed)]
    mention = re.fullmatch(r"\s*<@!?(\d+)>\s*", typed)
    if mention and (seat := session.seat_of(int(mention[1]))) is not None:
        return seat
    named = {number: [labels[number], seat.name] for number, seat in enumerate(seats)}
    exact = [number for number, label in enumerate(labels) if squash(label) == squash(typed)]
    if len(exact) == 1:
        return exact[0]
    coloured = {number: [livery.name] for number, livery in enumerate(text.liveries(session))}
    for spellings in (named, coloured):
        try:
            return parse_name(typed, spellings, tr("a player"))
        except Ambiguous:
            raise Ambiguous(
                tr("{text} could be several players. Pick one from the list.", text=quoted(typed))
            ) from None
        except Unreadable:
            continue
    raise Unreadable(tr("{text} is not a player in this game. Pick one from the list.", text=quoted(typed)))


def format_seat(seat: Seat) -> str:
    """Return what autocomplete sends for a seat, since names need not differ."""
    return f"seat {seat + 1}"


def suggest_seats(session: Session) -> list[tuple[str, str]]:
    return [(label, format_seat(number)) for number, label in enumerate(text.labels(session))]
