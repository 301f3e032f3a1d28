"""Who sits where once a game has started: leaving, coming back, substitutes and airline names."""

from bot.service import clocks, endings
from bot.service.sitting import Sitting, name
from bot.store.posts import Post
from bot.store.records import Departure, Former, Occupant, Person
from games.model import Refusal, Seat
from games.reading import squash

LONGEST_AIRLINE = 24

_DEPARTURES: dict[Departure, str] = {
    "resigned": "resigned",
    "removed": "was removed by a moderator",
    "gone": "has left the server",
}


def arrive(sitting: Sitting, seat: Seat) -> None:
    """The seat's person has shown that they are here."""
    occupant = sitting.session.seats[seat]
    if occupant.covered:
        sitting.note(f"{name(seat)} is back at the controls.")
        sitting.post(Post(kind="status"))
    occupant.misses, occupant.covered, sitting.actor = 0, False, seat
    if sitting.progress.silent:
        unpause(sitting)


def unpause(sitting: Sitting) -> None:
    sitting.session.status = "playing"
    sitting.progress.paused_at, sitting.progress.silent = None, False
    sitting.note("▶️ The game goes on.")
    sitting.post(Post(kind="status"))
    call_back(sitting)


def call_back(sitting: Sitting) -> None:
    """The clocks have started again, perhaps weeks after the ping, so whoever is to move gets another."""
    decisions, sitting.progress.undo_waits = sitting.table.decisions, []
    for wait in sitting.progress.waits:
        if wait.decision.blocks and wait.decision in decisions:
            wait.ping_at = clocks.awake_at(sitting.session, wait, sitting.now)


def depart(sitting: Sitting, seat: Seat, how: Departure) -> None:
    """Hand a seat to the captain for good."""
    occupant = sitting.session.seats[seat]
    if not sitting.game.in_play(sitting.table.state, seat):
        raise Refusal("That seat has no more moves in this game, so its place is already settled.")
    occupant.left, occupant.left_step, occupant.covered = how, sitting.session.steps, False
    sitting.clear_orders(seat)
    sitting.forget_checkpoint()
    sitting.note(f"{name(seat)} {_DEPARTURES[how]}. The captain flies the seat, which ranks last.")
    if (last := endings.claimant(sitting)) is not None:
        sitting.note(f"{name(last)} may play on, or take the win now.", button="claim")
    if sitting.session.status == "paused" and not sitting.people():
        unpause(sitting)


def resign(sitting: Sitting, person: Person) -> None:
    depart(sitting, sitting.seat_of(person), "resigned")
    sitting.play_on()


def remove(sitting: Sitting, person: Person, seat: Seat) -> None:
    sitting.require_running()
    if not person.moderator:
        raise Refusal("Only a moderator (Manage Messages) can remove a player from a running game.")
    if not sitting.session.seats[seat].playing:
        raise Refusal("The computer already flies that seat.")
    depart(sitting, seat, "removed")
    sitting.play_on()


def take_seat(sitting: Sitting, person: Person, seat: Seat) -> None:
    """A covered seat's own player comes back, or someone else takes it over."""
    session = sitting.session
    sitting.require_running()
    occupant = session.seats[seat]
    if not occupant.covered or not sitting.game.in_play(sitting.table.state, seat):
        raise Refusal("That seat is no longer free.")
    if occupant.discord_id != person.discord_id:
        if session.seat_of(person.discord_id) is not None:
            raise Refusal("You already have a seat in this game.")
        if session.config.invite_only and person.discord_id not in session.invited:
            raise Refusal("This game is by invitation. Ask a player to `/game invite` you.")
        sitting.progress.former.append(Former(seat, occupant.player_id, session.steps, occupant.substitute))
        session.seats[seat] = Occupant(
            name=person.name,
            discord_id=person.discord_id,
            choice=occupant.choice,
            substitute=True,
            last_step=session.steps,
        )
        sitting.clear_orders(seat)
        sitting.progress.waits = [wait for wait in sitting.progress.waits if wait.decision.seat != seat]
        for ballot in sitting.progress.ballots.values():
            ballot.ayes = [aye for aye in ballot.ayes if aye != seat]
        sitting.note(f"{name(seat)} takes over the empty seat as a substitute.")
        sitting.post(Post(kind="status"))
    arrive(sitting, seat)
    sitting.play_on()


def name_airline(sitting: Sitting, person: Person, airline: str) -> None:
    seat, seats = sitting.seat_of(person), sitting.session.seats
    airline = " ".join(airline.split())
    if not sitting.game.names_seats:
        raise Refusal(f"{sitting.game.title} has no airline names.")
    if len(airline) > LONGEST_AIRLINE or not squash(airline):
        raise Refusal(f"An airline's name has 1 to {LONGEST_AIRLINE} characters, with a letter or digit.")
    if seats[seat].name_locked:
        raise Refusal("A moderator has reset your airline's name, so it stays as it is in this game.")
    if any(squash(other.shown) == squash(airline) for other in seats if other is not seats[seat]):
        raise Refusal("Another player in this game already goes by that name.")
    seats[seat].airline = airline
    sitting.post(Post(kind="status"))


def reset_airline(sitting: Sitting, person: Person, seat: Seat) -> None:
    if not person.moderator:
        raise Refusal("Only a moderator (Manage Messages) can reset an airline's name.")
    occupant = sitting.session.seats[seat]
    if occupant.airline is None:
        raise Refusal("That player has not named an airline.")
    occupant.airline, occupant.name_locked = None, True
    sitting.post(Post(kind="status"))
