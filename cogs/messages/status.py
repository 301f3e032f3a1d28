"""The one message that a game keeps in the channel where it was opened: first its lobby, then its status."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from bot.model import colours, durations
from bot.model.session import Ending, Session
from bot.referee import idling
from bot.referee.view import SessionView
from cogs.messages import house_rules, lesson
from cogs.messages.presenter import PRESENTERS
from cogs.ui import links, text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message, rules_button
from games.ace import ACE
from games.autoplay import Pace
from games.contract import Game, Option
from games.formatting import format_duration, format_percent, listed
from games.language import lazy, lazyc, tr, trn
from games.orders import describe_starting_orders
from images.kit.theme import LIVERY_OF

PACES: dict[Pace, str] = {
    "async": lazy("A turn at a time, over days; turns with nothing to decide play themselves"),
    "live": lazy("In one sitting; everyone rolls their own dice"),
}
_WITH_PILOTS = Button(lazy("Play with computers"), Handler("with_pilots"), emoji="🤖")
_LEAVE = Button(lazy("Leave"), Handler("leave"))
_ASK_ME = Button(lazy("Ask me instead"), Handler("starting_orders", "off"), emoji="📋")
_HOSTED = (
    Button(lazyc("button: start the game", "Start"), Handler("start"), "primary"),
    Button(lazy("Add computer"), Handler("pilot", "captain")),
    Button(lazy("Add ace"), Handler("pilot", ACE)),
    _LEAVE,
    Button(lazy("Options"), Handler("options"), emoji="⚙️", new_row=True),
)
_SHAPES = {
    "circle": lazy("Circle"),
    "square": lazyc("a shape", "Square"),
    "diamond": lazy("Diamond"),
    "hexagon": lazy("Hexagon"),
    "pentagon": lazy("Pentagon"),
    "shield": lazy("Shield"),
    "triangle": lazy("Triangle"),
    "star": lazy("Star"),
}
_UNFINISHED: dict[Ending | None, str] = {
    "cancelled": lazy("This lobby was closed."),
    "expired": lazy("This lobby expired before the game started."),
    "agreed": lazy("The players agreed to end this game."),
    "moderated": lazy("This game was called off."),
    "silence": lazy("This game closed because nobody was playing."),
}


def status(session: Session, pings: Sequence[int] = ()) -> Message:
    """Write the message. `pings` are the guests whom a new lobby notifies."""
    game = session.game
    heading = "## ✈️ " + links.numbered(game.title, session.id)
    if session.status == "lobby":
        return _lobby(session, game, heading, pings)
    if seated := session.tournament:
        heading = "### 🏆 " + tr(
            "{tournament} · round {round}, table {table}",
            tournament=text.escaped(seated.name, 40),
            round=seated.round,
            table=seated.table,
        )
    thread = f"<#{session.channel_id}>" if session.channel_id not in (None, session.home_id) else ""
    if session.status == "paused":
        state = (tr("Paused in {thread}", thread=thread) if thread else tr("Paused")) + f" · {terms(session)}"
    elif session.status != "over":
        state = (
            tr("In play in {thread}", thread=thread) if thread else tr("In play")
        ) + f" · {terms(session)}"
    elif session.progress.void:
        state = tr("This game is void.")
    elif ranks := session.progress.ranks:
        winners = listed(n for n, r in zip(text.names(session), ranks, strict=True) if r == 1)
        state = (
            # Translators: {thread} is a link to a Discord thread.
            tr("Won by {winners} in {thread}.", winners=winners, thread=thread)
            if thread
            else tr("Won by {winners}.", winners=winners)
        )
    else:
        state = str(_UNFINISHED[session.ending])
    # The post that first offered a seat soon scrolls away, and in a thread only its players read it.
    free: list[Control] = [
        Button(tr("Substitute for {player}", player=label), Handler("seat", str(seat)), "success")
        for seat, label in enumerate(text.labels(session))
        if session.seats[seat].vacant and session.status != "over" and not session.tournament
    ]
    return Message("\n".join([heading, state, *(_seats(session, game) if session.steps else ())]), free)


def terms(session: Session) -> str:
    """Return the session's terms in one line."""
    game, config = session.game, session.config
    duration = format_duration(config.allowance)
    allowance = (
        # Translators: the time allowed for a whole match.
        tr("{duration} to play", duration=duration)
        if session.format.shared_deadline
        # Translators: the time allowed for each decision.
        else tr("{duration} a decision", duration=duration)
    )
    if session.tournament and session.format.shared_deadline:
        allowance = tr("until the round ends")
    parts = [text.length_name(config.length)] if len(game.lengths) > 1 else []
    if config.house_rules:
        parts.append(text.mid_sentence(house_rules.title(game, config.house_rules)))
    parts += [tr("live pace") if config.pace == "live" else tr("async pace"), allowance]
    parts += [
        f"{text.mid_sentence(o.label)} {format_option(o, config.options[o.id])}"
        for o in game.options
        if o.id in config.options
    ]
    if session.requires_plans:
        parts.append(tr("flight plans required"))
    if config.invite_only:
        parts.append(tr("invite only"))
    if config.reliability:
        parts.append(tr("reliability {percent} or more", percent=format_percent(config.reliability / 100)))
    if session.casual:
        parts.append(tr("casual, so unrated"))
    return " · ".join(parts)


