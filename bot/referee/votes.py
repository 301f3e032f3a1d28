"""What the players decide together: ending, pausing, and changing pace."""

from contextlib import suppress

from bot.errors import UnreadableSession
from bot.model.actors import User
from bot.model.posts import WHEN
from bot.model.session import Session, Topic, Vote
from bot.referee import access, endings, leaving, lobby, news, pausing, seating
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.pilots import play_on
from bot.referee.presence import active_seats, finished_seats
from bot.referee.time import clocks
from games.formatting import lazy_duration, lazy_list
from games.language import lazy, tr
from games.model import Refusal, Seat
from games.time_units import DAY

VOTE_LIFE = 2 * DAY
BRIEF_VOTE_LIFE = 15 * 60
"""For a vote in a live game or for live pace, where a late yes could catch someone who has gone."""

_AGREED: dict[Topic, str] = {
    # A resignation gives even a game that is called off a result, so this does not say that there is none.
    "end": lazy("Everyone still playing agrees to end the game."),
    "pause": lazy("Everyone still playing agrees to pause the game."),
    "live": lazy("Everyone still playing agrees to play at live pace."),
    "async": lazy("Everyone still playing agrees to play at async pace."),
}
_LAPSED: dict[Topic, str] = {
    "end": lazy("Not everyone agreed in time to end the game with no result, so it goes on as it is."),
    "pause": lazy("Not everyone agreed in time to pause the game, so it goes on as it is."),
    "live": lazy("Not everyone agreed in time to play at live pace, so it goes on as it is."),
    "async": lazy("Not everyone agreed in time to play at async pace, so it goes on as it is."),
}


def end(change: Change, actor: User) -> None:
    """End a session, or vote to. It needs no position, so it works when the state is unreadable."""
    access.require_open(change.session)
    access.refuse_in_tournament(
        change.session,
        tr(
            "A tournament game is played to its end. `/game resign` forfeits it, and an organiser "
            "can void it."
        ),
    )
    if change.session.status == "lobby":
        lobby.cancel(change, actor)
    elif access.moderates(change.session, actor) or (actor.moderator and leaving.is_unreadable(change)):
        leaving.end_as_moderator(change, actor)
    else:
        propose(change, actor, "end")


def propose(change: Change, actor: User, topic: Topic) -> None:
    """Open a vote, or agree to the one that is open."""
    seat, session = access.seat_of(change.session, actor), change.session
    access.require_running(change.session)
    access.require_not_closing(session)
    access.refuse_in_tournament(
        session, tr("A tournament game keeps to its dates: it cannot pause or change pace.")
    )
    if topic == session.config.pace:
        raise Refusal(
            tr("This game is already at live pace.")
            if topic == "live"
            else tr("This game is already at async pace.")
        )
    if topic == "pause" and session.status == "paused":
        access.require_no_moderator_pause(session)
        raise Refusal(tr("This game is already paused. `/game resume` starts it again."))
    vote = _open_vote(change, topic)
    opened = vote is None
    vote = change.progress.votes[topic] = vote or Vote(opened_at=change.now)
    with suppress(UnreadableSession):
        vote.out = _without_stake(change)
    if seat not in vote.agreed:
        vote.agreed.append(seat)
    change.present = seat
    clocks.note_arrival(session, seat, change.now)
    if not (waiting := undecided(session, vote)):
        _carry_out(change, topic)
    elif opened:
        text = _proposal(topic, name(seat), lazy_list([name(voter) for voter in waiting]))
        buttons = [f"agree={topic}", f"object={topic}"]
        news.tell(
            change, _to_ping(change, topic, waiting), f"vote {topic}", text, buttons=buttons, listed=False
        )


def recount(change: Change) -> None:
    """Carry each vote that was waiting only for players who have since left, vanished or gone out."""
    session = change.session
    for topic in list(change.progress.votes):
        vote = _open_vote(change, topic)
        lapsing = topic == "end" and change.log.entries
        needless = topic == "pause" and session.status == "paused"
        if vote is None or lapsing or needless or change.progress.closing:
            continue
        vote.out = _without_stake(change)
        if not undecided(session, vote) and set(vote.agreed) & set(_voters(session, vote)):
            _carry_out(change, topic)


def _without_stake(change: Change) -> list[Seat]:
    # Whoever has finished is asked too, or the last to play could call off a match they are losing.
    voters = {*active_seats(change), *finished_seats(change)}
    return [seat for seat in range(len(change.session.seats)) if seat not in voters]


def _to_ping(change: Change, topic: Topic, waiting: list[Seat]) -> list[Seat]:
    """Return the voters to ping: none if the same question has just been put to them and has failed."""
    pinged = change.progress.voters_pinged
    if change.now - pinged.get(topic, 0) <= clocks.JUST_NOW:
        return []
    pinged[topic] = change.now
    return waiting


def agree(change: Change, actor: User, topic: Topic) -> None:
    _require_vote(change, actor, topic)
    propose(change, actor, topic)


