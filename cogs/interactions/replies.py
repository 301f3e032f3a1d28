"""Answers interactions: acknowledge first, reply in private, and turn any error into a plain sentence."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.client import HoldShort
from bot.errors import StoreError, UnreadableSession, report
from bot.model.actors import Place, User
from cogs.ui import components, errors, pictures, text
from cogs.ui.controls import Message
from cogs.ui.seat_view import SeatView
from games.formatting import listed
from games.language import lazy, tr, trn
from games.model import Refusal

log = logging.getLogger(__name__)

Interaction = discord.Interaction[HoldShort]

RETRIES = (0, 0.5)
"""Seconds before each further attempt at an answer. The first response is due within three."""
_EXPIRED = (10015, 10062, 50027)
_ALREADY_ACKNOWLEDGED = 40060

FOR_THREADS = ("create_public_threads", "send_messages_in_threads")
PERMISSION_NAMES = {
    "view_channel": lazy("View Channel"),
    "send_messages": lazy("Send Messages"),
    "send_messages_in_threads": lazy("Send Messages in Threads"),
    "attach_files": lazy("Attach Files"),
    "create_public_threads": lazy("Create Public Threads"),
    "read_message_history": lazy("Read Message History"),
}


def user(interaction: Interaction) -> User:
    rights = interaction.permissions
    moderator = rights.manage_messages or rights.manage_guild or rights.administrator
    return User(interaction.user.id, interaction.user.display_name, moderator, interaction.user.name)


def place(interaction: Interaction) -> Place:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal(tr("Games are played in a server, not in direct messages. Use this command there."))
    channel = interaction.channel
    threadable = isinstance(channel, discord.TextChannel) and not lacking(interaction, *FOR_THREADS)
    return Place(
        interaction.guild_id, interaction.channel_id, getattr(channel, "parent_id", None), threadable
    )


def is_manager(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def require_manager(interaction: Interaction) -> None:
    if not is_manager(interaction):
        raise Refusal(tr("You need the **Manage Server** permission to do that."))


async def is_organiser(interaction: Interaction) -> bool:
    """Return whether the user is a manager, or has the server's organisers' role."""
    if is_manager(interaction):
        return True
    settings = await interaction.client.service.preferences.of_server(place(interaction).server_id)
    roles = interaction.user.roles if isinstance(interaction.user, discord.Member) else ()
    return any(role.id == settings.organisers_role for role in roles)


async def require_organiser(interaction: Interaction) -> None:
    if not await is_organiser(interaction):
        raise Refusal(
            tr("You need the **Manage Server** permission, or the organisers' role in `/server`, to do that.")
        )
    bans = interaction.client.service.bans
    if not is_manager(interaction) and await bans.on(place(interaction).server_id, interaction.user.id):
        raise Refusal(tr("You are banned from this server's games, so you cannot organise them."))


def lacking(interaction: Interaction, *wanted: str) -> list[str]:
    """Return the names of those permissions that the bot does not have here."""
    return not_among(interaction.app_permissions, *wanted)


def not_among(held: discord.Permissions, *wanted: str) -> list[str]:
    return [
        str(PERMISSION_NAMES[name]) for name in wanted if not held.administrator and not getattr(held, name)
    ]


def require_posting(interaction: Interaction, *also: str) -> None:
    if interaction.guild_id and interaction.client.is_in_server(interaction.guild_id) is False:
        raise Refusal(
            tr(
                "Only my commands were added to this server, so I cannot post here. Ask a server "
                "manager to [add me as a bot](<{link}>), then try again.",
                link=interaction.client.invite_link,
            )
        )
    sending = (
        "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    )
    if missing := lacking(interaction, "view_channel", sending, *also):
        names = listed(f"**{name}**" for name in missing)
        raise Refusal(
            trn(
                "I need the {names} permission here. Ask a server manager to allow it, then try again.",
                "I need the {names} permissions here. Ask a server manager to allow them, then try again.",
                len(missing),
                names=names,
            )
        )


async def require_venue(interaction: Interaction, *also: str) -> None:
    """Refuse a channel in which a game could not be played. In a private thread, this asks Discord."""
    require_posting(interaction, *also)
    thread, me = interaction.channel, interaction.client.user
    if not isinstance(thread, discord.Thread) or me is None:
        return
    if thread.locked:
        raise Refusal(tr("This thread is locked, so nobody could play in it. Unlock it, or choose another."))
    # Commands arrive, with ample permissions, from a private thread that the bot was never added to.
    if not thread.is_private() or interaction.app_permissions.manage_threads:
        return
    if not await in_thread(thread, me.id):
        raise Refusal(
            tr(
                "I have not been added to this private thread, so I cannot post here. Send a message "
                "here that mentions @{name}, then try again.",
                name=text.escaped(me.name),
            )
        )


async def in_thread(thread: discord.Thread, discord_id: int) -> bool:
    """Return whether a user has been added to a thread that the bot can see."""
    try:
        await thread.fetch_member(discord_id)
    except discord.HTTPException as error:
        if not errors.refused(error):
            raise
        return False
    return True


def from_public_message(interaction: Interaction) -> bool:
    return interaction.message is not None and not interaction.message.flags.ephemeral


async def acknowledge(interaction: Interaction) -> None:
    """Answer a command with a private placeholder, or a control silently.

    If this fails, the player sees that the interaction failed, and nothing is done for it.
    """
    if _acknowledged(interaction):
        return
    if not (_from_menu(interaction) and await _reset_menus(interaction)):
        thinking = interaction.message is None
        await _respond(interaction, lambda: interaction.response.defer(ephemeral=True, thinking=thinking))
    await interaction.client.priority.give_way()


def _from_menu(interaction: Interaction) -> bool:
    """Return whether a menu's line was picked, or may have opened this pop-up."""
    if interaction.type is not discord.InteractionType.modal_submit:
        return "values" in (interaction.data or {})
    rows = interaction.message.components if interaction.message else []
    controls = (control for row in rows if isinstance(row, discord.ActionRow) for control in row.children)
    return any(isinstance(control, discord.SelectMenu) for control in controls)


