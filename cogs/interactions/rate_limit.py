"""Holds each interaction to the limits before any work is done for it."""

import discord

from cogs.interactions import replies
from cogs.interactions.replies import Interaction
from games.model import Refusal


async def admit(interaction: Interaction, /) -> bool:
    """Suggestions are not counted: Discord asks for them at every key, and they cannot show a refusal."""
    try:
        if interaction.type is not discord.InteractionType.autocomplete:
            interaction.client.service.limits.admit(interaction.user.id, interaction.guild_id)
    except Refusal as refusal:
        await replies.explain(interaction, refusal)
        return False
    return True
