"""What can be done in a lobby. The `/game` commands call these too."""

import logging
from typing import Final

import discord

from bot.model.session import Session, User
from bot.referee import lobby, seating
from bot.referee.change import Change
from bot.referee.view import SessionView
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.ui import components, text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message, Question
from cogs.ui.seats import parse_seat
from games.contract import Option
from games.reading import Unreadable, parse_duration, quoted, squash
from games.registry import GAMES

log = logging.getLogger(__name__)

WEEK_IN_MINUTES: Final = 10080
_THREAD_EXISTS = 160004
_SWITCHES = {"thread": "Own thread", "invite_only": "Invite only", "casual": "Casual (unrated)"}


async def done(interaction: Interaction, message: str) -> None:
    """A press on a public message is answered by that message, or the next, changing."""
    if not replies.from_public_message(interaction):
        await replies.show(interaction, Message(message))


@handler("join")
async def join(interaction: Interaction, session_id: int, _: str = "") -> None:
    glance = await interaction.client.service.runner.change(session_id, lobby.join, replies.user(interaction))
    await done(interaction, f"You have a seat in {glance.game.title}. You will be told when it is your turn.")


@handler("leave")
async def leave(interaction: Interaction, session_id: int, _: str = "") -> None:
    await interaction.client.service.runner.change(session_id, lobby.leave, replies.user(interaction))
    await done(interaction, "You have left the lobby.")


@handler("pilot")
async def add_pilot(interaction: Interaction, session_id: int, pilot: str) -> None:
    runner = interaction.client.service.runner
    glance = await runner.change(session_id, lobby.add_pilot, replies.user(interaction), pilot)
    await done(interaction, f"{text.names(glance.session)[-1]} has a seat.")


@handler("choose")
async def choose(interaction: Interaction, session_id: int, value: str) -> None:
    runner = interaction.client.service.runner
    glance = await runner.change(session_id, lobby.choose, replies.user(interaction), value)
    await done(interaction, status.own_choice(glance))


@handler("cancel")
async def cancel(interaction: Interaction, session_id: int, _: str = "") -> None:
    await interaction.client.service.runner.change(session_id, lobby.cancel, replies.user(interaction))
    await done(interaction, "The lobby is closed.")


@handler("start")
async def start(interaction: Interaction, session_id: int, _: str = "") -> None:
    runner, user = interaction.client.service.runner, replies.user(interaction)
    await runner.ask(session_id, lobby.check_start, user)
    replies.require_posting(interaction)
    session = await runner.session(session_id)
    wants_thread = session.config.thread and isinstance(interaction.channel, discord.TextChannel)
    missing = replies.lacking(interaction, "create_public_threads", "send_messages_in_threads")
    thread_id = await _open_thread(interaction, session) if wants_thread and not missing else None
    glance = await runner.change(session_id, lobby.start, user, thread_id)
    if wants_thread and missing:
        await replies.say(interaction, f"Playing in this channel: a thread needs **{missing[0]}** for me.")
    else:
        await done(interaction, f"The game has started in <#{glance.session.channel_id}>.")


async def _open_thread(interaction: Interaction, session: Session) -> int | None:
    assert isinstance(interaction.channel, discord.TextChannel)
    if session.message_id is None:
        return None
    message = interaction.channel.get_partial_message(session.message_id)
    # No typed name goes in the title, which could never be taken back from everyone's sidebar.
    title = f"{GAMES[session.game_id].title} · game {session.id}"
    try:
        return (await message.create_thread(name=title, auto_archive_duration=WEEK_IN_MINUTES)).id
    except discord.HTTPException as error:
        if error.code == _THREAD_EXISTS:
            return session.message_id
        log.warning("Game %d plays in its channel, because its thread was refused: %s", session.id, error)
        return None


@handler("airline", opens_popup=True)
async def ask_airline(interaction: Interaction, session_id: int, _: str) -> None:
    question = Question("Your airline's name", placeholder="Tailwind Air", longest=seating.LONGEST_AIRLINE)
    popup = components.modal("Name your airline", {"name": question}, Handler("airline_is"), session_id)
    await interaction.response.send_modal(popup)


@handler("airline_is")
async def name_airline(interaction: Interaction, session_id: int, _: str) -> None:
    name = components.answers(interaction)["name"]
    await interaction.client.service.runner.change(
        session_id, seating.name_airline, replies.user(interaction), name
    )


