"""What can be done about a running game, apart from its moves. The `/game` commands call these too."""

from typing import cast

from bot.service import endings, motions, play, seating
from bot.service.glance import Glance
from bot.store.records import Motion
from cogs import panels, replies, text
from cogs.game.lobby_buttons import done
from cogs.replies import Interaction
from cogs.verbs import verb
from games.reading import listed


@verb("undo")
async def undo(interaction: Interaction, game_id: int, _: str) -> None:
    glance = await interaction.client.service.desk.change(game_id, play.undo, replies.person(interaction))
    await panels.show(interaction, glance, "↩️ Taken back.")


@verb("claim")
async def claim(interaction: Interaction, game_id: int, _: str) -> None:
    await interaction.client.service.desk.change(game_id, endings.claim, replies.person(interaction))
    await done(interaction, "You have won.")


@verb("resume")
async def resume(interaction: Interaction, game_id: int, _: str) -> None:
    await interaction.client.service.desk.change(game_id, motions.resume, replies.person(interaction))
    await done(interaction, "The game goes on.")


@verb("seat")
async def take_seat(interaction: Interaction, game_id: int, seat: str) -> None:
    desk = interaction.client.service.desk
    glance = await desk.change(game_id, seating.take_seat, replies.person(interaction), int(seat))
    await panels.show(interaction, glance, "The seat is yours.")


@verb("agree")
async def agree(interaction: Interaction, game_id: int, motion: str) -> None:
    desk, moved = interaction.client.service.desk, cast(Motion, motion)
    glance = await desk.change(game_id, motions.agree, replies.person(interaction), moved)
    if moved in glance.session.progress.ballots:
        await replies.say(interaction, ballot_state(glance, moved))


@verb("object")
async def object_to(interaction: Interaction, game_id: int, motion: str) -> None:
    desk = interaction.client.service.desk
    await desk.change(game_id, motions.object_to, replies.person(interaction), cast(Motion, motion))


def ballot_state(glance: Glance, motion: Motion) -> str:
    ballot = glance.session.progress.ballots.get(motion)
    if ballot is None:
        return "Done."
    names = text.names(glance.session)
    waiting = listed(names[seat] for seat in motions.undecided(glance.session, ballot))
    return f"Your vote is in. It still needs {waiting}."
