"""Shows the channel a leaderboard or a profile, which is otherwise for its reader alone."""

import discord

from cogs.interactions import permissions
from cogs.interactions.languages import in_public
from cogs.interactions.replies import Interaction
from cogs.ui import pictures, text
from cogs.ui.controls import Button, Handler, Message
from games.language import tr
from games.model import Refusal


def button(target: Handler) -> Button:
    return Button(tr("Show the channel"), target, emoji="📣")


async def share(interaction: Interaction, panel: Message) -> None:
    """Post the panel without its controls, for someone who could post here themselves."""
    rights, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    if not (rights.administrator or (rights.send_messages_in_threads if in_thread else rights.send_messages)):
        raise Refusal(tr("You cannot send messages here, so I cannot post this for you."))
    permissions.require_posting(interaction, "attach_files")
    interaction.client.service.limits.posts.spend(interaction.user.id)
    with in_public(interaction):
        credit = "\n-# " + tr("Shown by {player}", player=text.escaped(interaction.user.display_name))
        files = [await pictures.attach(interaction.client.painters, panel.picture)] if panel.picture else []
    content = text.clip(panel.text, text.MESSAGE_SIZE - text.size(credit)) + credit
    await interaction.followup.send(content, files=files)
