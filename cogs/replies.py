"""Answers interactions: acknowledge first, reply in private, and turn any error into a plain sentence."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.client import HoldShort
from bot.service.directory import Place
from bot.store.file import StoreError
from bot.store.records import Person
from cogs import components, faults, pictures, text
from cogs.controls import Panel
from cogs.presenter import Cockpit
from games.model import Refusal
from games.reading import listed

log = logging.getLogger(__name__)

Interaction = discord.Interaction[HoldShort]

PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
}


def person(interaction: Interaction) -> Person:
    rights = interaction.permissions
    moderator = rights.manage_messages or rights.manage_guild or rights.administrator
    return Person(interaction.user.id, interaction.user.display_name, moderator)


def place(interaction: Interaction) -> Place:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Games are played in a server, not in direct messages. Use this command there.")
    return Place(
        interaction.guild_id, interaction.channel_id, getattr(interaction.channel, "parent_id", None)
    )


def require_manager(interaction: Interaction, to_do: str) -> None:
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise Refusal(f"You need the **Manage Server** permission to {to_do}.")


def lacking(interaction: Interaction, *wanted: str) -> list[str]:
    """The names of those permissions that the bot does not have here."""
    held = interaction.app_permissions
    return [PERMISSION_NAMES[name] for name in wanted if not held.administrator and not getattr(held, name)]


def require_posting(interaction: Interaction, *also: str) -> None:
    sending = (
        "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    )
    if missing := lacking(interaction, "view_channel", sending, *also):
        names = listed(f"**{name}**" for name in missing)
        raise Refusal(
            f"I need the {names} permission here. Ask a server manager to allow it, then try again."
        )


def from_public_message(interaction: Interaction) -> bool:
    return interaction.message is not None and not interaction.message.flags.ephemeral


async def acknowledge(interaction: Interaction) -> None:
    """A command gets a private placeholder; a control is acknowledged silently."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


async def show(
    interaction: Interaction,
    panel: Panel,
    game_id: int = 0,
    cockpit: Cockpit[Any] | None = None,
    *,
    in_place: bool | None = None,
) -> None:
    """Answer in private. By default a private panel is updated in place; a public message never is."""
    await acknowledge(interaction)
    content, files = panel.text, []
    if panel.picture:
        try:
            files.append(await pictures.attach(panel.picture))
        except Exception as error:
            error_id = faults.report(error, f"painting for game {game_id}")
            content += f"\n{text.escaped(panel.picture.alt, 1024)}\n-# No picture: error {error_id}."
    content = text.clip(content.strip(), text.MESSAGE_SIZE)
    view = components.draw(panel.controls, game_id, cockpit)
    if interaction.message is None or (
        not from_public_message(interaction) if in_place is None else in_place
    ):
        await interaction.edit_original_response(content=content, attachments=files, view=view)
    else:
        await interaction.followup.send(content, files=files, view=view, ephemeral=True)


async def say(interaction: Interaction, message: str) -> None:
    """A private line that leaves the pressed message as it is."""
    if interaction.response.is_done():
        await show(interaction, Panel(message), in_place=False)
    else:
        await interaction.response.send_message(text.clip(message, text.MESSAGE_SIZE), ephemeral=True)


async def explain(interaction: Interaction, error: Exception) -> None:
    """The one error handler, for commands and controls alike."""
    cause: BaseException = error
    if isinstance(error, app_commands.AppCommandError) and error.__cause__:
        cause = error.__cause__
    if isinstance(cause, discord.NotFound) and cause.code in (10015, 10062):
        log.warning("An interaction expired before it was answered")
        return
    if isinstance(cause, Refusal):
        message = str(cause)
    elif isinstance(cause, StoreError):
        log.error("%s", cause)
        message = "I cannot save anything just now, so nothing has changed. Please tell whoever hosts me."
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        message = "That command has just been updated. Type it again in a moment."
    else:
        error_id = faults.report(cause, "answering an interaction")
        message = (
            f"Something went wrong on my side (error {error_id}). `/game board` shows where things stand."
        )
    try:
        await say(interaction, message)
    except (discord.HTTPException, OSError) as failure:
        log.warning("A refusal could not be delivered: %r", failure)
