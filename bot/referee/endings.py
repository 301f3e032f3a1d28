"""How a session ends, and its final order."""

from contextlib import suppress

from bot.errors import UnreadableSession
from bot.model.actors import User
from bot.model.seats import Part, Result, SeatRecord
from bot.model.session import Ending, Progress
from bot.referee import access, news, undo
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.presence import active_seats, finished_seats
from bot.referee.time import clocks
from games.formatting import lazy_list
from games.language import ENGLISH, call_in, lazy, tr
from games.model import Refusal, Seat, ranks


def finish(change: Change, ending: Ending, winner: Seat | None = None) -> None:
    session = change.session
    if session.status == "over":
        return
    if ending == "played" and session.format.has_channel and _nobody_scored(change):
        ending = "silence"
    if ending == "played" and session.tournament and all(seat.covered for seat in session.seats):
        ending = "silence"
    session.status, session.ending, session.ended_at = "over", ending, change.now
    session.invited = []
    undo.drop_checkpoint(change)
    kept = change.progress
    session.progress = Progress(unposted=kept.unposted, former=kept.former, tournament=kept.tournament)
    for seated in session.seats:
        if seated.resigns_at is not None:
            seated.left, seated.left_step, seated.resigns_at = "resigned", session.steps, None
    if ending in ("played", "claimed"):
        _rank(change, winner, by_standing=True)
    elif session.steps:
        # The last post shows the board if it can, but a game must be able to end without one.
        with suppress(UnreadableSession):
            change.load_table()
            left = any(seated.left in ("resigned", "gone", "banned") for seated in session.seats)
            if left or any(former.banned for former in session.progress.former):
                _rank(change, None, by_standing=False)
    if session.format.has_channel:
        _tell_players(change)
    for seat in range(len(session.seats)):
        change.clear_orders(seat)
    change.draft.board_due = True
    change.draft.update_status()


def claimant(change: Change) -> Seat | None:
    """Return the one user still playing after others have left, who may take the win at once."""
    active = active_seats(change)
    if len(active) != 1 or finished_seats(change) or change.table.sealed:
        return None
    return active[0] if any(seat.left for seat in change.session.seats) else None


def claim(change: Change, actor: User) -> None:
    seat = access.seat_of(change.session, actor)
    access.require_not_closing(change.session)
    access.require_no_moderator_pause(change.session)
    if claimant(change) != seat:
        raise Refusal(
            tr("You can take the win only when someone has left, and no other person could still win.")
        )
    change.session.seats[seat].covered, change.present = False, seat
    change.draft.note(lazy("{player} is the last person playing, and takes the win.", player=name(seat)))
    finish(change, "claimed", winner=seat)


def _nobody_scored(change: Change) -> bool:
    """Return whether no seat has a score, which leaves no win to share and no rating to gain."""
    return all(standing.score is None for standing in change.game.standings(change.table.state))


def _tell_players(change: Change) -> None:
    session, ranks = change.session, change.progress.ranks
    users = news.everyone(change)
    if session.config.pace == "live" and session.steps:
        users = [seat for seat in users if seat not in clocks.just_seen(session, change.now)]
    if not session.steps:
        text = (
            lazy("This lobby has expired.")
            if session.ending == "expired"
            else lazy("This lobby has been closed.")
        )
    elif ranks:
        winners = lazy_list([name(seat) for seat, rank in enumerate(ranks) if rank == 1])
        text = lazy("🏁 The game is over. First place: {winners}.", winners=winners)
    else:
        text = lazy("🏁 The game has ended with no result.")
    others = any(seat != change.present for seat in users)
    change.draft.news.clear()
    news.tell(change, users, "result", text, noted=others and not session.steps)


def _rank(change: Change, winner: Seat | None, *, by_standing: bool) -> None:
    """Work out the results. Whoever left ranks below all who stayed; the later they left, the higher.

    In a session that was called off, those who stayed are level and nobody has a record.
    """
    session = change.session
    standings = call_in(ENGLISH, change.game.standings, change.table.state)
    # A deal that the captain finished is the captain's work, so it ranks below those that users finished.
    flown = session.tournament.flown if session.tournament and not session.format.captain_covers else []
    places = [standing.rank if by_standing else 0 for standing in standings]
    for number, standing in enumerate(standings):
        if flown and (number in flown or standing.score is None):
            places[number] += len(standings)
    keys = [
        (False, False, seat.left_step) if _part(seat) == "left" else (True, n == winner, -places[n])
        for n, seat in enumerate(session.seats)
    ]
    change.progress.ranks = ranks(keys)
    for number, (seat, standing) in enumerate(zip(session.seats, standings, strict=True)):
        part = "substitute" if seat.substitute else _part(seat)
        # What the captain achieved in an abandoned seat is nobody's record.
        stats = standing.stats if part == "played" and by_standing and number not in flown else {}
        rank = change.progress.ranks[number]
        change.results.append(
            Result(number, seat.player_id, part, rank, standing.score, standing.text, stats)
        )
    former = change.progress.former
    for gone, place in zip(former, ranks([(gone.step,) for gone in former]), strict=True):
        part = "substitute" if gone.substitute else "left"
        change.results.append(Result(gone.seat, gone.player_id, part, len(keys) + place, None, "", {}))


def _part(seat: SeatRecord) -> Part:
    if seat.pilot:
        return "computer"
    return "left" if seat.left or seat.covered else "played"
