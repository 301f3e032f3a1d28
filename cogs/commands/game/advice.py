"""`/game hint` and `/game review`."""

from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from cogs.commands.game import picking
from cogs.interactions import lookup, replies
from cogs.interactions.replies import Interaction
from cogs.play import advice
from games.model import Refusal
from games.registry import GAMES


class AdviceCommands(commands.Cog):
    @app_commands.command(description="What the ace would do now, in a casual game or against the computer")
    async def hint(self, interaction: Interaction) -> None:
        await advice.show_hint(interaction, await _session_to_hint(interaction))

    @app_commands.command(
        description="Where a finished game was won and lost, and what the ace would have done"
    )
    @app_commands.describe(number=picking.WHICH_FINISHED)
    @app_commands.autocomplete(number=picking.suggest_finished)
    async def review(self, interaction: Interaction, number: str | None = None) -> None:
        await advice.show_review(interaction, (await picking.finished_game(interaction, number)).id)


async def _session_to_hint(interaction: Interaction) -> int:
    """Return the session here if the user plays in it, or else their solo deal, a practice one first."""
    await replies.acknowledge(interaction)
    with suppress(Refusal):
        view = await lookup.view(interaction, await lookup.here(interaction))
        if view.seat is not None:
            return view.session.id
    server_id, user = replies.place(interaction).server_id, replies.user(interaction)
    deals = [
        session
        for game_id in GAMES
        for session in await interaction.client.service.solo.unfinished(server_id, game_id, user)
        if not session.format.has_channel
    ]
    return max(deals, key=lambda deal: deal.allows_hints).id if deals else await lookup.here(interaction)
