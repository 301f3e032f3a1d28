"""How a game ends, and its final order."""

from contextlib import suppress

from bot.service.sitting import Sitting, UnreadableGame, name
from bot.store.posts import Post
from bot.store.records import Ending, Occupant, Part, Person, Progress, Result
from games.model import Refusal, Seat, ranks


def finish(sitting: Sitting, ending: Ending, winner: Seat | None = None) -> None:
    session = sitting.session
    if session.status == "over":
        return
    if ending == "played" and session.mode == "table" and _nobody_scored(sitting):
        ending = "silence"
    session.status, session.ending, session.ended_at = "over", ending, sitting.now
    session.invited = []
    sitting.forget_checkpoint()
    sitting.progress = session.progress = Progress(
        untold=sitting.progress.untold, former=sitting.progress.former
    )
    if ending in ("played", "claimed"):
        _rank(sitting, winner)
    elif session.steps:
        # The last post shows the board if it can, but a game must be able to end without one.
        with suppress(UnreadableGame):
            sitting.use(sitting.table)
    for seat in range(len(session.seats)):
        sitting.clear_orders(seat)
    sitting.board_due = True
    sitting.post(Post(kind="status"))


def claimant(sitting: Sitting) -> Seat | None:
    """The one person still playing after others have left, who may take the win at once."""
    people = sitting.people()
    if len(people) != 1 or sitting.finishers():
        return None
    return people[0] if any(seat.left for seat in sitting.session.seats) else None


def claim(sitting: Sitting, person: Person) -> None:
    seat = sitting.seat_of(person)
    if claimant(sitting) != seat:
        raise Refusal("You can take the win only when someone has left, and no other person could still win.")
    sitting.session.seats[seat].covered = False
    sitting.note(f"{name(seat)} is the last person playing, and takes the win.")
    finish(sitting, "claimed", winner=seat)


def _nobody_scored(sitting: Sitting) -> bool:
    """Then there is no win to share, and no rating to gain from it."""
    return all(standing.score is None for standing in sitting.game.standings(sitting.table.state))


def _rank(sitting: Sitting, winner: Seat | None) -> None:
    """Whoever left, or never came back, ranks below all who stayed; the later they left, the higher."""
    session = sitting.session
    standings = sitting.game.standings(sitting.table.state)
    keys = [
        (0, seat.left_step) if _part(seat) == "left" else (1 + (number == winner), -standings[number].rank)
        for number, seat in enumerate(session.seats)
    ]
    sitting.progress.ranks = ranks(keys)
    for number, (seat, standing) in enumerate(zip(session.seats, standings, strict=True)):
        part = "substitute" if seat.substitute else _part(seat)
        # What the captain achieved in an abandoned seat is nobody's record.
        stats = standing.stats if part == "played" else {}
        rank = sitting.progress.ranks[number]
        sitting.results.append(
            Result(number, seat.player_id, part, rank, standing.score, standing.text, stats)
        )
    former = sitting.progress.former
    for gone, place in zip(former, ranks([(gone.step,) for gone in former]), strict=True):
        part = "substitute" if gone.substitute else "left"
        sitting.results.append(Result(gone.seat, gone.player_id, part, len(keys) + place, None, "", {}))


def _part(seat: Occupant) -> Part:
    return "computer" if seat.pilot else "left" if seat.left or seat.covered else "played"
