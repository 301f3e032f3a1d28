"""Leaving a running session, a moderator's ending of one, and the two minutes in which either is undone."""

from bot.errors import UnreadableSession
from bot.model.actors import User
from bot.model.posts import WHEN
from bot.model.seats import Departure, SeatRecord
from bot.model.session import Closing
from bot.referee import access, endings, lobby, news, pausing, seating, undo
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.pilots import play_on
from bot.referee.presence import active_seats
from bot.referee.time.clocks import TIME_TO_TAKE_BACK
from games.language import lazy, tr
from games.model import Refusal, Seat


def resign(change: Change, actor: User) -> None:
    """Leave a lobby, or resign. Nothing is played for the seat while that can still be taken back."""
    session = change.session
    if session.status == "lobby":
        lobby.leave(change, actor)
        return
    seat = access.seat_of(session, actor)
    _require_in_play(change, seat)
    # Counted from the deadline if that has passed, or resigning again and again would stop the clock.
    began = min([change.now, *(clock.deadline for clock in session.clocks_on(seat) if clock.decision.blocks)])
    session.seats[seat].resigns_at = until = began + TIME_TO_TAKE_BACK
    text = lazy("🏳️ {player} resigned. That becomes final {when}.", player=name(seat), when=WHEN)
    change.draft.note(text, when=until, buttons=["take_back"])


def remove(change: Change, actor: User, who: SeatRecord) -> None:
    session = change.session
    if session.status == "lobby":
        seating.unseat(change, actor, who)
        return
    seat = seating.find(change, who)
    access.require_running(session)
    if not actor.moderator:
        raise Refusal(tr("Only a moderator can remove a player from a running game."))
    if not session.seats[seat].playing:
        raise Refusal(tr("The computer already flies that seat."))
    if not access.moderates(session, actor):
        raise Refusal(tr("You are playing in this game, so removing a player takes another moderator."))
    change.log_intervention("remove", actor, seat)
    depart(change, seat, "removed")
    play_on(change)


def depart(change: Change, seat: Seat, how: Departure) -> None:
    """Hand a seat to the captain for good, or after a ban until a substitute takes it."""
    seated = change.session.seats[seat]
    _require_in_play(change, seat)
    seated.left, seated.left_step, seated.covered, seated.resigns_at = how, change.session.steps, False, None
    change.clear_orders(seat)
    undo.drop_checkpoint(change)
    removed = [seat] if how in ("removed", "banned") else []
    news.tell(change, removed, f"seat {seat}", _departure_note(how, name(seat)))
    if how == "banned" and change.session.format.captain_covers and not change.session.tournament:
        seated.covered = True
        change.draft.note(
            lazy("The captain flies the seat until a substitute takes it."), buttons=[f"seat={seat}"]
        )
    if (last := endings.claimant(change)) is not None:
        news.tell(
            change,
            [last],
            "claim",
            lazy("{player} may play on, or take the win now.", player=name(last)),
            buttons=["claim"],
        )
    if change.session.status == "paused" and not active_seats(change) and not change.progress.closing:
        pausing.unpause(change)


def end_as_moderator(change: Change, actor: User) -> None:
    """Stop a session, and end it unless that is taken back. Asking a second time ends it at once."""
    session, progress = change.session, change.progress
    if not progress.closing:
        change.log_intervention("end", actor)
    if progress.closing or is_unreadable(change):
        _close(change)
        return
    progress.closing = Closing(at=change.now + TIME_TO_TAKE_BACK, was_paused=session.status == "paused")
    session.status, progress.paused_at = "paused", progress.paused_at or change.now
    text = lazy("🛑 A moderator is ending the game. That becomes final {when}.", when=WHEN)
    change.draft.note(text, when=progress.closing.at, buttons=["take_back"])


def is_unreadable(change: Change) -> bool:
    try:
        change.load_table()
    except UnreadableSession:
        return True
    return False


def take_back(change: Change, actor: User) -> bool:
    """Undo the actor's resignation, or a moderator's ending; return whether there was one to undo."""
    session, progress = change.session, change.progress
    access.require_open(session)
    seat = session.seat_of(actor.discord_id)
    if seat is not None and session.seats[seat].resigns_at is not None:
        session.seats[seat].resigns_at = None
        change.draft.note(lazy("↩️ {player} took back their resignation.", player=name(seat)))
        seating.arrive(change, seat)
    elif (closing := progress.closing) and access.moderates(session, actor):
        progress.closing = None
        change.log_intervention("take_back", actor)
        change.draft.note(lazy("↩️ The moderator is not ending the game after all."))
        if not closing.was_paused:
            pausing.unpause(change)
    else:
        return False
    change.draft.board_due = True
    change.load_table()
    play_on(change)
    return True


def require_take_back(change: Change, actor: User) -> None:
    if not take_back(change, actor):
        raise Refusal(tr("Only whoever did that can take it back, and only within two minutes."))


def make_final(change: Change) -> None:
    """Carry out the resignations and the ending that can no longer be taken back."""
    for seat, seated in enumerate(change.session.seats):
        if seated.resigns_at is not None and seated.resigns_at <= change.now:
            seated.resigns_at = None
            if seat in active_seats(change):
                depart(change, seat, "resigned")
    if change.progress.closing and change.progress.closing.at <= change.now:
        _close(change)


def _close(change: Change) -> None:
    change.draft.note(lazy("A moderator ended the game."))
    endings.finish(change, "moderated")


def _require_in_play(change: Change, seat: Seat) -> None:
    if not change.game.in_play(change.table.state, seat):
        raise Refusal(tr("That seat has no more moves in this game, so its place is already settled."))


def _departure_note(how: Departure, player: str) -> str:
    return {
        "resigned": lazy("{player} resigned. The captain flies the seat, which ranks last.", player=player),
        "removed": lazy(
            "{player} was removed by a moderator. The captain flies the seat, which ranks last.",
            player=player,
        ),
        "gone": lazy(
            "{player} has left the server. The captain flies the seat, which ranks last.", player=player
        ),
        "banned": lazy("{player} was banned by a moderator, and ranks last.", player=player),
    }[how]
