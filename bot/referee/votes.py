"""What a table decides together: ending, pausing, and changing pace."""

from contextlib import suppress

from bot.model.posts import Post
from bot.model.session import Session, Topic, User, Vote
from bot.referee import endings, lobby, seating
from bot.referee.change import Change, UnreadableSession, name
from bot.referee.time import clocks
from games.formatting import format_duration, listed
from games.model import Refusal, Seat

BALLOT_LIFE = 2 * 24 * 3600
LIVE_END_BALLOT_LIFE = 15 * 60
"""Or an early offer to call a live game off could be taken up by whoever is about to lose it."""
LONGEST_PAUSE = 30 * 24 * 3600

WORDS: dict[Topic, str] = {
    "end": "end the game with no result",
    "pause": "pause the game",
    "live": "play at live pace",
    "async": "play at async pace",
}


def end(change: Change, user: User) -> None:
    """Needs no position, so it works on a game whose state cannot be read."""
    change.require_open()
    if change.session.status == "lobby":
        lobby.cancel(change, user)
    elif user.moderator:
        change.note("A moderator ended the game.")
        endings.finish(change, "moderated")
    else:
        propose(change, user, "end")


def propose(change: Change, user: User, topic: Topic) -> None:
    """Open a ballot, or agree to the one that is open."""
    seat, session = change.seat_of(user), change.session
    change.require_running()
    if topic == session.config.pace:
        raise Refusal(f"This game is already at {topic} pace.")
    if topic == "pause" and session.status == "paused":
        raise Refusal("This game is already paused. `/game resume` starts it again.")
    vote = _open_ballot(change, topic)
    opened = vote is None
    vote = change.progress.votes[topic] = vote or Vote(opened_at=change.now)
    with suppress(UnreadableSession):
        # Whoever has finished is asked too, or the last to play could call off a match they are losing.
        voters = {*change.people(), *change.finishers()}
        vote.out = [other for other in range(len(session.seats)) if other not in voters]
    if seat not in vote.agreed:
        vote.agreed.append(seat)
    if not (waiting := undecided(session, vote)):
        del change.progress.votes[topic]
        change.note(f"Everyone agrees to {WORDS[topic]}.")
        change.actor = seat
        _carry_out(change, topic)
    elif opened:
        text = f"{name(seat)} asks to {WORDS[topic]}. That needs {listed(map(name, waiting))} to agree."
        change.note(text, button=f"agree={topic}")
        change.buttons.append(f"object={topic}")


def agree(change: Change, user: User, topic: Topic) -> None:
    _require_ballot(change, user, topic)
    propose(change, user, topic)


def object_to(change: Change, user: User, topic: Topic) -> None:
    seat = _require_ballot(change, user, topic)
    del change.progress.votes[topic]
    change.note(f"{name(seat)} does not want to {WORDS[topic]}, so it goes on as it is.")


def resume(change: Change, user: User) -> None:
    """Any one player can end a pause, or it would let one person block the rest."""
    seat = change.seat_of(user)
    if change.session.status != "paused" and not change.session.seats[seat].covered:
        raise Refusal("This game is not paused, and you already have your seat.")
    if change.session.status == "paused":
        seating.unpause(change)
        change.board_due = True
    seating.arrive(change, seat)
    change.play_on()


def undecided(session: Session, vote: Vote) -> list[Seat]:
    """A player who has vanished has no vote to wait for."""
    seats, settled = enumerate(session.seats), {*vote.agreed, *vote.out}
    return [n for n, seat in seats if seat.playing and not seat.covered and n not in settled]


def awaiting(session: Session, seat: Seat, now: float) -> list[Topic]:
    """The open questions that a seat has yet to answer."""
    return [
        topic
        for topic, vote in session.progress.votes.items()
        if now < _closes_at(session, topic) and seat in undecided(session, vote)
    ]


def _open_ballot(change: Change, topic: Topic) -> Vote | None:
    vote = change.progress.votes.get(topic)
    return vote if vote and change.now < _closes_at(change.session, topic) else None


def _closes_at(session: Session, topic: Topic) -> float:
    brief = topic == "end" and session.config.pace == "live"
    return session.progress.votes[topic].opened_at + (LIVE_END_BALLOT_LIFE if brief else BALLOT_LIFE)


def _require_ballot(change: Change, user: User, topic: Topic) -> Seat:
    seat = change.seat_of(user)
    if _open_ballot(change, topic) is None:
        raise Refusal("That question is no longer open.")
    return seat


def _carry_out(change: Change, topic: Topic) -> None:
    session, progress = change.session, change.progress
    if topic == "end":
        endings.finish(change, "agreed")
        return
    if topic == "pause":
        session.status, progress.paused_at = "paused", change.now
        text = "⏸️ The clocks are stopped until a player resumes, or until {when}."
        change.note(text, when=change.now + LONGEST_PAUSE, button="resume")
    else:
        session.config.pace, session.config.deadline = topic, None
        progress.clocks = [clocks.start(session, wait.decision, change.now) for wait in progress.clocks]
        change.note(f"Each decision now has {format_duration(session.config.allowance)}.")
        seating.call_back(change)
        change.board_due = True
        change.play_on()
    change.post(Post(kind="status"))
