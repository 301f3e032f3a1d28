"""The Rematch button."""

from bot.referee import announcements
from cogs.commands.game.lobby_commands import post_lobby
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from games.language import tr
from games.model import Refusal


@handler("rematch", opens_popup=True)
async def rematch(interaction: Interaction, session_id: int) -> None:
    service = interaction.client.service
    last, host = await service.sessions.get(session_id), replies.user(interaction)
    if last.seat_of(host.discord_id) is None:
        raise Refusal(tr("A rematch is for those who played. `/game new` opens a game of your own."))
    place = replies.place(interaction)
    # Everyone presses the same button, so all but the first find the lobby open.
    if opened := await service.finder.rematch_in(place, last):
        await service.sessions.join(opened, host)
        await replies.say(interaction, tr("You have a seat in the rematch."))
        return
    await permissions.require_venue(interaction, "attach_files")
    guests = [id_ for id_ in announcements.reachable(last, service.now()) if id_ != host.discord_id]
    await post_lobby(interaction, await service.opening.rematch(place, host, session_id), guests)
