"""`/game replay` and `/game export`, with their buttons and the animation."""

import asyncio
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.model.session import Progress
from bot.referee.view import Position
from bot.service.history.replays import Replay
from cogs.commands.game import picking
from cogs.interactions import replies
from cogs.interactions.files import send_file
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import links, pictures, text
from cogs.ui.controls import Button, Control, Handler, Message, Picture
from games.language import tr, trc, trn
from games.model import Refusal
from images import animation

SECONDS_TO_ANIMATE = 120
_animator = asyncio.Lock()
"""An animation takes seconds and tens of megabytes, so they take turns."""
_animating: set[int] = set()


def _board(recording: Replay, turn: int) -> Picture:
    session = recording.view.session
    if turn < len(recording.turns) - 1:
        session = session.model_copy(update={"progress": Progress()})
    return pictures.board(session, Position(recording.state(turn), [], []), recording.viewer)


@handler("replay")
async def replay(interaction: Interaction, session_id: int, turn: int = 0, _button: int = 0) -> None:
    """Show one turn. `_button` only keeps apart the ids of two buttons that lead to the same one."""
    recording = await interaction.client.service.replays.load(session_id, interaction.user.id)
    last, game = len(recording.turns) - 1, recording.view.game
    turn = min(max(turn, 0), last)
    story = game.narrate(recording.events(turn), recording.state(turn), text.names(recording.view.session))
    jumps = [
        (trc("button: first turn of a replay", "Start"), 0),
        ("−10", turn - 10),
        (trc("button: previous page", "Back"), turn - 1),
        (trc("button: next page", "Next"), turn + 1),
        ("+10", turn + 10),
        (trc("button: last turn of a replay", "End"), last),
    ]
    to_start, *nearby, to_end = (
        Button(label, Handler("replay", f"{to}/{n}"), disabled=min(max(to, 0), last) == turn)
        for n, (label, to) in enumerate(jumps)
    )
    controls: list[Control] = [
        *nearby,
        replace(to_start, new_row=True),
        to_end,
        Button(tr("Animation"), Handler("animate"), emoji="🎞️"),
        Button(tr("Export"), Handler("export"), emoji="📄"),
    ]
    when = (
        tr("after turn {turn} of {turns}", turn=recording.played(turn), turns=recording.played(last))
        if turn
        else tr("the start")
    )
    title = links.numbered(game.title, session_id)
    heading = f"**{title}** · {when}"
    await replies.show(
        interaction, Message(text.fitted([heading], story, []), controls, _board(recording, turn)), session_id
    )


@handler("animate")
async def animate(interaction: Interaction, session_id: int) -> None:
    if interaction.user.id in _animating:
        raise Refusal(tr("Your last animation is still being made."))
    _animating.add(interaction.user.id)
    try:
        recording = await interaction.client.service.replays.load(session_id, interaction.user.id)
        boards = len(recording.turns)
        gif, frames = await _animate(interaction, recording)
    except animation.TooLarge:
        raise Refusal(tr("The upload limit here is too small for an animation.")) from None
    finally:
        _animating.discard(interaction.user.id)
    turns = recording.played(boards - 1)
    about = trn(
        "{game}, game {number}: {count} turn in {frames} pictures.",
        "{game}, game {number}: {count} turns in {frames} pictures.",
        turns,
        game=recording.view.game.title,
        number=session_id,
        frames=frames,
    )
    await send_file(interaction, about, f"holdshort-{session_id}.gif", gif, about)


async def _animate(interaction: Interaction, recording: Replay) -> tuple[bytes, int]:
    """Paint the boards one at a time, so that posts go in between, and have another worker join them."""
    bot, count = interaction.client, len(recording.turns)
    async with _animator:
        boards = {
            turn: await pictures.paint(bot.painters, _board(recording, turn))
            for turn in animation.shown(count)
        }
        return await bot.service.workers.run(
            SECONDS_TO_ANIMATE, animation.animate, boards.__getitem__, count, interaction.filesize_limit
        )


@handler("export")
async def export(interaction: Interaction, session_id: int) -> None:
    data, name = (
        await interaction.client.service.replays.export(session_id, interaction.user.id),
        f"holdshort-{session_id}.json",
    )
    await send_file(
        interaction, tr("`holdshort replay {file}` checks every die and card in it.", file=name), name, data
    )


class ReplayCommands(commands.Cog):
    @app_commands.command(description="Step through a finished game, or make an animation of it")
    @app_commands.describe(
        number=picking.WHICH_FINISHED, turn="Where to begin", animation="Make a GIF of the whole game"
    )
    @app_commands.autocomplete(number=picking.suggest_finished)
    async def replay(
        self,
        interaction: Interaction,
        number: str | None = None,
        turn: app_commands.Range[int, 0, 99_999] = 0,
        animation: bool = False,
    ) -> None:
        session = await picking.finished_game(interaction, number)
        if animation:
            await animate(interaction, session.id)
        else:
            await replay(interaction, session.id, turn)

    @app_commands.command(description="A finished game as a JSON file, with its seed")
    @app_commands.describe(number=picking.WHICH_FINISHED)
    @app_commands.autocomplete(number=picking.suggest_finished)
    async def export(self, interaction: Interaction, number: str | None = None) -> None:
        await export(interaction, (await picking.finished_game(interaction, number)).id)
