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
from games.language import tr
from games.model import Refusal

log = logging.getLogger(__name__)

Interaction = discord.Interaction[HoldShort]

RETRIES = (0, 0.5)
"""Seconds before each further attempt at an answer. The first response is due within three."""
_EXPIRED = (10015, 10062, 50027)
_ALREADY_ACKNOWLEDGED = 40060
FOR_THREADS = ("create_public_threads", "send_messages_in_threads")
"""The permissions with which the bot can give a session a thread."""


def user(interaction: Interaction) -> User:
    """Return the user with no moderator's powers, which `permissions.actor` adds."""
    return other_user(interaction.user)


def other_user(account: discord.User | discord.Member) -> User:
    """Return the user whom a command's option names."""
    return User(account.id, account.display_name, username=account.name)


def place(interaction: Interaction) -> Place:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal(tr("Games are played in a server, not in direct messages. Use this command there."))
    channel = interaction.channel
    held = interaction.app_permissions
    threadable = isinstance(channel, discord.TextChannel) and (
        held.administrator or all(getattr(held, name) for name in FOR_THREADS)
    )
    return Place(
        interaction.guild_id, interaction.channel_id, getattr(channel, "parent_id", None), threadable
    )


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
    """Say that something is done, unless the public message that was pressed will show it. No DM does."""
    if interaction.guild_id is None or not from_public_message(interaction):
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
        elif interaction.client.service.is_closed:
            await say(
                interaction, tr("I am stopping. Once I am back, `/game board` shows where things stand.")
            )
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
