"""`/turns`."""

from discord import app_commands
from discord.ext import commands

from bot.model.session import Session
from cogs.commands.game import moving
from cogs.interactions import lookup, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import turn_list
from cogs.play import moves


async def sessions_here(interaction: Interaction) -> tuple[list[Session], list[Session]]:
    """Return the user's sessions that may be shown where they are, and those of other servers."""
    sessions = await interaction.client.service.finder.of_user(interaction.user.id, lobbies=True)
    shown = [s for s in sessions if not s.format.has_channel or interaction.guild_id in (None, s.server_id)]
    return shown, [session for session in sessions if session not in shown]


@handler("panel")
async def open_panel(interaction: Interaction, _: int, session_id: int) -> None:
    await moves.show(interaction, await lookup.view(interaction, session_id))


class TurnsCommand(commands.Cog):
    @app_commands.command(description="Every turn, offer and auction that is waiting for you")
    async def turns(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        shown, elsewhere = await sessions_here(interaction)
        service, user_id = interaction.client.service, interaction.user.id
        all_news = await service.news.of_user(user_id)
        news = [(s, item) for s, item in all_news if interaction.guild_id in (None, s.server_id)]
        off_turn = await service.finder.off_turn(shown, user_id)
        message = turn_list.turns(shown, elsewhere, off_turn, news, user_id, service.now())
        await replies.show(interaction, moving.offer_moves(interaction, message, shown))
