"""The one message that a game keeps in the channel where it was opened: first its lobby, then its status."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from bot.model import colours, durations
from bot.model.session import Ending, Session
from bot.referee import deadlines
from bot.referee.view import SessionView
from cogs.messages import house_rules, lesson
from cogs.messages.presenter import PRESENTERS
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message
from games.ace import ACE
from games.autoplay import Pace
from games.contract import Game, Option
from games.formatting import format_duration, listed, plural
from games.language import tr
from games.orders import describe_starting_orders
from images.kit.theme import LIVERY_OF

PACES: dict[Pace, str] = {
    "async": "A turn at a time, over days; turns with nothing to decide play themselves",
    "live": "In one sitting; everyone rolls their own dice",
}
_WITH_PILOTS = Button("Play with computers", Handler("with_pilots"), emoji="🤖")
_LEAVE = Button("Leave", Handler("leave"))
_ASK_ME = Button("Ask me instead", Handler("starting_orders", "off"), emoji="📋")
_HOSTED = (
    Button("Start", Handler("start"), "primary"),
    Button("Add computer", Handler("pilot", "captain")),
    Button("Add ace", Handler("pilot", ACE)),
    _LEAVE,
    Button("Options", Handler("options"), emoji="⚙️", new_row=True),
)
_UNFINISHED: dict[Ending | None, str] = {
    "cancelled": "This lobby was closed.",
    "expired": "This lobby expired before the game started.",
    "agreed": "The players agreed to end this game.",
    "moderated": "A moderator ended this game.",
    "silence": "This game closed because nobody was playing.",
}


def status(session: Session, pings: Sequence[int] = ()) -> Message:
    """Write the message. `pings` are the guests whom a new lobby notifies."""
    game = session.game
    heading = f"## ✈️ {game.title} · game {session.id}"
    if session.status == "lobby":
        return _lobby(session, game, heading, pings)
    if seated := session.tournament:
        heading = f"### 🏆 {text.escaped(seated.name, 40)} · round {seated.round}, table {seated.table}"
    where = f" in <#{session.channel_id}>" if session.channel_id not in (None, session.home_id) else ""
    if session.status != "over":
        state = f"{'Paused' if session.status == 'paused' else 'In play'}{where} · {terms(session)}"
    elif session.progress.void:
        state = "A server manager has voided this game."
    elif ranks := session.progress.ranks:
        state = (
            f"Won by {listed(n for n, r in zip(text.names(session), ranks, strict=True) if r == 1)}{where}."
        )
    else:
        state = _UNFINISHED[session.ending]
    # The post that first offered a seat soon scrolls away, and in a thread only its players read it.
    free: list[Control] = [
        Button(f"Substitute for {label}", Handler("seat", str(seat)), "success")
        for seat, label in enumerate(text.labels(session))
        if session.seats[seat].covered and session.status != "over" and not session.tournament
    ]
    return Message("\n".join([heading, state, *(_seats(session, game) if session.steps else ())]), free)


def terms(session: Session) -> str:
    """Return the session's terms in one line."""
    game, config = session.game, session.config
    allowance = (
        f"{format_duration(config.allowance)} {'to play' if session.format.shared_deadline else 'a decision'}"
    )
    if session.tournament and session.format.shared_deadline:
        allowance = "until the round ends"
    parts = [config.length] if len(game.lengths) > 1 else []
    if config.house_rules:
        parts.append(house_rules.title(game, config.house_rules).lower())
    parts += [f"{config.pace} pace", allowance]
    parts += [
        f"{o.label.lower()} {format_option(o, config.options[o.id])}"
        for o in game.options
        if o.id in config.options
    ]
    if session.requires_plans:
        parts.append("flight plans required")
    if config.invite_only:
        parts.append("invite only")
    if config.reliability:
        parts.append(f"reliability {config.reliability}% or more")
    if session.casual:
        parts.append("casual, so unrated")
    return " · ".join(parts)


def format_option(option: Option, number: int) -> str:
    return format_duration(number) if option.unit == "seconds" else str(number)


def own_choice(view: SessionView) -> str:
    assert view.game.seat_choice is not None
    assert view.seat is not None
    name, about = view.game.seat_choice.options[view.session.seats[view.seat].choice or ""]
    return f"You have chosen **{name}**. {about}"


def _lobby(session: Session, game: Game[Any], heading: str, pings: Sequence[int]) -> Message:
    length = session.config.length
    goal = game.describe_length(length, session.config.house_rules).rstrip(".")
    lines = [heading, game.tagline, f"**{goal}** · {terms(session)}", house_rules.summary(session)]
    lines += _seats(session, game)
    if session.progress.organiser:
        lines.append(tr("An organiser hosts this table, and need not play."))
    if waiting := [guest for guest in session.invited if session.seat_of(guest) is None]:
        lines.append(f"Invited: {listed(_guest(session, guest, pings) for guest in waiting)}")
    lines += [*_small_print(session), f"-# {_outlook(session)}"]
    controls: list[Control] = [
        Button("Join", Handler("join"), "success"),
        *(_HOSTED if session.hosted else _unhosted_buttons(session)),
        Button("How to play", Handler("rules", game.id), emoji="📖"),
        lesson.button(game.id),
    ]
    if game.names_seats:
        controls.append(Button("Name my airline", Handler("airline"), emoji="✏️"))
    if _starting_orders(session):
        controls.append(_ASK_ME)
    controls += PRESENTERS[game.id].lobby_buttons
    return Message("\n".join(lines), [*controls, *_choices(session)])


