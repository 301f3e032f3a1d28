"""What can be done in a lobby. The `/game` commands call these too."""

import logging
from typing import Final

import discord

from bot.service import lobby, seating
from bot.service.glance import Glance
from bot.service.sitting import Sitting
from bot.store.records import Person, Session
from cogs import components, lobby_message, replies, text
from cogs.controls import Button, Call, Control, Item, Menu, Panel, Question
from cogs.replies import Interaction
from cogs.seats import read_seat
from cogs.verbs import verb
from games.contract import Option
from games.reading import Unreadable, quoted, read_duration, squash
from games.registry import GAMES

log = logging.getLogger(__name__)

WEEK_IN_MINUTES: Final = 10080
_THREAD_EXISTS = 160004
_SWITCHES = {"thread": "Own thread", "invite_only": "Invite only", "casual": "Casual (unrated)"}


async def done(interaction: Interaction, message: str) -> None:
    """A press on a public message is answered by that message, or the next, changing."""
    if not replies.from_public_message(interaction):
        await replies.show(interaction, Panel(message))


@verb("join")
async def join(interaction: Interaction, game_id: int, _: str = "") -> None:
    glance = await interaction.client.service.desk.change(game_id, lobby.join, replies.person(interaction))
    await done(interaction, f"You have a seat in {glance.game.title}. You will be told when it is your turn.")


@verb("leave")
async def leave(interaction: Interaction, game_id: int, _: str = "") -> None:
    await interaction.client.service.desk.change(game_id, lobby.leave, replies.person(interaction))
    await done(interaction, "You have left the lobby.")


@verb("pilot")
async def add_pilot(interaction: Interaction, game_id: int, pilot: str) -> None:
    desk = interaction.client.service.desk
    glance = await desk.change(game_id, lobby.add_pilot, replies.person(interaction), pilot)
    await done(interaction, f"{text.names(glance.session)[-1]} has a seat.")


@verb("choose")
async def choose(interaction: Interaction, game_id: int, value: str) -> None:
    desk = interaction.client.service.desk
    glance = await desk.change(game_id, lobby.choose, replies.person(interaction), value)
    await done(interaction, lobby_message.own_choice(glance))


@verb("cancel")
async def cancel(interaction: Interaction, game_id: int, _: str = "") -> None:
    await interaction.client.service.desk.change(game_id, lobby.cancel, replies.person(interaction))
    await done(interaction, "The lobby is closed.")


@verb("start")
async def start(interaction: Interaction, game_id: int, _: str = "") -> None:
    desk, person = interaction.client.service.desk, replies.person(interaction)
    await desk.ask(game_id, lobby.check_start, person)
    replies.require_posting(interaction)
    session = await desk.session(game_id)
    wants_thread = session.config.thread and isinstance(interaction.channel, discord.TextChannel)
    missing = replies.lacking(interaction, "create_public_threads", "send_messages_in_threads")
    thread_id = await _open_thread(interaction, session) if wants_thread and not missing else None
    glance = await desk.change(game_id, lobby.start, person, thread_id)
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
    title = f"{GAMES[session.kind].title} · game {session.id}"
    try:
        return (await message.create_thread(name=title, auto_archive_duration=WEEK_IN_MINUTES)).id
    except discord.HTTPException as error:
        if error.code == _THREAD_EXISTS:
            return session.message_id
        log.warning("Game %d plays in its channel, because its thread was refused: %s", session.id, error)
        return None


@verb("airline", opens_popup=True)
async def ask_airline(interaction: Interaction, game_id: int, _: str) -> None:
    question = Question("Your airline's name", placeholder="Tailwind Air", longest=seating.LONGEST_AIRLINE)
    popup = components.modal("Name your airline", {"name": question}, Call("airline_is"), game_id)
    await interaction.response.send_modal(popup)


@verb("airline_is")
async def name_airline(interaction: Interaction, game_id: int, _: str) -> None:
    name = components.answers(interaction)["name"]
    await interaction.client.service.desk.change(
        game_id, seating.name_airline, replies.person(interaction), name
    )


@verb("options")
async def show_options(interaction: Interaction, game_id: int, _: str = "") -> None:
    desk = interaction.client.service.desk
    await desk.ask(game_id, lobby.configure, replies.person(interaction))
    await replies.show(interaction, options_panel(await desk.glance(game_id)), game_id)


