"""A lobby's panel of options, and reading the figures that are typed for them."""

from typing import Any

from bot.model.session import Session
from bot.referee import lobby_options
from bot.referee.lobby_options import LobbyOptions
from bot.referee.view import SessionView
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.ui import components, text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message, Question
from cogs.ui.seats import parse_seat
from games.contract import Game, Option
from games.formatting import capitalised
from games.language import lazy, tr
from games.reading import Unreadable, parse_duration, quoted, squash
from games.typed_words import in_english

_SEATS = Option("seats", lazy("Seats"), "count", 2, 8)
_SWITCHES = {
    "thread": lazy("Own thread"),
    "invite_only": lazy("Invite only"),
    "casual": lazy("Casual (unrated)"),
    "flight_plans": lazy("Require flight plans"),
}


@handler("options")
async def show_options(interaction: Interaction, session_id: int) -> None:
    view = await interaction.client.service.sessions.check_configure(
        session_id, await permissions.actor(interaction)
    )
    await replies.show(interaction, _panel(view), session_id)


async def configure(interaction: Interaction, session_id: int, chosen: LobbyOptions) -> None:
    view = await interaction.client.service.sessions.configure(
        session_id, await permissions.actor(interaction), chosen
    )
    await replies.show(interaction, _panel(view), session_id)


@handler("option")
async def set_option(interaction: Interaction, session_id: int, setting: str) -> None:
    name, _, value = setting.partition("=")
    chosen: dict[str, Any] = {name: value == "on" if name in _SWITCHES else value}
    await configure(interaction, session_id, LobbyOptions(**chosen))


@handler("unseat")
async def unseat(interaction: Interaction, session_id: int, who: str) -> None:
    sessions = interaction.client.service.sessions
    session = await sessions.get(session_id)
    view = await sessions.unseat(
        session_id, await permissions.actor(interaction), session.seats[parse_seat(session, who)]
    )
    await replies.show(interaction, _panel(view), session_id)


@handler("limits", opens_popup=True)
async def ask_limits(interaction: Interaction, session_id: int) -> None:
    session = await interaction.client.service.sessions.get(session_id)
    numbers = {lobby_options.DEADLINE.id: session.config.allowance, **session.config.options}
    if session.config.reliability:
        numbers[lobby_options.RELIABILITY.id] = session.config.reliability
    questions = {
        option.id: Question(
            option.label,
            hint=_bounds(option),
            default=status.format_option(option, numbers[option.id]) if option.id in numbers else "",
            required=False,
        )
        for option in lobby_options.numeric_options(session.game).values()
    }
    hint = tr("2 to {most}; the game starts by itself when they are taken", most=session.game.players[-1])
    questions[_SEATS.id] = Question(_SEATS.label, hint, default=str(session.capacity), required=False)
    await interaction.response.send_modal(
        components.modal(tr("Time and limits"), questions, Handler("limits_are"), session_id)
    )


@handler("limits_are")
async def set_limits(interaction: Interaction, session_id: int) -> None:
    game = (await interaction.client.service.sessions.get(session_id)).game
    typed = components.answers(interaction)
    seats = _parse_number(_SEATS, typed.pop(_SEATS.id, ""))
    await configure(interaction, session_id, LobbyOptions(numbers=parse_numbers(game, typed), seats=seats))


def parse_numbers(game: Game[Any], typed: dict[str, str]) -> dict[str, int | None]:
    """Read typed lobby options by id. One that the game lacks is passed on, to be refused by name."""
    options = lobby_options.numeric_options(game)
    return {
        key: _parse_number(options[key], value) if key in options else None for key, value in typed.items()
    }


def _parse_number(option: Option, typed: str) -> int | None:
    if squash(in_english(typed)) in ("", "none", "off", "no", "default"):
        return None
    if option.unit == "seconds":
        return parse_duration(typed)
    number = typed.split()[0]
    if option.unit == "percent" and number.removesuffix("%").isdecimal():
        return int(number.removesuffix("%")) or None
    if number.isdecimal():
        return int(number)
    raise Unreadable(
        tr("{option} is a whole number, and {text} is not.", option=option.label, text=quoted(typed))
    )


def _panel(view: SessionView) -> Message:
    session = view.session
    if session.status != "lobby":
        return Message(tr("The lobby is closed."))
    seats = [
        Item(label, Handler("unseat", f"<@{seat.discord_id}>" if seat.discord_id else label))
        for label, seat in zip(text.labels(session), session.seats, strict=True)
        if not seat.host
    ]
    controls: list[Control] = [
        Menu(tr("Change the length, the pace or a switch"), _changes(session)),
        Menu(tr("Remove a seat"), seats),
        Button(tr("Time and limits"), Handler("limits"), emoji="⏱️", new_row=True),
    ]
    if view.game.house_rules.rules:
        controls.append(Button(tr("House rules"), Handler("house_rules"), emoji="📜"))
    controls.append(Button(tr("Cancel game"), Handler("cancel_ask"), "danger"))
    return Message(
        "**" + tr("Options") + f"** · {status.terms(session)}\n-# " + tr("`/game invite` asks a friend in."),
        controls,
    )


def _changes(session: Session) -> list[Item]:
    """Return a menu line for each length and pace that a lobby does not have, and for each switch."""
    game, config = session.game, session.config
    lengths = [
        Item(
            capitalised(text.length_name(name)),
            Handler("option", f"length={name}"),
            game.describe_length(name, config.house_rules),
        )
        for name in game.lengths
        if name != config.length
    ]
    paces = [
        Item(
            capitalised(tr("live pace") if pace == "live" else tr("async pace")),
            Handler("option", f"pace={pace}"),
            about,
        )
        for pace, about in status.PACES.items()
        if pace != config.pace
    ]
    switches = [
        Item(
            # Translators: a lobby's switch, such as Invite only.
            tr("{setting}: on", setting=label),
            Handler("option", f"{switch}=off"),
            tr("Pick this to turn it off."),
        )
        if getattr(config, switch)
        else Item(
            tr("{setting}: off", setting=label),
            Handler("option", f"{switch}=on"),
            tr("Pick this to turn it on."),
        )
        for switch, label in _SWITCHES.items()
        if switch != "flight_plans" or game.has_flight_plans
    ]
    return [*lengths, *paces, *switches]


def _bounds(option: Option) -> str:
    least, most = (status.format_option(option, end) for end in (option.least, option.most))
    return (
        # Translators: the range that a typed figure must be in.
        tr("{least} to {most}", least=least, most=most)
        if option is lobby_options.DEADLINE
        else tr("{least} to {most}; empty for none", least=least, most=most)
    )