async def _reset_menus(interaction: Interaction) -> bool:
    """Acknowledge with an update that changes nothing; return False if the message cannot be edited.

    Until its message is updated a menu keeps the picked line, and picking that again sends nothing.
    """
    try:
        await _respond(interaction, interaction.response.edit_message)
    except discord.HTTPException as error:
        if error.code in _EXPIRED or not errors.refused(error):
            raise
        return False
    return True


async def show(
    interaction: Interaction,
    panel: Message,
    session_id: int = 0,
    seat_view: SeatView[Any] | None = None,
    *,
    in_place: bool | None = None,
) -> None:
    """Answer in private. By default a private panel is updated in place; a public message never is."""
    await acknowledge(interaction)
    view = components.draw(panel.controls, session_id, seat_view)
    in_place = not from_public_message(interaction) if in_place is None else in_place

    async def send(panel: Message) -> None:
        content = text.clip(str(panel.text).strip(), text.MESSAGE_SIZE)
        files = [await pictures.attach(interaction.client.painters, panel.picture)] if panel.picture else []
        if interaction.message is None or in_place:
            await interaction.edit_original_response(content=content, attachments=files, view=view)
        else:
            await interaction.followup.send(content, files=files, view=view, ephemeral=True)

    try:
        await _persist(lambda: send(panel))
    except (pictures.Unpainted, discord.HTTPException) as error:
        why = pictures.why_refused(error)
        if not panel.picture or not (why or isinstance(error, pictures.Unpainted) or errors.invalid(error)):
            raise
        why = why or tr("error {error}", error=report(error, f"showing a picture of game {session_id}"))
        await _persist(lambda: send(pictures.in_words(panel, why)))


async def say(interaction: Interaction, message: str) -> None:
    """Send a private line, and leave the pressed message as it is."""
    if _acknowledged(interaction) or _from_menu(interaction):
        await show(interaction, Message(message), in_place=False)
    else:
        content = text.clip(message, text.MESSAGE_SIZE)
        await _respond(interaction, lambda: interaction.response.send_message(content, ephemeral=True))


async def confirm(interaction: Interaction, message: str) -> None:
    """Say that something is done, unless the public message that was pressed will show it."""
    if not from_public_message(interaction):
        await show(interaction, Message(message))


async def explain(interaction: Interaction, error: Exception) -> None:
    """Tell the user of an error. This is the one error handler, for commands and controls alike."""
    cause: BaseException = error
    if isinstance(error, app_commands.AppCommandError) and error.__cause__:
        cause = error.__cause__
    if isinstance(cause, discord.HTTPException) and cause.code in _EXPIRED:
        log.warning("An interaction expired before it was answered")
        return
    try:
        if isinstance(cause, errors.Unclear):
            await show(interaction, cause.question, in_place=False)
        else:
            await say(interaction, _sentence(error, cause))
    except errors.TRANSPORT as failure:
        log.warning("A refusal could not be delivered: %s", errors.brief(failure))


def _sentence(error: Exception, cause: BaseException) -> str:
    if isinstance(cause, UnreadableSession):
        return f"{cause} " + tr("(Error {error}.)", error=report(cause, f"reading game {cause.session_id}"))
    if isinstance(cause, Refusal):
        return str(cause)
    if isinstance(cause, StoreError):
        log.error("%s", cause)
        return tr(
            "I cannot save anything just now, so nothing has changed and the clocks are stopped. "
            "Please tell whoever hosts me."
        )
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return tr("That command has just been updated. Type it again in a moment.")
    if isinstance(cause, discord.HTTPException) and cause.code == errors.UPLOADS_LIMITED:
        return tr("Discord is limiting uploads in this server, so I cannot send that file. Try again later.")
    if isinstance(cause, errors.DISCORD_DOWN) or errors.temporary(cause):
        log.warning("An interaction could not be answered: %s", errors.brief(cause))
        return tr("Discord did not take my answer. `/game board` shows where things stand.")
    error_id = report(cause, "answering an interaction")
    return tr(
        "Something went wrong on my side (error {error}). `/game board` shows where things stand.",
        error=error_id,
    )


def _acknowledged(interaction: Interaction) -> bool:
    return interaction.response.is_done() or "acknowledged" in interaction.extras


async def _respond(interaction: Interaction, request: Callable[[], Awaitable[object]]) -> None:
    """Make the first response. A repeat may find that the attempt which seemed to fail got through."""
    try:
        await _persist(request)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        interaction.extras["acknowledged"] = True


async def _persist(request: Callable[[], Awaitable[object]]) -> None:
    """Make a request, again if the connection is lost. A private answer twice does no harm."""
    for pause in RETRIES:
        try:
            await request()
        except errors.CONNECTION:
            await asyncio.sleep(pause)
        else:
            return
    await request()
