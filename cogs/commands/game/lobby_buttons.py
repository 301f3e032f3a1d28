"""What can be done in a lobby. The `/game` commands call these too."""

import logging
from typing import Any

import discord
from pydantic import JsonValue

from bot.client import HoldShort
from bot.errors import NoSuchSession
from bot.model.session import Session
from bot.referee import airlines, lobby_options
from bot.referee.lobby_options import LobbyOptions
from bot.referee.view import SessionView
from cogs.delivery import threads
from cogs.delivery.bulletins import writer
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.messages.turn import Outgoing
from cogs.ui import components, links, text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message, Question
from cogs.ui.seats import parse_seat
from games.contract import Game, Option
from games.formatting import capitalised
from games.language import from_stored, lazy, tr
from games.reading import Unreadable, parse_duration, quoted, squash
from games.typed_words import in_english
from images.kit.theme import LIVERY_OF

log = logging.getLogger(__name__)

_SEATS = Option("seats", lazy("Seats"), "count", 2, 8)
_SWITCHES = {
    "thread": lazy("Own thread"),
    "invite_only": lazy("Invite only"),
    "casual": lazy("Casual (unrated)"),
    "flight_plans": lazy("Require flight plans"),
}


@handler("join")
async def join(interaction: Interaction, session_id: int) -> None:
    view = await interaction.client.service.sessions.join(session_id, replies.user(interaction))
    await replies.confirm(
        interaction,
        tr("You have a seat in {game}. You will be told when it is your turn.", game=view.game.title),
    )


@handler("leave")
async def leave(interaction: Interaction, session_id: int) -> None:
    await interaction.client.service.sessions.leave(session_id, replies.user(interaction))
    await replies.confirm(interaction, tr("You have left the lobby."))


@writer("unseated")
async def write_unseated(bot: HoldShort, _: int, session_id: int, why: JsonValue) -> Outgoing | None:
    """Tell a user why they have lost their seat in a lobby."""
    try:
        lobby = links.link(await bot.service.sessions.get(session_id))
    except NoSuchSession:
        return None
    return Outgoing(Message(f"🔔 {lobby}\n{from_stored(why)}"))


@handler("pilot")
async def add_pilot(interaction: Interaction, session_id: int, pilot: str) -> None:
    sessions = interaction.client.service.sessions
    view = await sessions.add_pilot(session_id, await permissions.actor(interaction), pilot)
    await replies.confirm(interaction, tr("{player} has a seat.", player=text.names(view.session)[-1]))


@handler("choose")
async def choose(interaction: Interaction, session_id: int, value: str) -> None:
    sessions = interaction.client.service.sessions
    view = await sessions.choose(session_id, replies.user(interaction), value)
    await replies.confirm(interaction, status.own_choice(view))


@handler("colour")
async def choose_colour(interaction: Interaction, session_id: int, colour: str | None = None) -> None:
    await interaction.client.service.sessions.choose_colour(session_id, replies.user(interaction), colour)
    if colour is None:
        await replies.confirm(
            interaction, tr("You will get whichever colour is left, here and in later games.")
        )
    else:
        chosen = f"{LIVERY_OF[colour].emoji} **{LIVERY_OF[colour].name}**"
        await replies.confirm(
            interaction,
            tr("Your colour is {colour}, here and in later games where it is free.", colour=chosen),
        )


@handler("cancel_ask")
async def confirm_cancel(interaction: Interaction, session_id: int) -> None:
    buttons: list[Control] = [
        Button(tr("Keep it open"), Handler("options"), "primary"),
        Button(tr("Close the lobby"), Handler("cancel"), "danger"),
    ]
    await replies.show(
        interaction, Message(tr("**Close this lobby?** Everyone loses their seat."), buttons), session_id
    )


@handler("cancel")
async def cancel(interaction: Interaction, session_id: int) -> None:
    await interaction.client.service.sessions.cancel(session_id, await permissions.actor(interaction))
    await replies.confirm(interaction, tr("The lobby is closed."))


@handler("start")
async def start(interaction: Interaction, session_id: int) -> None:
    sessions, user = interaction.client.service.sessions, await permissions.actor(interaction)
    session = (await sessions.check_start(session_id, user)).session
    permissions.require_posting(interaction)
    wants_thread = session.config.thread and isinstance(interaction.channel, discord.TextChannel)
    missing = permissions.lacking(interaction, *replies.FOR_THREADS)
    thread_id = await _open_thread(interaction, session) if wants_thread and not missing else None
    view = await sessions.start(session_id, user, thread_id or session.where)
    if wants_thread and missing:
        await replies.say(
            interaction,
            tr("Playing in this channel: a thread needs **{permission}** for me.", permission=missing[0]),
        )
    else:
        await replies.confirm(
            interaction, tr("The game has started in {channel}.", channel=links.channel(view.session.where))
        )


@handler("with_pilots")
async def start_with_pilots(interaction: Interaction, session_id: int) -> None:
    view = await interaction.client.service.sessions.start_with_pilots(session_id, replies.user(interaction))
    await replies.confirm(interaction, tr("{game} has started.", game=links.link(view.session)))


async def _open_thread(interaction: Interaction, session: Session) -> int | None:
    try:
        return await threads.open_thread(interaction.client, session) if session.message_id else None
    except discord.HTTPException as error:
        log.warning("Game %d plays in its channel, because its thread was refused: %s", session.id, error)
        return None


@handler("airline", opens_popup=True)
async def ask_airline(interaction: Interaction, session_id: int) -> None:
    question = Question(
        tr("Your airline's name"), placeholder="Tailwind Air", longest=airlines.LONGEST_AIRLINE
    )
    popup = components.modal(tr("Name your airline"), {"name": question}, Handler("airline_is"), session_id)
    await interaction.response.send_modal(popup)


@handler("airline_is")
async def name_airline(interaction: Interaction, session_id: int) -> None:
    name = components.answers(interaction)["name"]
    await interaction.client.service.sessions.name_airline(session_id, replies.user(interaction), name)


@handler("options")
async def show_options(interaction: Interaction, session_id: int) -> None:
    view = await interaction.client.service.sessions.check_configure(
        session_id, await permissions.actor(interaction)
    )
    await replies.show(interaction, options_panel(view), session_id)


async def configure(interaction: Interaction, session_id: int, chosen: LobbyOptions) -> None:
    view = await interaction.client.service.sessions.configure(
        session_id, await permissions.actor(interaction), chosen
    )
    await replies.show(interaction, options_panel(view), session_id)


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
    await replies.show(interaction, options_panel(view), session_id)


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
        for option in (lobby_options.DEADLINE, lobby_options.RELIABILITY, *session.game.options)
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
    options = {
        option.id: option for option in (lobby_options.DEADLINE, lobby_options.RELIABILITY, *game.options)
    }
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


def options_panel(view: SessionView) -> Message:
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
