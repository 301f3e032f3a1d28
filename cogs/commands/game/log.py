"""`/game log`: the story of a game, a few turns to a page."""

from discord import app_commands
from discord.ext import commands

from cogs.interactions import lookup, replies
from cogs.interactions.handlers import handler
from cogs.interactions.lookup import here
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.controls import Button, Handler, Message

STEPS_A_PAGE = 16


@handler("log")
async def show_log(interaction: Interaction, session_id: int, upto: int | None = None) -> None:
    """Show the page that ends at step `upto`, or the last."""
    service = interaction.client.service
    view = await lookup.view(interaction, session_id)
    session, state = view.session, view.position.state
    last = session.steps if upto is None else min(upto, session.steps)
    first = max(0, last - STEPS_A_PAGE)
    # Step by step, since a narrator sums up a long run of events.
    steps, names = await service.sessions.log(view, after=first, upto=last), text.names(session)
    told = ["\n".join(view.game.narrate(events, state, names)) for events in steps]
    while text.size(story := text.lines(*told)) > text.MESSAGE_SIZE - 100 and len(told) > 1:
        first, told = first + 1, told[1:]
    controls = [
        Button("Earlier", Handler("log", str(first)), emoji="◀️", disabled=not first),
        Button("Later", Handler("log", str(last + STEPS_A_PAGE)), emoji="▶️", disabled=last == session.steps),
    ]
    heading = f"**{view.game.title} log** · steps {first + 1} to {last} of {session.steps}"
    await replies.show(
        interaction, Message(f"{heading}\n{story or 'Nothing that you may see.'}", [*controls]), session_id
    )


class LogCommand(commands.Cog):
    @app_commands.command(description="Read what has happened in the game here")
    async def log(self, interaction: Interaction) -> None:
        await show_log(interaction, await here(interaction, past=True))
