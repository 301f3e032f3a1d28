"""Plays whatever needs no user: pilots' seats, absent users' seats, plans and orders."""

from bot.referee.change import Change
from bot.referee.presence import active_seats, is_absent
from bot.referee.recording import record
from games import autoplay
from games.autoplay import Crew
from games.orders import CAPTAIN

TURNS_AT_ONCE = 50
"""Automatic play stops here and a timer carries on, so that one change stays small."""


def crews(change: Change) -> list[Crew]:
    """Return who answers for each seat."""
    session = change.session
    # With everyone absent the captain would finish the game alone, so it waits for them instead.
    covers = session.format.captain_covers and not all(is_absent(change, s) for s in active_seats(change))
    found = []
    for number, seat in enumerate(session.seats):
        if not seat.playing:
            found.append(Crew(seat.pilot or CAPTAIN))
        elif covers and is_absent(change, number):
            found.append(Crew(CAPTAIN, change.orders(number), covering=True))
        else:
            found.append(Crew(orders=change.orders(number)))
    return found


def play_on(change: Change) -> None:
    if change.session.status != "playing":
        return
    table = change.table
    stop = table.state.turn + TURNS_AT_ONCE
    for step in autoplay.advance(table, crews(change), change.session.config.pace, change.rng, TURNS_AT_ONCE):
        record(change, step)
    change.progress.carry_on = table.state.turn >= stop and not table.state.over
