"""What a table decides together: ending, pausing, and changing pace."""

from contextlib import suppress

from bot.service import clocks, endings, lobby, seating
from bot.service.sitting import Sitting, UnreadableGame, name
from bot.store.posts import Post
from bot.store.records import Ballot, Motion, Person, Session
from games.model import Refusal, Seat
from games.reading import listed, say_duration

BALLOT_LIFE = 2 * 24 * 3600
LIVE_END_BALLOT_LIFE = 15 * 60
"""Or an early offer to call a live game off could be taken up by whoever is about to lose it."""
LONGEST_PAUSE = 30 * 24 * 3600

WORDS: dict[Motion, str] = {
    "end": "end the game with no result",
    "pause": "pause the game",
    "live": "play at live pace",
    "async": "play at async pace",
}


def end(sitting: Sitting, person: Person) -> None:
    """Needs no position, so it works on a game whose state cannot be read."""
    sitting.require_open()
    if sitting.session.status == "lobby":
        lobby.cancel(sitting, person)
    elif person.moderator:
        sitting.note("A moderator ended the game.")
        endings.finish(sitting, "moderated")
    else:
        propose(sitting, person, "end")


def propose(sitting: Sitting, person: Person, motion: Motion) -> None:
    """Open a ballot, or agree to the one that is open."""
    seat, session = sitting.seat_of(person), sitting.session
    sitting.require_running()
    if motion == session.config.pace:
        raise Refusal(f"This game is already at {motion} pace.")
    if motion == "pause" and session.status == "paused":
        raise Refusal("This game is already paused. `/game resume` starts it again.")
    ballot = _open_ballot(sitting, motion)
    opened = ballot is None
    ballot = sitting.progress.ballots[motion] = ballot or Ballot(opened_at=sitting.now)
    with suppress(UnreadableGame):
        # Whoever has finished is asked too, or the last to play could call off a match they are losing.
        voters = {*sitting.people(), *sitting.finishers()}
        ballot.out = [other for other in range(len(session.seats)) if other not in voters]
    if seat not in ballot.ayes:
        ballot.ayes.append(seat)
    if not (waiting := undecided(session, ballot)):
        del sitting.progress.ballots[motion]
        sitting.note(f"Everyone agrees to {WORDS[motion]}.")
        sitting.actor = seat
        _carry_out(sitting, motion)
    elif opened:
        text = f"{name(seat)} asks to {WORDS[motion]}. That needs {listed(map(name, waiting))} to agree."
        sitting.note(text, button=f"agree={motion}")
        sitting.buttons.append(f"object={motion}")


def agree(sitting: Sitting, person: Person, motion: Motion) -> None:
    _require_ballot(sitting, person, motion)
    propose(sitting, person, motion)


def object_to(sitting: Sitting, person: Person, motion: Motion) -> None:
    seat = _require_ballot(sitting, person, motion)
    del sitting.progress.ballots[motion]
    sitting.note(f"{name(seat)} does not want to {WORDS[motion]}, so it goes on as it is.")


def resume(sitting: Sitting, person: Person) -> None:
    """Any one player can end a pause, or it would let one person block the rest."""
    seat = sitting.seat_of(person)
    if sitting.session.status != "paused" and not sitting.session.seats[seat].covered:
        raise Refusal("This game is not paused, and you already have your seat.")
    if sitting.session.status == "paused":
        seating.unpause(sitting)
        sitting.board_due = True
    seating.arrive(sitting, seat)
    sitting.play_on()


def undecided(session: Session, ballot: Ballot) -> list[Seat]:
    """A player who has vanished has no vote to wait for."""
    seats, settled = enumerate(session.seats), {*ballot.ayes, *ballot.out}
    return [n for n, seat in seats if seat.playing and not seat.covered and n not in settled]


def awaiting(session: Session, seat: Seat, now: float) -> list[Motion]:
    """The open questions that a seat has yet to answer."""
    return [
        motion
        for motion, ballot in session.progress.ballots.items()
        if now < _closes_at(session, motion) and seat in undecided(session, ballot)
    ]


def _open_ballot(sitting: Sitting, motion: Motion) -> Ballot | None:
    ballot = sitting.progress.ballots.get(motion)
    return ballot if ballot and sitting.now < _closes_at(sitting.session, motion) else None


def _closes_at(session: Session, motion: Motion) -> float:
    brief = motion == "end" and session.config.pace == "live"
    return session.progress.ballots[motion].opened_at + (LIVE_END_BALLOT_LIFE if brief else BALLOT_LIFE)


def _require_ballot(sitting: Sitting, person: Person, motion: Motion) -> Seat:
    seat = sitting.seat_of(person)
    if _open_ballot(sitting, motion) is None:
        raise Refusal("That question is no longer open.")
    return seat


def _carry_out(sitting: Sitting, motion: Motion) -> None:
    session, progress = sitting.session, sitting.progress
    if motion == "end":
        endings.finish(sitting, "agreed")
        return
    if motion == "pause":
        session.status, progress.paused_at = "paused", sitting.now
        text = "⏸️ The clocks are stopped until a player resumes, or until {when}."
        sitting.note(text, when=sitting.now + LONGEST_PAUSE, button="resume")
    else:
        session.config.pace, session.config.deadline = motion, None
        progress.waits = [clocks.start(session, wait.decision, sitting.now) for wait in progress.waits]
        sitting.note(f"Each decision now has {say_duration(session.config.allowance)}.")
        seating.call_back(sitting)
        sitting.board_due = True
        sitting.play_on()
    sitting.post(Post(kind="status"))
