"""Finds the game that a `/game` command means."""

from bot.service.glance import Glance
from cogs import replies
from cogs.replies import Interaction
from cogs.seats import suggest_seats
from cogs.suggesting import Choices, matching
from games.model import Refusal


async def here(interaction: Interaction, *, past: bool = False) -> int:
    """Acknowledge the command, and give its game's id."""
    await replies.acknowledge(interaction)
    directory = interaction.client.service.directory
    return await directory.find(replies.place(interaction), interaction.user.id, past=past)


async def peek(interaction: Interaction) -> Glance | None:
    """The game for an autocomplete, which cannot be acknowledged or refused."""
    service = interaction.client.service
    try:
        game_id = await service.directory.find(replies.place(interaction), interaction.user.id)
        return await service.desk.glance(game_id, interaction.user.id)
    except Refusal:
        return None


async def seats(interaction: Interaction, typed: str) -> Choices:
    glance = await peek(interaction)
    return matching(suggest_seats(glance.session), typed) if glance else []