def own_seat(session: Session, heading: str) -> Message:
    """Write the private answer to someone who was seated from elsewhere, and so has not read the lobby."""
    lines = [
        f"✈️ {heading}",
        terms(session),
        house_rules.summary(session),
        *_seats(session, session.game),
        _outlook(session),
        *_small_print(session),
    ]
    buttons = [_LEAVE] if session.hosted else _unhosted_buttons(session)
    buttons.append(Button("How to play", Handler("rules", session.game_id), emoji="📖"))
    buttons.append(lesson.button(session.game_id))
    if _starting_orders(session):
        buttons.append(_ASK_ME)
    return Message(text.lines(*lines), [*buttons, *_choices(session)])


def _starting_orders(session: Session) -> str:
    return describe_starting_orders(session.game.kinds) if session.config.pace == "async" else ""


def _small_print(session: Session) -> list[str]:
    notes = {"📋": _starting_orders(session), "⏱️": _estimate(session)}
    return [f"-# {emoji} {note}" for emoji, note in notes.items() if note]


def _unhosted_buttons(session: Session) -> list[Button]:
    return [_WITH_PILOTS, _LEAVE] if len(session.seats) == 1 else [_LEAVE]


def _outlook(session: Session) -> str:
    """Return how much room a lobby has, and when it starts or expires."""
    free, starts_at = session.capacity - len(session.seats), session.progress.starts_at
    room = f"Room for {free} more." if free else "The table is full."
    if starts_at and free:
        return f"{room} It starts when it is full, or else {text.timestamp(starts_at)}."
    if starts_at:
        return f"{room} It starts {text.timestamp(starts_at)}."
    expiry = text.timestamp(deadlines.idle_until(session))
    if session.hosted:
        return f"{room} It starts when it is full, or when the host presses Start. It expires {expiry}."
    return f"{room} It starts by itself once others have joined, and otherwise closes {expiry}."


def _choices(session: Session) -> list[Control]:
    controls: list[Control] = []
    if choice := session.game.seat_choice:
        taken = {seat.choice for seat in session.seats}
        items = [
            Item(n, Handler("choose", v), about) for v, (n, about) in choice.options.items() if v not in taken
        ]
        controls.append(Menu(f"Choose your {choice.label.lower()}, or be dealt one", items))
    return [*controls, _colour_menu(session)]


def _estimate(session: Session) -> str:
    """Say how long the game should take the users who are seated, or two if it is waiting for a second."""
    users = sum(seat.playing for seat in session.seats)
    players = max(users, 2)
    found = durations.estimate(session.game_id, session.config, players)
    if found is None or users == 1 < len(session.seats):
        return ""
    likely, most = (plural(max(ceil(days), 1), "day") for days in (found.median - 0.5, found.nine_in_ten))
    return (
        f"About {likely} for {players} players who look in twice a day and press the blue button. "
        f"Nine games in ten end within {most}."
    )


def _guest(session: Session, guest: int, pings: Sequence[int]) -> str:
    """Name a guest, unless they are pinged or were invited under 1.0, which kept no name."""
    name = session.guest_names.get(guest)
    return f"<@{guest}>" if guest in pings or not name else text.escaped(name)


def _colour_menu(session: Session) -> Menu:
    claimed = colours.claims(session)
    items = [
        Item(livery.name, Handler("colour", colour), livery.shape.capitalize(), livery.emoji)
        for colour, livery in LIVERY_OF.items()
        if colour not in claimed
    ]
    return Menu("Choose your colour", [*items, Item("Any colour", Handler("colour"), "Forget my choice")])


def _seats(session: Session, game: Game[Any]) -> list[str]:
    lines = []
    for number, (seat, name) in enumerate(zip(session.seats, text.names(session), strict=True)):
        notes = [text.escaped(seat.name)] if seat.airline else []
        if seat.host and session.status == "lobby":
            notes.append("host")
        if seat.reliability and session.status == "lobby":
            notes.append(
                "newcomer" if seat.reliability.is_new else f"reliability {seat.reliability.percent}%"
            )
        if seat.away_announced and session.status == "lobby":
            notes.append(f"🏖️ away, and back {text.timestamp(seat.away_announced)}")
        if seat.asked_again:
            notes.append("⚠️ has yet to agree to the new terms")
        if seat.pilot:
            notes.append("computer" if seat.pilot == "captain" else f"computer, {seat.pilot}")
        if seat.choice and game.seat_choice:
            notes.append(game.seat_choice.options[seat.choice][0])
        lines.append(" · ".join([f"{text.badge(session, number)} {name}", *notes]))
    return lines
