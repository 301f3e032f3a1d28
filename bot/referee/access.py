"""Who may do what to a session. Each check raises a refusal that says why not."""

from bot.model.actors import User
from bot.model.session import Session
from games.language import tr
from games.model import Refusal, Seat


class NotStarted(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("This game has not started. Press **Start** in its lobby."))


class NotPlaying(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("You are not playing in this game. `/play` finds you a table."))


class NotHost(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("Only this game's host, or a moderator, can do that."))


def moderates(session: Session, actor: User) -> bool:
    """Return whether the actor has a moderator's powers here, which one who is playing has not."""
    return actor.moderator and not session.is_playing(actor.discord_id)


def seat_of(session: Session, actor: User) -> Seat:
    """Return the seat of a user who is still playing in a session that is still open."""
    require_open(session)
    seat = session.seat_of(actor.discord_id)
    if seat is None and session.status == "lobby":
        raise Refusal(tr("You have no seat in this lobby yet. Press **Join** first."))
    if seat is None:
        raise NotPlaying
    if session.seats[seat].left == "banned":
        raise Refusal(
            tr("A ban took your seat in this game. Afterwards you can have it back, if it is still free.")
        )
    if session.seats[seat].left:
        raise Refusal(tr("You have left this game, and the captain flies your seat."))
    if session.seats[seat].resigns_at is not None:
        raise Refusal(tr("You have left this game. For two minutes, `/game resume` takes that back."))
    return seat


def require_open(session: Session) -> None:
    if session.status == "over":
        raise Refusal(tr("This game is over. `/play` finds you another."))


def require_running(session: Session) -> None:
    require_open(session)
    if session.status == "lobby":
        raise NotStarted


def require_unpaused(session: Session) -> None:
    """Refuse during an agreed pause. One that began because nobody was playing is ended by any action."""
    require_not_closing(session)
    require_no_moderator_pause(session)
    if session.status == "paused" and not session.progress.silent:
        raise Refusal(tr("This game is paused. `/game resume` starts it again."))


def require_no_moderator_pause(session: Session) -> None:
    if session.progress.moderator_paused:
        raise Refusal(tr("A moderator has paused this game, and `/moderate resume` starts it again."))


def require_not_closing(session: Session) -> None:
    if session.progress.closing:
        raise Refusal(tr("A moderator is ending this game, and only a moderator can take that back."))


def refuse_in_tournament(session: Session, why: str) -> None:
    if session.tournament:
        raise Refusal(why)


def require_lobby(session: Session) -> None:
    require_open(session)
    if session.status != "lobby":
        raise Refusal(tr("This game has already started. `/play` finds you another."))


def hosts(session: Session, actor: User) -> bool:
    seat = session.seat_of(actor.discord_id)
    organises = session.progress.organiser == session.mark(actor.discord_id)
    return organises or (seat is not None and session.seats[seat].host)


def require_host(session: Session, actor: User) -> None:
    require_lobby(session)
    if not actor.moderator and not session.hosted:
        raise Refusal(
            tr("This table has no host, and starts by itself. `/game new` opens one on your terms.")
        )
    if not actor.moderator and not hosts(session, actor):
        raise NotHost