def format_option(option: Option, number: int) -> str:
    return format_duration(number) if option.unit == "seconds" else str(number)


def own_choice(view: SessionView) -> str:
    assert view.game.seat_choice is not None
    assert view.seat is not None
    name, about = view.game.seat_choice.options[view.session.seats[view.seat].choice or ""]
    return tr("You have chosen **{name}**.", name=name) + f" {about}"


def _lobby(session: Session, game: Game[Any], heading: str, pings: Sequence[int]) -> Message:
    length = session.config.length
    goal = str(game.describe_length(length, session.config.house_rules)).rstrip(".")
    lines = [heading, str(game.tagline), f"**{goal}** · {terms(session)}", house_rules.summary(session)]
    lines += _seats(session, game)
    if session.progress.organiser:
        lines.append(tr("An organiser hosts this table, and need not play."))
    if waiting := [guest for guest in session.invited if session.seat_of(guest) is None]:
        lines.append(
            tr("Invited: {players}", players=listed(_guest(session, guest, pings) for guest in waiting))
        )
    lines += [*_small_print(session), f"-# {outlook(session)}"]
    controls: list[Control] = [
        Button(tr("Join"), Handler("join"), "success"),
        *(_HOSTED if session.hosted else _unhosted_buttons(session)),
    ]
    return Message("\n".join(lines), [*controls, *_seat_controls(session)])


def own_seat(session: Session, heading: str) -> Message:
    """Write the private answer to someone who was seated from elsewhere, and so has not read the lobby."""
    lines = [
        f"✈️ {heading}",
        terms(session),
        house_rules.summary(session),
        *_seats(session, session.game),
        outlook(session),
        *_small_print(session),
    ]
    buttons = [_LEAVE] if session.hosted else _unhosted_buttons(session)
    return Message(text.lines(*lines), [*buttons, *_seat_controls(session)])


def _seat_controls(session: Session) -> list[Control]:
    """Return what anyone with a seat in a lobby can read and choose."""
    game = session.game
    controls: list[Control] = [rules_button(game.id), lesson.button(game.id)]
    if game.names_seats:
        controls.append(Button(tr("Name my airline"), Handler("airline"), emoji="✏️"))
    if _starting_orders(session):
        controls.append(_ASK_ME)
    return [*controls, *PRESENTERS[game.id].lobby_buttons, *_choices(session)]


def _starting_orders(session: Session) -> str:
    return str(describe_starting_orders(session.game.kinds)) if session.config.pace == "async" else ""


def _small_print(session: Session) -> list[str]:
    notes = {"📋": _starting_orders(session), "⏱️": _estimate(session)}
    return [f"-# {emoji} {note}" for emoji, note in notes.items() if note]


def _unhosted_buttons(session: Session) -> list[Button]:
    return [_WITH_PILOTS, _LEAVE] if len(session.seats) == 1 else [_LEAVE]


