"""What can be done about a running game, apart from its moves. The `/game` commands call these too."""

from bot.model.session import Topic
from bot.referee import votes
from bot.referee.view import SessionView
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.play import moves
from cogs.ui import text
from games.formatting import listed
from games.language import tr


@handler("undo")
async def undo(interaction: Interaction, session_id: int) -> None:
    sessions, before = interaction.client.service.sessions, await lookup.view(interaction, session_id)
    session = before.session
    if session.progress.closing or (before.seat is not None and session.seats[before.seat].resigns_at):
        await take_back(interaction, session_id)
        return
    _, length = session.progress.undo or (None, session.steps)
    steps = await sessions.log(before, after=length, upto=session.steps)
    view = await sessions.undo(session_id, replies.user(interaction))
    events = [event for step in steps for event in step]
    story = view.game.narrate(events, before.position.state, text.names(view.session))
    await moves.show(interaction, view, "↩️ " + tr("Taken back:"), *(f"> {line}" for line in story))


@handler("take_back")
async def take_back(interaction: Interaction, session_id: int) -> None:
    await interaction.client.service.sessions.take_back(session_id, await permissions.actor(interaction))
    await replies.confirm(interaction, "↩️ " + tr("Taken back."))


@handler("claim")
async def claim(interaction: Interaction, session_id: int) -> None:
    await interaction.client.service.sessions.claim(session_id, replies.user(interaction))
    await replies.confirm(interaction, tr("You have won."))


@handler("resume")
async def resume(interaction: Interaction, session_id: int) -> None:
    await interaction.client.service.sessions.resume(session_id, await permissions.actor(interaction))
    await replies.confirm(interaction, tr("The game goes on."))


@handler("seat")
async def take_seat(interaction: Interaction, session_id: int, seat: int) -> None:
    sessions = interaction.client.service.sessions
    view = await sessions.take_seat(session_id, replies.user(interaction), seat)
    await moves.show(interaction, view, tr("The seat is yours."))


@handler("agree")
async def agree(interaction: Interaction, session_id: int, topic: Topic) -> None:
    sessions = interaction.client.service.sessions
    view = await sessions.agree(session_id, replies.user(interaction), topic)
    if topic in view.session.progress.votes:
        await replies.say(interaction, vote_state(view, topic))
    else:
        await replies.confirm(interaction, tr("Done."))


@handler("object")
async def object_to(interaction: Interaction, session_id: int, topic: Topic) -> None:
    sessions = interaction.client.service.sessions
    await sessions.object_to(session_id, replies.user(interaction), topic)
    await replies.confirm(interaction, tr("You have said no, so the game goes on as it is."))


def vote_state(view: SessionView, topic: Topic) -> str:
    vote = view.session.progress.votes.get(topic)
    if vote is None:
        return tr("Done.")
    names = text.names(view.session)
    waiting = listed(names[seat] for seat in votes.undecided(view.session, vote))
    return tr("Your vote is in. It still needs {players}.", players=waiting)
