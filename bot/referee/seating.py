"""Who sits where: coming back, substitutes and airline names."""

from bot.model.actors import User
from bot.model.seats import Former, SeatRecord
from bot.referee import access, lobby, news
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.pilots import play_on
from bot.referee.time import clocks
from games.language import lazy, tr
from games.model import Refusal, Seat
from games.reading import squash

LONGEST_AIRLINE = 24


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
        unpause(change)


def unpause(change: Change) -> None:
    change.session.status = "playing"
    change.progress.paused_at, change.progress.silent, change.progress.moderator_paused = None, False, False
    clocks.await_users(change.session, change.now, here=[change.present])
    news.withdraw(change, "pause")
    change.draft.note(lazy("▶️ The game goes on."))
    change.draft.update_status()
    ping_again(change)


def ping_again(change: Change) -> None:
    """Ping whoever is to play, since the clocks may be starting again weeks after their first ping."""
    decisions, change.progress.undo_clocks = change.table.decisions, []
    for clock in change.progress.clocks:
        if clock.decision.blocks and clock.decision in decisions:
            clock.ping_at = clocks.awake_at(change.session, clock, change.now)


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


def name_airline(change: Change, actor: User, airline: str) -> None:
    seat, seats = access.seat_of(change.session, actor), change.session.seats
    airline = " ".join(airline.split())
    if not change.game.names_seats:
        raise Refusal(tr("{game} has no airline names.", game=change.game.title))
    if len(airline) > LONGEST_AIRLINE or not squash(airline):
        raise Refusal(
            tr("An airline's name has 1 to {most} characters, with a letter or digit.", most=LONGEST_AIRLINE)
        )
    if seats[seat].name_locked:
        raise Refusal(tr("A moderator has reset your airline's name, so it stays as it is in this game."))
    rivals = [other for other in seats if other is not seats[seat]]
    if any(squash(airline) in (squash(other.shown), squash(other.name)) for other in rivals):
        raise Refusal(tr("Another player in this game already goes by that name."))
    seats[seat].airline = airline
    change.draft.update_status()


def reset_airline(change: Change, actor: User, who: SeatRecord) -> None:
    if not actor.moderator:
        raise Refusal(tr("Only a moderator (Manage Messages) can reset an airline's name."))
    seat = find(change, who)
    seated = change.session.seats[seat]
    if seated.airline is None:
        raise Refusal(tr("That player has not named an airline."))
    seated.airline, seated.name_locked = None, True
    change.log_intervention("reset_name", actor, seat)
    change.draft.update_status()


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