@verb("option")
async def set_option(interaction: Interaction, game_id: int, setting: str) -> None:
    name, _, value = setting.partition("=")
    change = {name: value == "on" if name in _SWITCHES else value}
    desk = interaction.client.service.desk
    glance = await desk.change(game_id, lobby.configure, replies.person(interaction), **change)  # type: ignore[arg-type]
    await replies.show(interaction, options_panel(glance), game_id)


@verb("unseat")
async def unseat(interaction: Interaction, game_id: int, who: str) -> None:
    def remove(sitting: Sitting, person: Person) -> None:
        lobby.remove(sitting, person, read_seat(sitting.session, who))

    glance = await interaction.client.service.desk.change(game_id, remove, replies.person(interaction))
    await replies.show(interaction, options_panel(glance), game_id)


@verb("limits", opens_popup=True)
async def ask_limits(interaction: Interaction, game_id: int, _: str) -> None:
    session = await interaction.client.service.desk.session(game_id)
    numbers = {lobby.DEADLINE.id: session.config.allowance, **session.config.options}
    questions = {
        option.id: Question(
            option.label,
            hint=" to ".join(lobby_message.say(option, end) for end in (option.least, option.most))
            + ("" if option is lobby.DEADLINE else "; empty for none"),
            default=lobby_message.say(option, numbers[option.id]) if option.id in numbers else "",
            required=False,
        )
        for option in (lobby.DEADLINE, *GAMES[session.kind].options)
    }
    await interaction.response.send_modal(
        components.modal("Time and limits", questions, Call("limits_are"), game_id)
    )


@verb("limits_are")
async def set_limits(interaction: Interaction, game_id: int, _: str) -> None:
    typed = components.answers(interaction)

    def configure(sitting: Sitting, person: Person) -> None:
        lobby.configure(sitting, person, numbers=read_numbers(sitting, typed))

    glance = await interaction.client.service.desk.change(game_id, configure, replies.person(interaction))
    await replies.show(interaction, options_panel(glance), game_id)


def read_numbers(sitting: Sitting, typed: dict[str, str]) -> dict[str, int | None]:
    """Typed lobby options by id. One that the game lacks is passed on, to be refused by name."""
    options = {option.id: option for option in (lobby.DEADLINE, *sitting.game.options)}
    return {
        key: _read_number(options[key], value) if key in options else None for key, value in typed.items()
    }


def _read_number(option: Option, typed: str) -> int | None:
    if squash(typed) in ("", "none", "off", "no", "default"):
        return None
    if option.unit == "seconds":
        return read_duration(typed)
    if (number := typed.split()[0]).isdecimal():
        return int(number)
    raise Unreadable(f"{option.label} is a whole number, and {quoted(typed)} is not.")


def options_panel(glance: Glance) -> Panel:
    session, config = glance.session, glance.session.config
    if session.status != "lobby":
        return Panel("The lobby is closed.")
    lengths = [
        Item(name.capitalize(), Call("option", f"length={name}"), about, selected=name == config.length)
        for name, about in glance.game.lengths.items()
    ]
    paces = [
        Item(f"{pace.capitalize()} pace", Call("option", f"pace={pace}"), about, selected=pace == config.pace)
        for pace, about in lobby_message.PACES.items()
    ]
    seats = [
        Item(label, Call("unseat", f"<@{seat.discord_id}>" if seat.discord_id else label))
        for label, seat in zip(text.labels(session), session.seats, strict=True)
        if not seat.host
    ]
    controls: list[Control] = [Menu("Length", lengths if len(lengths) > 1 else []), Menu("Pace", paces)]
    for switch, label in _SWITCHES.items():
        on = getattr(config, switch)
        call = Call("option", f"{switch}={'off' if on else 'on'}")
        controls.append(Button(f"{label}: {'on' if on else 'off'}", call, "success" if on else "secondary"))
    controls += [
        Menu("Remove a seat", seats),
        Button("Time and limits", Call("limits"), emoji="⏱️", new_row=True),
        Button("Cancel game", Call("cancel"), "danger"),
    ]
    return Panel(
        f"**Options** · {lobby_message.terms(session)}\n-# `/game invite` asks a friend in.", controls
    )
