"""`/game log`: the story of a game, a few turns to a page."""

from discord import app_commands
from discord.ext import commands

from bot.referee.view import SessionView
from cogs.interactions import lookup, replies
from cogs.interactions.handlers import handler
from cogs.interactions.lookup import here
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Message
from games.language import tr

STEPS_A_PAGE = 16


@handler("log")
async def show_log(interaction: Interaction, session_id: int, upto: int | None = None) -> None:
    """Show the page that ends at step `upto`, or the last."""
    view = await lookup.view(interaction, session_id)
    last = view.session.steps if upto is None else min(upto, view.session.steps)
    told = await _told(interaction, view, max(0, last - STEPS_A_PAGE), last)
    while _too_long(told):
        del told[0]
    await _show(interaction, view, last - len(told), told)


@handler("story")
async def show_story(interaction: Interaction, session_id: int, after: int, upto: int | None = None) -> None:
    """Show a page that starts after step `after`, with as many of the steps up to `upto` as fit."""
    view = await lookup.view(interaction, session_id)
    # An undo may have cut the log since the button was drawn.
    after = max(0, min(after, view.session.steps - 1))
    told = await _told(interaction, view, after, upto or after + STEPS_A_PAGE)
    while _too_long(told):
        del told[-1]
    await _show(interaction, view, after, told)


async def _told(interaction: Interaction, view: SessionView, after: int, upto: int) -> list[str]:
    """Tell each step by itself, since a narrator sums up a long run of events."""
    steps = await interaction.client.service.sessions.log(view, after=after, upto=upto)
    names = text.names(view.session)
    return ["\n".join(view.game.narrate(events, view.position.state, names)) for events in steps]


def _too_long(told: list[str]) -> bool:
    return len(told) > 1 and text.size(text.lines(*told)) > text.MESSAGE_SIZE - 100


async def _show(interaction: Interaction, view: SessionView, after: int, told: list[str]) -> None:
    session, last = view.session, after + len(told)
    controls: list[Control] = [
        Button(tr("Earlier"), Handler("log", str(after)), emoji="◀️", disabled=not after),
        Button(tr("Later"), Handler("story", str(last)), emoji="▶️", disabled=last == session.steps),
    ]
    heading = tr(
        "**{game} log** · steps {first} to {last} of {steps}",
        game=view.game.title,
        first=after + 1,
        last=last,
        steps=session.steps,
    )
    story = text.lines(*told) or tr("Nothing that you may see.")
    await replies.show(interaction, Message(f"{heading}\n{story}", controls), session.id)


class LogCommand(commands.Cog):
    @app_commands.command(description="Read what has happened in the game here")
    async def log(self, interaction: Interaction) -> None:
        await show_log(interaction, await here(interaction, past=True))
