"""Who sits where: coming back, substitutes and removal from a lobby."""

from bot.model.actors import User
from bot.model.seats import Former, SeatRecord
from bot.referee import access, lobby, news, pausing
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.pilots import play_on
from bot.referee.time import clocks
from games.language import lazy, tr
from games.model import Refusal, Seat


def arrive(change: Change, seat: Seat) -> None:
    """Note that the seat's user is here, which takes it back from the captain."""
    seated = change.session.seats[seat]
    if seated.covered:
        change.draft.note(lazy("{player} is back at the controls.", player=name(seat)))
        change.draft.update_status()
        news.withdraw(change, f"seat {seat}")
    seated.misses, seated.covered, seated.untried, change.present = 0, False, False, seat
    clocks.note_arrival(change.session, seat, change.now)
    if change.progress.silent and not change.progress.closing:
        pausing.unpause(change)


def unseat(change: Change, actor: User, who: SeatRecord) -> None:
    """Remove a seat from a lobby, and never from a running session."""
    access.require_lobby(change.session)
    lobby.remove(change, actor, find(change, who))


def take_seat(change: Change, actor: User, seat: Seat) -> None:
    """Give a covered seat back to its user, or to a substitute."""
    session = change.session
    access.require_running(change.session)
    seated = session.seats[seat]
    if not seated.covered or not change.game.in_play(change.table.state, seat):
        raise Refusal(tr("That seat is no longer free."))
    if seated.discord_id != actor.discord_id:
        access.refuse_in_tournament(session, tr("A tournament game takes no substitutes."))
        if session.seat_of(actor.discord_id) is not None:
            raise Refusal(tr("You already have a seat in this game."))
        if session.config.invite_only and actor.discord_id not in session.invited:
            raise Refusal(tr("This game is by invitation. Ask a player to `/game invite` you."))
        lobby.require_not_barred(change, actor)
        if session.mark(actor.discord_id) in change.progress.recused:
            raise Refusal(tr("You banned one of this game's players, so you cannot be a substitute in it."))
        banned = seated.left == "banned"
        change.progress.former.append(
            Former(seat, seated.player_id, session.steps, seated.substitute, banned)
        )
        session.seats[seat] = SeatRecord.of(
            actor, choice=seated.choice, colour=seated.colour, substitute=True, last_step=session.steps
        )
        change.clear_orders(seat)
        change.progress.clocks = [clock for clock in change.progress.clocks if clock.decision.seat != seat]
        for vote in change.progress.votes.values():
            vote.agreed = [voter for voter in vote.agreed if voter != seat]
        change.draft.note(lazy("{player} takes over the empty seat as a substitute.", player=name(seat)))
        change.draft.update_status()
    session.seats[seat].left = None  # The runner refuses this while its user's ban lasts.
    arrive(change, seat)
    session.seats[seat].untried = session.seats[seat] is not seated
    play_on(change)


def note_explained(change: Change, seat: Seat, kind: str) -> None:
    explained = change.session.seats[seat].explained
    if explained is not None and kind not in explained:
        explained.append(kind)


def find(change: Change, who: SeatRecord) -> Seat:
    """Return the seat that `who` has now. A lobby's seats may have shifted since the actor looked."""
    for number, seat in enumerate(change.session.seats):
        if (seat.discord_id, seat.name) == (who.discord_id, who.name):
            return number
    raise Refusal(tr("They no longer have a seat in this game."))
