"""What a moderator can do to a running session: pause it, resume it, change its deadline, or ban a player."""

from bot.model.actors import User
from bot.model.posts import WHEN
from bot.model.session import Session
from bot.referee import access, leaving, lobby, lobby_options, news, pausing
from bot.referee.change import Change
from bot.referee.pilots import play_on
from bot.referee.presence import active_seats
from bot.referee.time import clocks
from games.formatting import format_duration, lazy_duration
from games.language import lazy, tr
from games.model import Refusal


def pause(change: Change, actor: User) -> None:
    """Stop the clocks until a moderator resumes, or the longest pause runs out."""
    session, progress = change.session, change.progress
    _require_moderator(change, actor)
    if progress.moderator_paused:
        raise Refusal(tr("A moderator has already paused this game. `/moderate resume` starts it again."))
    session.status, progress.paused_at = "paused", change.now
    progress.silent, progress.moderator_paused = False, True
    progress.votes.pop("pause", None)
    news.withdraw(change, "vote pause")
    text = lazy(
        "⏸️ A moderator has paused the game. The clocks are stopped until one resumes it. Otherwise it"
        " goes on by itself {when}.",
        when=WHEN,
    )
    news.tell(
        change, news.everyone(change), "pause", text, when=change.now + pausing.LONGEST_PAUSE, listed=False
    )
    change.draft.update_status()
    change.log_intervention("pause", actor)


def resume(change: Change, actor: User) -> None:
    _require_moderator(change, actor)
    if change.session.status != "paused":
        raise Refusal(tr("This game is not paused."))
    pausing.unpause(change)
    news.tell(change, news.everyone(change), "pause", lazy("A moderator has ended the pause."))
    change.draft.board_due = True
    play_on(change)
    change.log_intervention("resume", actor)


def set_deadline(change: Change, actor: User, seconds: int) -> None:
    session = change.session
    _require_moderator(change, actor)
    if lobby_options.check_number(lobby_options.DEADLINE, seconds) == session.config.allowance:
        raise Refusal(tr("The deadline is already {duration}.", duration=format_duration(seconds)))
    clocks.set_allowance(session, seconds, change.now)
    text = lazy(
        "⏱️ A moderator has changed the deadline to {duration}. No clock that is running has been shortened.",
        duration=lazy_duration(seconds),
    )
    news.tell(change, news.everyone(change), "deadline", text)
    change.draft.board_due = True
    change.draft.update_status()
    change.log_intervention("deadline", actor, seconds=seconds)


def unseat_banned(change: Change, discord_id: int, moderator_id: int | None) -> None:
    """Take a banned user's seat and invitation. A running session offers the seat to substitutes."""
    session, seat = change.session, change.session.seat_of(discord_id)
    if session.status == "over":
        return
    session.invited = [guest for guest in session.invited if guest != discord_id]
    change.draft.update_status()
    if session.status == "lobby":
        if seat is not None or change.progress.organiser == session.mark(discord_id):
            text = lazy(
                "🚫 A moderator has banned you from this server's games, so you have left this lobby."
            )
            news.tell_unseated(change, discord_id, text)
        lobby.drop_departed(change, [discord_id])
    elif (
        seat is not None and seat in active_seats(change) and not is_spared(session, discord_id, moderator_id)
    ):
        if moderator_id is not None:
            change.progress.recused.append(session.mark(moderator_id))
        leaving.depart(change, seat, "banned")
        play_on(change)


def is_spared(session: Session, discord_id: int, moderator_id: int | None) -> bool:
    """Return whether a banned user keeps their seat, since their moderator has a result at stake."""
    playing = session.status != "lobby" and session.is_playing(discord_id)
    return playing and session.seat_of(moderator_id) is not None


def _require_moderator(change: Change, actor: User) -> None:
    if change.session.status == "lobby":
        raise Refusal(
            tr("This game has not started. `/game options` changes a lobby, and `/game cancel` closes it.")
        )
    access.require_open(change.session)
    access.refuse_in_tournament(
        change.session,
        tr("A tournament game keeps to its dates. `/tournament extend` moves them for everyone."),
    )
    if not access.moderates(change.session, actor):
        raise Refusal(tr("Only a moderator or an organiser who is not playing in this game can do that."))
    access.require_not_closing(change.session)
    change.load_table()