def outlook(session: Session) -> str:
    """Return how much room a lobby has, and when it starts or expires."""
    free, starts_at = session.capacity - len(session.seats), session.progress.starts_at
    room = trn("Room for {count} more.", "Room for {count} more.", free) if free else tr("The table is full.")
    if starts_at and free:
        # Translators: {when} is a relative time, such as "in 3 hours".
        return f"{room} " + tr("It starts when it is full, or else {when}.", when=text.timestamp(starts_at))
    if starts_at:
        return f"{room} " + tr("It starts {when}.", when=text.timestamp(starts_at))
    expiry = text.timestamp(idling.idle_until(session))
    if session.hosted:
        return f"{room} " + tr(
            "It starts when it is full, or when the host presses Start. It expires {when}.", when=expiry
        )
    return f"{room} " + tr(
        "It starts by itself once others have joined, and otherwise closes {when}.", when=expiry
    )


def _choices(session: Session) -> list[Control]:
    controls: list[Control] = []
    if choice := session.game.seat_choice:
        taken = {seat.choice for seat in session.seats}
        items = [
            Item(n, Handler("choose", v), about) for v, (n, about) in choice.options.items() if v not in taken
        ]
        controls.append(
            # Translators: {choice} is "aircraft".
            Menu(tr("Choose your {choice}, or be dealt one", choice=text.mid_sentence(choice.label)), items)
        )
    return [*controls, _colour_menu(session)]


def _estimate(session: Session) -> str:
    """Say how long the game should take the users who are seated, or two if it is waiting for a second."""
    users = sum(seat.playing for seat in session.seats)
    players = max(users, 2)
    found = durations.estimate(session.game_id, session.config, players)
    if found is None or users == 1 < len(session.seats):
        return ""
    likely, most = (max(ceil(days), 1) for days in (found.median - 0.5, found.nine_in_ten))
    usually = trn(
        "About {count} day for {players} players who look in twice a day and press the blue button.",
        "About {count} days for {players} players who look in twice a day and press the blue button.",
        likely,
        players=players,
    )
    return f"{usually} " + trn(
        "Nine games in ten end within {count} day.", "Nine games in ten end within {count} days.", most
    )


def _guest(session: Session, guest: int, pings: Sequence[int]) -> str:
    """Name a guest, unless they are pinged or were invited under 1.0, which kept no name."""
    name = session.guest_names.get(guest)
    return f"<@{guest}>" if guest in pings or not name else text.escaped(name)


def _colour_menu(session: Session) -> Menu:
    claimed = colours.claims(session)
    items = [
        Item(livery.name, Handler("colour", colour), _SHAPES[livery.shape], livery.emoji)
        for colour, livery in LIVERY_OF.items()
        if colour not in claimed
    ]
    return Menu(
        tr("Choose your colour"), [*items, Item(tr("Any colour"), Handler("colour"), tr("Forget my choice"))]
    )


def _seats(session: Session, game: Game[Any]) -> list[str]:
    lines = []
    for number, (seat, name) in enumerate(zip(session.seats, text.names(session), strict=True)):
        notes = [text.escaped(seat.name)] if seat.airline else []
        if seat.host and session.status == "lobby":
            notes.append(tr("host"))
        if seat.reliability and session.status == "lobby":
            notes.append(
                tr("newcomer")
                if seat.reliability.is_new
                else tr("reliability {percent}", percent=format_percent(seat.reliability.percent / 100))
            )
        if seat.away_announced and session.status == "lobby":
            notes.append("🏖️ " + tr("away, and back {when}", when=text.timestamp(seat.away_announced)))
        if seat.asked_again:
            notes.append("⚠️ " + tr("has yet to agree to the new terms"))
        if seat.pilot:
            notes.append(tr("computer, ace") if seat.pilot == ACE else tr("computer"))
        if seat.choice and game.seat_choice:
            notes.append(game.seat_choice.options[seat.choice][0])
        lines.append(" · ".join([f"{text.badge(session, number)} {name}", *map(str, notes)]))
    return lines
