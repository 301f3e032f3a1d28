"""What can be done about a running game, apart from its moves. The `/game` commands call these too."""

from typing import cast

from bot.model.session import Topic
from bot.referee import endings, seating, votes
from bot.referee import moves as play
from bot.referee.view import SessionView
from cogs.commands.game.lobby_buttons import done
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.play import moves
from cogs.ui import text
from games.formatting import listed


@handler("undo")
async def undo(interaction: Interaction, session_id: int, _: str) -> None:
    glance = await interaction.client.service.runner.change(session_id, play.undo, replies.user(interaction))
    await moves.show(interaction, glance, "↩️ Taken back.")


@handler("claim")
async def claim(interaction: Interaction, session_id: int, _: str) -> None:
    await interaction.client.service.runner.change(session_id, endings.claim, replies.user(interaction))
    await done(interaction, "You have won.")


@handler("resume")
async def resume(interaction: Interaction, session_id: int, _: str) -> None:
    await interaction.client.service.runner.change(session_id, votes.resume, replies.user(interaction))
    await done(interaction, "The game goes on.")


@handler("seat")
async def take_seat(interaction: Interaction, session_id: int, seat: str) -> None:
    runner = interaction.client.service.runner
    glance = await runner.change(session_id, seating.take_seat, replies.user(interaction), int(seat))
    await moves.show(interaction, glance, "The seat is yours.")


@handler("agree")
async def agree(interaction: Interaction, session_id: int, topic: str) -> None:
    runner, moved = interaction.client.service.runner, cast(Topic, topic)
    glance = await runner.change(session_id, votes.agree, replies.user(interaction), moved)
    if moved in glance.session.progress.votes:
        await replies.say(interaction, vote_state(glance, moved))


@handler("object")
async def object_to(interaction: Interaction, session_id: int, topic: str) -> None:
    runner = interaction.client.service.runner
    await runner.change(session_id, votes.object_to, replies.user(interaction), cast(Topic, topic))


def vote_state(glance: SessionView, topic: Topic) -> str:
    vote = glance.session.progress.votes.get(topic)
    if vote is None:
        return "Done."
    names = text.names(glance.session)
    waiting = listed(names[seat] for seat in votes.undecided(glance.session, vote))
    return f"Your vote is in. It still needs {waiting}."
