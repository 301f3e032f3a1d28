"""A game before it starts."""

from collections.abc import Mapping

from bot.model.posts import Post
from bot.model.session import Config, SeatRecord, Session, User
from bot.referee import endings
from bot.referee.change import Change
from games.autoplay import Pace
from games.contract import TIME_LIMIT, Option
from games.formatting import format_duration, listed
from games.model import Refusal, Seat, Setup
from games.orders import CAPTAIN
from games.reading import parse_name
from games.table import Table

DEADLINE = Option("deadline", "Time for each decision", "seconds", 60, 7 * 24 * 3600)
MOST_INVITED = 25

_CALL_SIGNS = ("Alfa", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel")


def join(change: Change, user: User) -> None:
    session = change.session
    _require_lobby(change)
    if session.seat_of(user.discord_id) is not None:
        raise Refusal("You already have a seat in this game.")
    if session.config.invite_only and session.seats and user.discord_id not in session.invited:
        raise Refusal("This game is by invitation. Ask its host to `/game invite` you.")
    _seat(change, SeatRecord(name=user.name, discord_id=user.discord_id, host=not session.seats))


def add_pilot(change: Change, user: User, pilot: str = CAPTAIN) -> None:
    _require_host(change, user)
    pilot = parse_name(pilot, {name: [name] for name in change.game.pilots}, "a pilot in this game")
    taken = {seat.name.rpartition(" ")[2] for seat in change.session.seats if seat.pilot}
    sign = next((sign for sign in _CALL_SIGNS if sign not in taken), "")
    _seat(change, SeatRecord(name=f"{'Captain' if pilot == CAPTAIN else 'Cadet'} {sign}", pilot=pilot))


def leave(change: Change, user: User) -> None:
    if change.session.status in ("playing", "paused"):
        raise Refusal("This game has started. `/game resign` hands your seat to the captain.")
    _unseat(change, change.seat_of(user))


def remove(change: Change, user: User, seat: Seat) -> None:
    _require_host(change, user)
    removed = change.session.seats[seat].discord_id
    change.session.invited = [guest for guest in change.session.invited if guest != removed]
    _unseat(change, seat)


def invite(change: Change, user: User, guest: int) -> None:
    """In a running game this lets the guest in as a substitute."""
    session = change.session
    if session.status == "lobby" and session.config.invite_only:
        _require_host(change, user)
    else:
        change.seat_of(user)
    if session.seat_of(guest) is not None:
        raise Refusal("They already have a seat in this game.")
    if guest in session.invited:
        raise Refusal("They have already been invited.")
    if len(session.invited) >= MOST_INVITED:
        raise Refusal(f"A game can have {MOST_INVITED} invitations at most.")
    session.invited.append(guest)
    _changed(change)


def choose(change: Change, user: User, text: str) -> None:
    """Make the game's set-up choice for one's own seat."""
    _require_lobby(change)
    seats, choice = change.session.seats, change.game.seat_choice
    own = seats[change.seat_of(user)]
    if choice is None:
        raise Refusal(f"{change.game.title} has nothing to choose before it starts.")
    spellings = {value: [label, value] for value, (label, _) in choice.options.items()}
    value = parse_name(text, spellings, f"a choice of {choice.label.lower()}")
    if any(seat.choice == value for seat in seats if seat is not own):
        raise Refusal(f"Another player has already chosen {choice.options[value][0]}.")
    own.choice = value
    _changed(change)


def configure(
    change: Change,
    user: User,
    length: str | None = None,
    pace: Pace | None = None,
    thread: bool | None = None,
    invite_only: bool | None = None,
    casual: bool | None = None,
    numbers: Mapping[str, int | None] | None = None,
) -> None:
    """Change what is given. `numbers` has the deadline and the game's own options; None unsets one."""
    _require_host(change, user)
    game, config = change.game, change.session.config
    if length is not None:
        config.length = parse_name(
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
    _changed(change)


def check_number(option: Option, number: int) -> int:
    if not option.least <= number <= option.most:
        say = format_duration if option.unit == "seconds" else str
        raise Refusal(f"{option.label} must be from {say(option.least)} to {say(option.most)}.")
    return number


def check_start(change: Change, user: User) -> None:
    _require_host(change, user)
    least = max(2, change.game.players[0])
    if len(change.session.seats) < least:
        raise Refusal(
            f"{change.game.title} needs {least} players here. Wait for someone to join, or press"
            " **Add computer**."
        )


def start(change: Change, user: User, thread_id: int | None = None) -> None:
    check_start(change, user)
    change.session.channel_id = thread_id or change.session.channel_id
    deal(change)
    _changed(change)


def deal(change: Change) -> None:
    """Set the table for the seats as they are, and play up to the first person's decision."""
    session, config = change.session, change.session.config
    table, opening = Table.start(change.game, setup_of(change), change.secrets.seed)
    session.status, session.started_at = "playing", change.now
    if TIME_LIMIT in config.options:
        change.progress.time_at = change.now + config.options[TIME_LIMIT]
    change.use(table)
    change.record(opening)
    change.play_on()


def setup_of(change: Change) -> Setup:
    session = change.session
    return change.game.setup(
        len(session.seats),
        session.config.length,
        options=session.config.options,
        choices=tuple(seat.choice for seat in session.seats),
        mode=session.mode,
    )


def repeat(change: Change, host: User, last: Session) -> None:
    """Make a new lobby a rematch. The other people are invited, since nobody is seated without asking."""
    change.session.config = last.config
    for seat in last.seats:
        if seat.pilot:
            add_pilot(change, host, seat.pilot)
        elif seat.discord_id and seat.discord_id != host.discord_id and seat.left in (None, "resigned"):
            invite(change, host, seat.discord_id)


def cancel(change: Change, user: User) -> None:
    _require_host(change, user)
    endings.finish(change, "cancelled")


def remember_message(change: Change, message_id: int | None) -> None:
    """Note the message that shows the lobby. With None, the courier sends a new one."""
    change.session.message_id = message_id
    # Someone may have joined before the message was known.
    if message_id is None or change.session.revision > 1:
        _changed(change)


def _set_number(config: Config, option: Option, number: int | None) -> None:
    if number is not None:
        check_number(option, number)
    if option is DEADLINE:
        config.deadline = number
    elif number is None:
        config.options.pop(option.id, None)
    else:
        config.options[option.id] = number


def _seat(change: Change, record: SeatRecord) -> None:
    most = change.game.players[-1]
    if len(change.session.seats) >= most:
        raise Refusal(f"This game is full: {change.game.title} seats {most} at most.")
    change.session.seats.append(record)
    _changed(change)


def _unseat(change: Change, seat: Seat) -> None:
    was_host = change.session.seats.pop(seat).host
    people = [record for record in change.session.seats if record.playing]
    if not people:
        endings.finish(change, "cancelled")
        return
    people[0].host |= was_host
    _changed(change)


def _changed(change: Change) -> None:
    change.post(Post(kind="status"))


def _require_lobby(change: Change) -> None:
    change.require_open()
    if change.session.status != "lobby":
        raise Refusal("This game has already started. `/game new` opens another.")


def _require_host(change: Change, user: User) -> None:
    _require_lobby(change)
    seat = change.session.seat_of(user.discord_id)
    if not user.moderator and (seat is None or not change.session.seats[seat].host):
        raise Refusal("Only this game's host, or a moderator, can do that.")
