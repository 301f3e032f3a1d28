"""Finds the session that a `/game` command means."""

import discord

from bot.model.session import Session
from bot.referee.view import SessionView
from bot.service.running.finder import LobbyWanted
from cogs.interactions import replies, which
from cogs.interactions.replies import Interaction
from cogs.ui.autocomplete import Choices, matching
from cogs.ui.errors import Unclear
from cogs.ui.seats import suggest_seats
from games.language import tr
from games.model import Refusal


async def find(
    interaction: Interaction,
    game_id: str | None = None,
    *,
    past: bool = False,
    lobby: LobbyWanted | None = None,
) -> int:
    """Return the id of the session that a command means, or ask which."""
    if which.PICKED in interaction.extras:
        return int(interaction.extras[which.PICKED])
    service, place = interaction.client.service, replies.place(interaction)
    found = await service.finder.find(place, interaction.user.id, game_id, past=past, lobby=lobby)
    if len(found) == 1:
        return found[0]
    if interaction.type is discord.InteractionType.autocomplete:
        raise Refusal(tr("That could mean several games."))
    raise Unclear(which.question(interaction, [await service.sessions.get(id_) for id_ in found]))


async def here(interaction: Interaction, *, past: bool = False, lobby: LobbyWanted | None = None) -> int:
    """Acknowledge the command, and return its session's id."""
    await replies.acknowledge(interaction)
    return await find(interaction, past=past, lobby=lobby)


async def view(interaction: Interaction, session_id: int) -> SessionView:
    return await interaction.client.service.sessions.view(session_id, interaction.user.id)


async def peek(interaction: Interaction) -> SessionView | None:
    """Return the session that a command means, or None if there is not exactly one. It answers nothing."""
    try:
        return await view(interaction, await find(interaction))
    except Refusal:
        return None


async def seats(interaction: Interaction, typed: str) -> Choices:
    found = await peek(interaction)
    return matching(suggest_seats(found.session), typed) if found else []


def may_follow(interaction: Interaction, session: Session) -> bool:
    """Return whether the user plays in a session, or can see its channel."""
    return session.seat_of(interaction.user.id) is not None or may_see(interaction, session.home_id)


def may_see(interaction: Interaction, channel_id: int | None) -> bool:
    """Return whether the user can see a channel. An archived thread needs `look_up_threads` first."""
    if channel_id == interaction.channel_id or interaction.permissions.manage_guild:
        return True
    parent_id = interaction.client.thread_parents.get(channel_id or 0)
    channel = interaction.guild and interaction.guild.get_channel_or_thread(parent_id or channel_id or 0)
    if not channel or not isinstance(interaction.user, discord.Member):
        return False
    private = isinstance(channel, discord.Thread) and channel.is_private()
    return not private and channel.permissions_for(interaction.user).view_channel
