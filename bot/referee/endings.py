"""How a game ends, and its final order."""

from contextlib import suppress

from bot.model.posts import Post
from bot.model.session import Ending, Part, Progress, Result, SeatRecord, User
from bot.referee.change import Change, UnreadableSession, name
from games.model import Refusal, Seat, ranks


def finish(change: Change, ending: Ending, winner: Seat | None = None) -> None:
    session = change.session
    if session.status == "over":
        return
    if ending == "played" and session.mode == "table" and _nobody_scored(change):
        ending = "silence"
    session.status, session.ending, session.ended_at = "over", ending, change.now
    session.invited = []
    change.forget_checkpoint()
    change.progress = session.progress = Progress(
        unposted=change.progress.unposted, former=change.progress.former
    )
    if ending in ("played", "claimed"):
        _rank(change, winner)
    elif session.steps:
        # The last post shows the board if it can, but a game must be able to end without one.
        with suppress(UnreadableSession):
            change.use(change.table)
    for seat in range(len(session.seats)):
        change.clear_orders(seat)
    change.board_due = True
    change.post(Post(kind="status"))


def claimant(change: Change) -> Seat | None:
    """The one person still playing after others have left, who may take the win at once."""
    people = change.people()
    if len(people) != 1 or change.finishers():
        return None
    return people[0] if any(seat.left for seat in change.session.seats) else None


def claim(change: Change, user: User) -> None:
    seat = change.seat_of(user)
    if claimant(change) != seat:
        raise Refusal("You can take the win only when someone has left, and no other person could still win.")
    change.session.seats[seat].covered = False
    change.note(f"{name(seat)} is the last person playing, and takes the win.")
    finish(change, "claimed", winner=seat)


def _nobody_scored(change: Change) -> bool:
    """Then there is no win to share, and no rating to gain from it."""
    return all(standing.score is None for standing in change.game.standings(change.table.state))


def _rank(change: Change, winner: Seat | None) -> None:
    """Whoever left, or never came back, ranks below all who stayed; the later they left, the higher."""
    session = change.session
    standings = change.game.standings(change.table.state)
    keys = [
        (0, seat.left_step) if _part(seat) == "left" else (1 + (number == winner), -standings[number].rank)
        for number, seat in enumerate(session.seats)
    ]
    change.progress.ranks = ranks(keys)
    for number, (seat, standing) in enumerate(zip(session.seats, standings, strict=True)):
        part = "substitute" if seat.substitute else _part(seat)
        # What the captain achieved in an abandoned seat is nobody's record.
        stats = standing.stats if part == "played" else {}
        rank = change.progress.ranks[number]
        change.results.append(
            Result(number, seat.player_id, part, rank, standing.score, standing.text, stats)
        )
    former = change.progress.former
    for gone, place in zip(former, ranks([(gone.step,) for gone in former]), strict=True):
        part = "substitute" if gone.substitute else "left"
        change.results.append(Result(gone.seat, gone.player_id, part, len(keys) + place, None, "", {}))


def _part(seat: SeatRecord) -> Part:
    return "computer" if seat.pilot else "left" if seat.left or seat.covered else "played"
