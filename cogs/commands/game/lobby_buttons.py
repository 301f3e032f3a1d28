"""What can be done in a lobby. The `/game` commands call these too."""

import logging

import discord
from pydantic import JsonValue

from bot.client import HoldShort
from bot.errors import NoSuchSession
from bot.model.session import Session
from bot.referee import airlines
from cogs.delivery import threads
from cogs.delivery.bulletins import writer
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.messages.turn import Outgoing
from cogs.ui import components, links, text
from cogs.ui.controls import Button, Control, Handler, Message, Question
from games.language import from_stored, tr
from images.kit.theme import LIVERY_OF

log = logging.getLogger(__name__)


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
    if not session.message_id:
        return None
    try:
        return await threads.open_thread(interaction.client, session, urgent=True)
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
    await replies.confirm(interaction, tr("Your airline is now **{name}**.", name=text.escaped(name)))