@handler("options")
async def show_options(interaction: Interaction, session_id: int, _: str = "") -> None:
    runner = interaction.client.service.runner
    await runner.ask(session_id, lobby.configure, replies.user(interaction))
    await replies.show(interaction, options_panel(await runner.view(session_id)), session_id)


@handler("option")
async def set_option(interaction: Interaction, session_id: int, setting: str) -> None:
    name, _, value = setting.partition("=")
    change = {name: value == "on" if name in _SWITCHES else value}
    runner = interaction.client.service.runner
    glance = await runner.change(session_id, lobby.configure, replies.user(interaction), **change)  # type: ignore[arg-type]
    await replies.show(interaction, options_panel(glance), session_id)


@handler("unseat")
async def unseat(interaction: Interaction, session_id: int, who: str) -> None:
    def remove(change: Change, user: User) -> None:
        lobby.remove(change, user, parse_seat(change.session, who))

    glance = await interaction.client.service.runner.change(session_id, remove, replies.user(interaction))
    await replies.show(interaction, options_panel(glance), session_id)


@handler("limits", opens_popup=True)
async def ask_limits(interaction: Interaction, session_id: int, _: str) -> None:
    session = await interaction.client.service.runner.session(session_id)
    numbers = {lobby.DEADLINE.id: session.config.allowance, **session.config.options}
    questions = {
        option.id: Question(
            option.label,
            hint=" to ".join(status.say(option, end) for end in (option.least, option.most))
            + ("" if option is lobby.DEADLINE else "; empty for none"),
            default=status.say(option, numbers[option.id]) if option.id in numbers else "",
            required=False,
        )
        for option in (lobby.DEADLINE, *GAMES[session.game_id].options)
    }
    await interaction.response.send_modal(
        components.modal("Time and limits", questions, Handler("limits_are"), session_id)
    )


@handler("limits_are")
async def set_limits(interaction: Interaction, session_id: int, _: str) -> None:
    typed = components.answers(interaction)

    def configure(change: Change, user: User) -> None:
        lobby.configure(change, user, numbers=parse_numbers(change, typed))

    glance = await interaction.client.service.runner.change(session_id, configure, replies.user(interaction))
    await replies.show(interaction, options_panel(glance), session_id)


def parse_numbers(change: Change, typed: dict[str, str]) -> dict[str, int | None]:
    """Typed lobby options by id. One that the game lacks is passed on, to be refused by name."""
    options = {option.id: option for option in (lobby.DEADLINE, *change.game.options)}
    return {
        key: _parse_number(options[key], value) if key in options else None for key, value in typed.items()
    }


def _parse_number(option: Option, typed: str) -> int | None:
    if squash(typed) in ("", "none", "off", "no", "default"):
        return None
    if option.unit == "seconds":
        return parse_duration(typed)
    if (number := typed.split()[0]).isdecimal():
        return int(number)
    raise Unreadable(f"{option.label} is a whole number, and {quoted(typed)} is not.")


def options_panel(glance: SessionView) -> Message:
    session, config = glance.session, glance.session.config
    if session.status != "lobby":
        return Message("The lobby is closed.")
    lengths = [
        Item(name.capitalize(), Handler("option", f"length={name}"), about, selected=name == config.length)
        for name, about in glance.game.lengths.items()
    ]
    paces = [
        Item(
            f"{pace.capitalize()} pace",
            Handler("option", f"pace={pace}"),
            about,
            selected=pace == config.pace,
        )
        for pace, about in status.PACES.items()
    ]
    seats = [
        Item(label, Handler("unseat", f"<@{seat.discord_id}>" if seat.discord_id else label))
        for label, seat in zip(text.labels(session), session.seats, strict=True)
        if not seat.host
    ]
    controls: list[Control] = [Menu("Length", lengths if len(lengths) > 1 else []), Menu("Pace", paces)]
    for switch, label in _SWITCHES.items():
        on = getattr(config, switch)
        call = Handler("option", f"{switch}={'off' if on else 'on'}")
        controls.append(Button(f"{label}: {'on' if on else 'off'}", call, "success" if on else "secondary"))
    controls += [
        Menu("Remove a seat", seats),
        Button("Time and limits", Handler("limits"), emoji="⏱️", new_row=True),
        Button("Cancel game", Handler("cancel"), "danger"),
    ]
    return Message(f"**Options** · {status.terms(session)}\n-# `/game invite` asks a friend in.", controls)
