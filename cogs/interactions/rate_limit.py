"""Sets each interaction's language, and holds it to the limits, before any work is done for it."""

import discord

from cogs.interactions import languages, replies
from cogs.interactions.replies import Interaction
from games.model import Refusal


async def admit(interaction: Interaction, /) -> bool:
    """Return whether to go on. Autocomplete is not counted: it comes at every key, and cannot refuse."""
    await languages.listen(interaction)
    try:
        if interaction.type is not discord.InteractionType.autocomplete:
            interaction.client.service.limits.admit(interaction.user.id, interaction.guild_id)
    except Refusal as refusal:
        await replies.explain(interaction, refusal)
        return False
    return True
