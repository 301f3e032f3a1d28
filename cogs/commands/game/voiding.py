"""`/game void`, and the question that it shares with `/tournament void`."""

from discord import app_commands
from discord.ext import commands

from bot.model.session import Session
from cogs.commands.game import picking
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.controls import Button, Handler, Message
from games.formatting import listed
from games.language import tr


async def ask_to_void(interaction: Interaction, session: Session) -> None:
    await _require_may_void(interaction, session)
    game, players = session.game.title, listed(text.names(session))
    question = tr(
        "Void game {number}, {game} with {players}? Every rating here is worked out again "
        "without it. This cannot be undone.",
        number=session.id,
        game=game,
        players=players,
    )
    if session.tournament:
        interaction.client.service.tournaments.check_void(session, replies.user(interaction))
        question = tr(
            "Void game {number}, {game} with {players}? It counts as a tie in its tournament, "
            "and is not rated. This cannot be undone.",
            number=session.id,
            game=game,
            players=players,
        )
    else:
        await interaction.client.service.ratings.check_voidable(session)
    await replies.show(
        interaction, Message(question, [Button(tr("Void it"), Handler("void"), "danger")]), session.id
    )


@handler("void")
async def void(interaction: Interaction, session_id: int) -> None:
    service = interaction.client.service
    session = await service.sessions.get(session_id)
    await _require_may_void(interaction, session)
    if session.tournament:
        await service.tournaments.void(session, replies.user(interaction))
    else:
        await service.ratings.void(session, replies.user(interaction))
    await replies.show(
        interaction,
        Message(tr("Game {number} is void, and the ratings are rebuilt without it.", number=session_id)),
    )


async def _require_may_void(interaction: Interaction, session: Session) -> None:
    if session.tournament:
        await permissions.require_organiser(interaction)
    else:
        permissions.require_manager(interaction)


class VoidCommand(commands.Cog):
    @app_commands.command(description="Managers: strike a finished game from the ratings")
    @app_commands.describe(number=picking.WHICH_FINISHED)
    @app_commands.autocomplete(number=picking.suggest_finished)
    async def void(self, interaction: Interaction, number: str | None = None) -> None:
        await ask_to_void(interaction, await picking.finished_game(interaction, number))