def object_to(change: Change, actor: User, topic: Topic) -> None:
    change.present = seat = _require_vote(change, actor, topic)
    _close(change, topic, _objection(topic, name(seat)))


def lapse_old(change: Change) -> None:
    for topic in list(change.progress.votes):
        if _open_vote(change, topic) is None:
            _close(change, topic, _LAPSED[topic])


def lapse_offer_to_end(change: Change) -> None:
    """Close an offer to end, now that play has moved on. Otherwise whoever fell behind would take it up."""
    if "end" in change.progress.votes:
        _close(change, "end", lazy("Play has moved on, so the offer to end the game has lapsed."))


def resume(change: Change, actor: User) -> None:
    """End a pause, or take back one's seat or resignation. It needs no vote, or one could block the rest."""
    if leaving.take_back(change, actor):
        return
    access.require_not_closing(change.session)
    seat = access.seat_of(change.session, actor)
    if not change.session.seats[seat].covered:
        access.require_no_moderator_pause(change.session)
        if change.session.status != "paused":
            raise Refusal(tr("This game is not paused, and you already have your seat."))
    seating.arrive(change, seat)
    if change.session.status == "paused" and not change.progress.moderator_paused:
        pausing.unpause(change)
    change.draft.board_due = True
    play_on(change)


def undecided(session: Session, vote: Vote) -> list[Seat]:
    """Return the seats whose agreement is still needed."""
    return [seat for seat in _voters(session, vote) if seat not in vote.agreed]


def _voters(session: Session, vote: Vote) -> list[Seat]:
    """Return the seats that have a vote. A player who has vanished has none."""
    seats = enumerate(session.seats)
    return [n for n, seat in seats if seat.playing and not seat.covered and n not in vote.out]


def awaiting(session: Session, seat: Seat, now: float) -> list[Topic]:
    """Return the open votes that a seat has yet to answer."""
    return [
        topic
        for topic, vote in session.progress.votes.items()
        if now < closes_at(session, topic) and seat in undecided(session, vote)
    ]


def _open_vote(change: Change, topic: Topic) -> Vote | None:
    vote = change.progress.votes.get(topic)
    return vote if vote and change.now < closes_at(change.session, topic) else None


def closes_at(session: Session, topic: Topic) -> float:
    brief = "live" in (topic, session.config.pace)
    return session.progress.votes[topic].opened_at + (BRIEF_VOTE_LIFE if brief else VOTE_LIFE)


def _close(change: Change, topic: Topic, text: str) -> None:
    """Remove a vote, and tell those who had agreed how it turned out."""
    agreed = change.progress.votes.pop(topic).agreed
    news.tell(change, [seat for seat in agreed if change.session.seats[seat].playing], f"vote {topic}", text)


def _require_vote(change: Change, actor: User, topic: Topic) -> Seat:
    seat = access.seat_of(change.session, actor)
    if _open_vote(change, topic) is None:
        raise Refusal(tr("That question is no longer open."))
    return seat


def _carry_out(change: Change, topic: Topic) -> None:
    session, progress = change.session, change.progress
    progress.voters_pinged.pop(topic, None)
    _close(change, topic, _AGREED[topic])
    if topic == "end":
        endings.finish(change, "agreed")
        return
    if topic == "pause":
        session.status, progress.paused_at = "paused", change.now
        text = lazy("⏸️ The clocks are stopped until a player resumes. The pause runs out {when}.", when=WHEN)
        change.draft.note(text, when=change.now + pausing.LONGEST_PAUSE, buttons=["resume"])
    else:
        session.config.pace, session.config.deadline = topic, None
        clocks.await_users(session, change.now, here=clocks.just_seen(session, change.now))
        progress.clocks = [clocks.start(session, clock.decision, change.now) for clock in progress.clocks]
        change.draft.note(
            lazy("Each decision now has {duration}.", duration=lazy_duration(session.config.allowance))
        )
        pausing.ping_again(change)
        change.draft.board_due = True
        play_on(change)
    change.draft.update_status()


def _proposal(topic: Topic, player: str, voters: str) -> str:
    return {
        "end": lazy(
            "{player} asks to end the game with no result. That needs {voters} to agree.",
            player=player,
            voters=voters,
        ),
        "pause": lazy(
            "{player} asks to pause the game. That needs {voters} to agree.", player=player, voters=voters
        ),
        "live": lazy(
            "{player} asks to play at live pace. That needs {voters} to agree.", player=player, voters=voters
        ),
        "async": lazy(
            "{player} asks to play at async pace. That needs {voters} to agree.", player=player, voters=voters
        ),
    }[topic]


def _objection(topic: Topic, player: str) -> str:
    return {
        "end": lazy(
            "{player} does not want to end the game with no result, so it goes on as it is.", player=player
        ),
        "pause": lazy("{player} does not want to pause the game, so it goes on as it is.", player=player),
        "live": lazy("{player} does not want to play at live pace, so it goes on as it is.", player=player),
        "async": lazy("{player} does not want to play at async pace, so it goes on as it is.", player=player),
    }[topic]
