"""Takes a user who is erasing their data out of an open session."""

from bot.errors import UnreadableSession
from bot.model.actors import User
from bot.referee import leaving, lobby, undo
from bot.referee.change import Change
from bot.referee.pilots import play_on
from bot.referee.presence import active_seats


def vacate(change: Change, user: User) -> None:
    """Leave a session for good, under the `user`'s blank name.

    The seat keeps its player's number until the erasure itself.
    """
    session, seat = change.session, change.session.seat_of(user.discord_id)
    if seat is None or session.status == "over":
        return
    if session.status == "lobby":
        lobby.leave(change, user)
        return
    record = session.seats[seat]
    record.name, record.airline, record.away_announced = user.name, None, None
    change.clear_orders(seat)
    change.draft.update_status()
    try:
        if seat in active_seats(change):
            leaving.depart(change, seat, "resigned")
            play_on(change)
    except UnreadableSession:
        record.left = "resigned"
        # A clock holds its player's time zone and quiet hours.
        change.progress.clocks = [clock for clock in change.progress.clocks if clock.decision.seat != seat]
        undo.drop_checkpoint(change)
