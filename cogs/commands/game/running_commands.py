"""The `/game` commands for a game in play."""

from discord import app_commands
from discord.ext import commands

from bot.model.posts import ChannelQueue
from bot.model.session import Session, Topic
from cogs.commands.game import moving, picking, running_buttons
from cogs.delivery.worker import DeliveryWorker
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.lookup import here
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.play import moves
from cogs.ui import links, pictures, text
from cogs.ui.autocomplete import PACE_OPTION
from cogs.ui.controls import Button, Handler, Message
from cogs.ui.seats import parse_seat
from games.autoplay import Pace
from games.formatting import listed
from games.language import lazy, tr, trn

_TAKE_BACK = Button(lazy("Take it back"), Handler("take_back"), emoji="↩️")


class RunningCommands(commands.Cog):
    def __init__(self, worker: DeliveryWorker) -> None:
        self._worker = worker

    @app_commands.command(description="Post the board and the current controls again")
    async def board(self, interaction: Interaction) -> None:
        session_id = await here(interaction, past=True)
        view = await lookup.view(interaction, session_id)
        session = view.session
        if session.status == "over":
            picture = pictures.board(session, view.position)
            await replies.show(interaction, Message(status.status(session).text, picture=picture))
            return
        if session.where == interaction.channel_id:
            permissions.require_posting(interaction)
        self._worker.try_pictures(session.server_id)
        view = await interaction.client.service.sessions.repost(session_id, replies.user(interaction))
        problem = await self._worker.why_held_up(ChannelQueue(session_id))
        if problem and view.seat is not None and session.status != "lobby":
            await moves.show(interaction, view, f"⚠️ {problem}")
        else:
            await replies.say(
                interaction, problem or tr("Posted in {channel}.", channel=links.channel(session.where))
            )

    @app_commands.command(name="list", description="The open games in this server")
    async def list_games(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        sessions = await interaction.client.service.finder.in_server(replies.place(interaction).server_id)
        sessions.sort(key=lambda s: (s.seat_of(interaction.user.id) is None, s.status != "lobby", -s.id))
        await interaction.client.look_up_threads(s.home_id for s in sessions if not s.channel_deleted)
        lines = [_summary(session) for session in sessions if lookup.may_follow(interaction, session)]
        shown = [line for count, line in enumerate(lines, 1) if text.size("\n".join(lines[:count])) < 1800]
        more = (
            ["-# " + trn("And {count} more.", "And {count} more.", len(lines) - len(shown))]
            if len(shown) < len(lines)
            else []
        )
        message = Message("\n".join(shown + more) or tr("No game is open. `/play` finds you a table."))
        await replies.show(interaction, moving.offer_moves(interaction, message, sessions))

    @app_commands.command(description="Give up: the captain flies your seat, and you rank last")
    async def resign(self, interaction: Interaction) -> None:
        session_id = await here(interaction)
        view = await interaction.client.service.sessions.resign(session_id, replies.user(interaction))
        if view.seat is None or view.session.status == "over":
            await replies.say(interaction, tr("You have left the game."))
        else:
            said = tr(
                "You have left the game. For two minutes nothing is played for you, and you can take it back."
            )
            await replies.show(interaction, Message(said, [_TAKE_BACK]), session_id)

    @app_commands.command(
        description="End the game with no result, if all players agree or a moderator not in it does"
    )
    @app_commands.describe(game="A game somewhere else, such as one whose channel was deleted")
    @app_commands.autocomplete(game=picking.suggest_open)
    async def end(self, interaction: Interaction, game: str | None = None) -> None:
        session_id = await (picking.open_game(interaction, game) if game else here(interaction))
        view = await interaction.client.service.sessions.end(session_id, await permissions.actor(interaction))
        if view and view.session.progress.closing:
            said = tr(
                "The game ends in two minutes, unless you take that back. `/game end` again ends it now."
            )
            await replies.show(interaction, Message(said, [_TAKE_BACK]), session_id)
        elif view and view.session.status != "over":
            await replies.say(interaction, running_buttons.vote_state(view, "end"))
        else:
            await replies.say(interaction, tr("The game has ended."))

    @app_commands.command(
        description="Take back your steps since the last die, card or other player's action"
    )
    async def undo(self, interaction: Interaction) -> None:
        await running_buttons.undo(interaction, await here(interaction))

    @app_commands.command(description="Stop the clocks, if all players agree")
    async def pause(self, interaction: Interaction) -> None:
        await _propose(interaction, "pause")

    @app_commands.command(description="End a pause, or take your seat back from the captain")
    async def resume(self, interaction: Interaction) -> None:
        await running_buttons.resume(interaction, await here(interaction))

    @app_commands.command(description="Change the pace, if all players agree")
    @app_commands.describe(pace=PACE_OPTION)
    async def pace(self, interaction: Interaction, pace: Pace) -> None:
        await _propose(interaction, pace)

    @app_commands.command(description="Remove a seat: the host may in the lobby, a moderator at any time")
    @app_commands.describe(player="Whose seat", name_only="Moderators: only reset their airline's name")
    @app_commands.autocomplete(player=lookup.seats)
    async def remove(self, interaction: Interaction, player: str, name_only: bool = False) -> None:
        sessions = interaction.client.service.sessions
        session = await sessions.get(await here(interaction))
        user, who = await permissions.actor(interaction), session.seats[parse_seat(session, player)]
        if name_only:
            await sessions.reset_airline(session.id, user, who)
            await replies.say(interaction, tr("The airline's name is reset."))
        else:
            await sessions.remove(session.id, user, who)
            await replies.say(interaction, tr("They are removed."))


async def _propose(interaction: Interaction, topic: Topic) -> None:
    sessions = interaction.client.service.sessions
    view = await sessions.propose(await here(interaction), replies.user(interaction), topic)
    await replies.say(interaction, running_buttons.vote_state(view, topic))


def _summary(session: Session) -> str:
    names = text.names(session)
    movers = [names[clock.decision.seat] for clock in session.progress.clocks if clock.decision.blocks]
    door = tr("by invitation") if session.config.invite_only else tr("open to join")
    if len(names) >= session.capacity:
        door = tr("full, and waiting to start")
    playing = tr("waiting for {players}", players=listed(movers)) if movers else tr("in play")
    state = {"lobby": door, "paused": tr("paused")}.get(session.status, playing)
    title = session.game.title
    if session.channel_deleted:
        return tr(
            "**{game}** · game {number} · its channel was deleted, and it waits for `/game move`",
            game=title,
            number=session.id,
        )
    return " · ".join(
        [
            tr("**{game}** in {channel}", game=title, channel=links.channel(session.where)),
            trn("{count} seat", "{count} seats", len(names)),
            state,
        ]
    )
