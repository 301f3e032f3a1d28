"""Which users still have a part in a running session."""

from bot.referee.change import Change
from bot.referee.time import absences
from games.model import Seat


def active_seats(change: Change) -> list[Seat]:
    """Return the seats still in play whose users have not left."""
    game, state = change.game, change.table.state
    return [n for n, seat in enumerate(change.session.seats) if seat.playing and game.in_play(state, n)]


def finished_seats(change: Change) -> list[Seat]:
    """Return the users who have no more to play but may yet win: a deal played out, not a bankrupt."""
    standings, active = change.game.standings(change.table.view()), active_seats(change)
    last = max((standings[seat].rank for seat in active), default=0)
    return [
        number
        for number, seat in enumerate(change.session.seats)
        if seat.playing and number not in active and standings[number].rank <= last
    ]


def is_absent(change: Change, seat: Seat) -> bool:
    """Return whether the captain is to fly for this user for now."""
    if (terms := change.session.tournament) and (terms.played_out or seat in terms.flown):
        return True
    return change.session.seats[seat].covered or absences.captain_flies(change.session, seat, change.now)
