"""A game before it starts."""

from collections.abc import Mapping

from bot.service import endings
from bot.service.sitting import Sitting
from bot.store.posts import Post
from bot.store.records import Config, Occupant, Person, Session
from games.autoplay import Pace
from games.contract import TIME_LIMIT, Option
from games.model import Refusal, Seat, Setup
from games.orders import CAPTAIN
from games.reading import listed, read_name, say_duration
from games.table import Table

DEADLINE = Option("deadline", "Time for each decision", "seconds", 60, 7 * 24 * 3600)
MOST_INVITED = 25

_CALL_SIGNS = ("Alfa", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel")


def join(sitting: Sitting, person: Person) -> None:
    session = sitting.session
    _require_lobby(sitting)
    if session.seat_of(person.discord_id) is not None:
        raise Refusal("You already have a seat in this game.")
    if session.config.invite_only and session.seats and person.discord_id not in session.invited:
        raise Refusal("This game is by invitation. Ask its host to `/game invite` you.")
    _seat(sitting, Occupant(name=person.name, discord_id=person.discord_id, host=not session.seats))


def add_pilot(sitting: Sitting, person: Person, pilot: str = CAPTAIN) -> None:
    _require_host(sitting, person)
    pilot = read_name(pilot, {name: [name] for name in sitting.game.pilots}, "a pilot in this game")
    taken = {seat.name.rpartition(" ")[2] for seat in sitting.session.seats if seat.pilot}
    sign = next((sign for sign in _CALL_SIGNS if sign not in taken), "")
    _seat(sitting, Occupant(name=f"{'Captain' if pilot == CAPTAIN else 'Cadet'} {sign}", pilot=pilot))


def leave(sitting: Sitting, person: Person) -> None:
    if sitting.session.status in ("playing", "paused"):
        raise Refusal("This game has started. `/game resign` hands your seat to the captain.")
    _unseat(sitting, sitting.seat_of(person))


def remove(sitting: Sitting, person: Person, seat: Seat) -> None:
    _require_host(sitting, person)
    removed = sitting.session.seats[seat].discord_id
    sitting.session.invited = [guest for guest in sitting.session.invited if guest != removed]
    _unseat(sitting, seat)


def invite(sitting: Sitting, person: Person, guest: int) -> None:
    """In a running game this lets the guest in as a substitute."""
    session = sitting.session
    if session.status == "lobby" and session.config.invite_only:
        _require_host(sitting, person)
    else:
        sitting.seat_of(person)
    if session.seat_of(guest) is not None:
        raise Refusal("They already have a seat in this game.")
    if guest in session.invited:
        raise Refusal("They have already been invited.")
    if len(session.invited) >= MOST_INVITED:
        raise Refusal(f"A game can have {MOST_INVITED} invitations at most.")
    session.invited.append(guest)
    _changed(sitting)


def choose(sitting: Sitting, person: Person, text: str) -> None:
    """Make the game's set-up choice for one's own seat."""
    _require_lobby(sitting)
    seats, choice = sitting.session.seats, sitting.game.seat_choice
    own = seats[sitting.seat_of(person)]
    if choice is None:
        raise Refusal(f"{sitting.game.title} has nothing to choose before it starts.")
    spellings = {value: [label, value] for value, (label, _) in choice.options.items()}
    value = read_name(text, spellings, f"a choice of {choice.label.lower()}")
    if any(seat.choice == value for seat in seats if seat is not own):
        raise Refusal(f"Another player has already chosen {choice.options[value][0]}.")
    own.choice = value
    _changed(sitting)


def configure(
    sitting: Sitting,
    person: Person,
    length: str | None = None,
    pace: Pace | None = None,
    thread: bool | None = None,
    invite_only: bool | None = None,
    casual: bool | None = None,
    numbers: Mapping[str, int | None] | None = None,
) -> None:
    """Change what is given. `numbers` has the deadline and the game's own options; None unsets one."""
    _require_host(sitting, person)
    game, config = sitting.game, sitting.session.config
    if length is not None:
        config.length = read_name(
            length, {name: [name] for name in game.lengths}, f"a length of {game.title}"
        )
    if pace is not None and pace != config.pace:
        config.pace, config.deadline = pace, None
    for flag, value in (("thread", thread), ("invite_only", invite_only), ("casual", casual)):
        if value is not None:
            setattr(config, flag, value)
    options = {option.id: option for option in (DEADLINE, *game.options)}
    for option_id, number in (numbers or {}).items():
        if option_id not in options:
            known = listed(option.label.lower() for option in options.values())
            raise Refusal(f"{game.title} has no {option_id.replace('_', ' ')} to set. It has: {known}.")
        _set_number(config, options[option_id], number)
    _changed(sitting)


def check_number(option: Option, number: int) -> int:
    if not option.least <= number <= option.most:
        say = say_duration if option.unit == "seconds" else str
        raise Refusal(f"{option.label} must be from {say(option.least)} to {say(option.most)}.")
    return number


def check_start(sitting: Sitting, person: Person) -> None:
    _require_host(sitting, person)
    least = max(2, sitting.game.players[0])
    if len(sitting.session.seats) < least:
        raise Refusal(
            f"{sitting.game.title} needs {least} players here. Wait for someone to join, or press"
            " **Add computer**."
        )


def start(sitting: Sitting, person: Person, thread_id: int | None = None) -> None:
    check_start(sitting, person)
    sitting.session.channel_id = thread_id or sitting.session.channel_id
    deal(sitting)
    _changed(sitting)


def deal(sitting: Sitting) -> None:
    """Set the table for the seats as they are, and play up to the first person's decision."""
    session, config = sitting.session, sitting.session.config
    table, opening = Table.start(sitting.game, setup_of(sitting), sitting.vault.seed)
    session.status, session.started_at = "playing", sitting.now
    if TIME_LIMIT in config.options:
        sitting.progress.time_at = sitting.now + config.options[TIME_LIMIT]
    sitting.use(table)
    sitting.record(opening)
    sitting.play_on()


def setup_of(sitting: Sitting) -> Setup:
    session = sitting.session
    return sitting.game.setup(
        len(session.seats),
        session.config.length,
        options=session.config.options,
        choices=tuple(seat.choice for seat in session.seats),
        mode=session.mode,
    )


def repeat(sitting: Sitting, host: Person, last: Session) -> None:
    """Make a new lobby a rematch. The other people are invited, since nobody is seated without asking."""
    sitting.session.config = last.config
    for seat in last.seats:
        if seat.pilot:
            add_pilot(sitting, host, seat.pilot)
        elif seat.discord_id and seat.discord_id != host.discord_id and seat.left in (None, "resigned"):
            invite(sitting, host, seat.discord_id)


def cancel(sitting: Sitting, person: Person) -> None:
    _require_host(sitting, person)
    endings.finish(sitting, "cancelled")


def remember_message(sitting: Sitting, message_id: int | None) -> None:
    """Note the message that shows the lobby. With None, the courier sends a new one."""
    sitting.session.message_id = message_id
    # Someone may have joined before the message was known.
    if message_id is None or sitting.session.revision > 1:
        _changed(sitting)


def _set_number(config: Config, option: Option, number: int | None) -> None:
    if number is not None:
        check_number(option, number)
    if option is DEADLINE:
        config.deadline = number
    elif number is None:
        config.options.pop(option.id, None)
    else:
        config.options[option.id] = number


def _seat(sitting: Sitting, occupant: Occupant) -> None:
    most = sitting.game.players[-1]
    if len(sitting.session.seats) >= most:
        raise Refusal(f"This game is full: {sitting.game.title} seats {most} at most.")
    sitting.session.seats.append(occupant)
    _changed(sitting)


def _unseat(sitting: Sitting, seat: Seat) -> None:
    was_host = sitting.session.seats.pop(seat).host
    people = [occupant for occupant in sitting.session.seats if occupant.playing]
    if not people:
        endings.finish(sitting, "cancelled")
        return
    people[0].host |= was_host
    _changed(sitting)


def _changed(sitting: Sitting) -> None:
    sitting.post(Post(kind="status"))


def _require_lobby(sitting: Sitting) -> None:
    sitting.require_open()
    if sitting.session.status != "lobby":
        raise Refusal("This game has already started. `/game new` opens another.")


def _require_host(sitting: Sitting, person: Person) -> None:
    _require_lobby(sitting)
    seat = sitting.session.seat_of(person.discord_id)
    if not person.moderator and (seat is None or not sitting.session.seats[seat].host):
        raise Refusal("Only this game's host, or a moderator, can do that.")
