"""Who sits where once a game has started: leaving, coming back, substitutes and airline names."""

from bot.model.posts import Post
from bot.model.session import Departure, Former, SeatRecord, User
from bot.referee import endings
from bot.referee.change import Change, name
from bot.referee.time import clocks
from games.model import Refusal, Seat
from games.reading import squash

LONGEST_AIRLINE = 24

_DEPARTURES: dict[Departure, str] = {
    "resigned": "resigned",
    "removed": "was removed by a moderator",
    "gone": "has left the server",
}


def arrive(change: Change, seat: Seat) -> None:
    """The seat's person has shown that they are here."""
    record = change.session.seats[seat]
    if record.covered:
        change.note(f"{name(seat)} is back at the controls.")
        change.post(Post(kind="status"))
    record.misses, record.covered, change.actor = 0, False, seat
    if change.progress.silent:
        unpause(change)


def unpause(change: Change) -> None:
    change.session.status = "playing"
    change.progress.paused_at, change.progress.silent = None, False
    change.note("▶️ The game goes on.")
    change.post(Post(kind="status"))
    call_back(change)


def call_back(change: Change) -> None:
    """The clocks have started again, perhaps weeks after the ping, so whoever is to move gets another."""
    decisions, change.progress.undo_clocks = change.table.decisions, []
    for wait in change.progress.clocks:
        if wait.decision.blocks and wait.decision in decisions:
            wait.ping_at = clocks.awake_at(change.session, wait, change.now)


def depart(change: Change, seat: Seat, how: Departure) -> None:
    """Hand a seat to the captain for good."""
    record = change.session.seats[seat]
    if not change.game.in_play(change.table.state, seat):
        raise Refusal("That seat has no more moves in this game, so its place is already settled.")
    record.left, record.left_step, record.covered = how, change.session.steps, False
    change.clear_orders(seat)
    change.forget_checkpoint()
    change.note(f"{name(seat)} {_DEPARTURES[how]}. The captain flies the seat, which ranks last.")
    if (last := endings.claimant(change)) is not None:
        change.note(f"{name(last)} may play on, or take the win now.", button="claim")
    if change.session.status == "paused" and not change.people():
        unpause(change)


def resign(change: Change, user: User) -> None:
    depart(change, change.seat_of(user), "resigned")
    change.play_on()


def remove(change: Change, user: User, seat: Seat) -> None:
    change.require_running()
    if not user.moderator:
        raise Refusal("Only a moderator (Manage Messages) can remove a player from a running game.")
    if not change.session.seats[seat].playing:
        raise Refusal("The computer already flies that seat.")
    depart(change, seat, "removed")
    change.play_on()


def take_seat(change: Change, user: User, seat: Seat) -> None:
    """A covered seat's own player comes back, or someone else takes it over."""
    session = change.session
    change.require_running()
    record = session.seats[seat]
    if not record.covered or not change.game.in_play(change.table.state, seat):
        raise Refusal("That seat is no longer free.")
    if record.discord_id != user.discord_id:
        if session.seat_of(user.discord_id) is not None:
            raise Refusal("You already have a seat in this game.")
        if session.config.invite_only and user.discord_id not in session.invited:
            raise Refusal("This game is by invitation. Ask a player to `/game invite` you.")
        change.progress.former.append(Former(seat, record.player_id, session.steps, record.substitute))
        session.seats[seat] = SeatRecord(
            name=user.name,
            discord_id=user.discord_id,
            choice=record.choice,
            substitute=True,
            last_step=session.steps,
        )
        change.clear_orders(seat)
        change.progress.clocks = [wait for wait in change.progress.clocks if wait.decision.seat != seat]
        for vote in change.progress.votes.values():
            vote.agreed = [aye for aye in vote.agreed if aye != seat]
        change.note(f"{name(seat)} takes over the empty seat as a substitute.")
        change.post(Post(kind="status"))
    arrive(change, seat)
    change.play_on()


def name_airline(change: Change, user: User, airline: str) -> None:
    seat, seats = change.seat_of(user), change.session.seats
    airline = " ".join(airline.split())
    if not change.game.names_seats:
        raise Refusal(f"{change.game.title} has no airline names.")
    if len(airline) > LONGEST_AIRLINE or not squash(airline):
        raise Refusal(f"An airline's name has 1 to {LONGEST_AIRLINE} characters, with a letter or digit.")
    if seats[seat].name_locked:
        raise Refusal("A moderator has reset your airline's name, so it stays as it is in this game.")
    if any(squash(other.shown) == squash(airline) for other in seats if other is not seats[seat]):
        raise Refusal("Another player in this game already goes by that name.")
    seats[seat].airline = airline
    change.post(Post(kind="status"))


def reset_airline(change: Change, user: User, seat: Seat) -> None:
    if not user.moderator:
        raise Refusal("Only a moderator (Manage Messages) can reset an airline's name.")
    record = change.session.seats[seat]
    if record.airline is None:
        raise Refusal("That player has not named an airline.")
    record.airline, record.name_locked = None, True
    change.post(Post(kind="status"))
