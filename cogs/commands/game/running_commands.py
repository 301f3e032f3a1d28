"""The `/game` commands for a game in play."""

from discord import app_commands
from discord.ext import commands

from bot.model.session import Session, Topic, User
from bot.referee import lobby, seating, votes
from bot.referee import moves as play
from bot.referee.change import Change
from cogs.commands.game import moving, running_buttons
from cogs.delivery.worker import DeliveryWorker
from cogs.interactions import lookup, replies
from cogs.interactions.lookup import here
from cogs.interactions.replies import Interaction
from cogs.messages import presenter, status
from cogs.play import moves
from cogs.ui import text
from cogs.ui.controls import Message
from cogs.ui.seats import parse_seat
from games.autoplay import Pace
from games.formatting import listed, plural
from games.registry import GAMES


class RunningCommands(commands.Cog):
    @app_commands.command(description="Post the board and the current controls again")
    async def board(self, interaction: Interaction) -> None:
        runner, session_id = interaction.client.service.runner, await here(interaction, past=True)
        glance = await runner.view(session_id, interaction.user.id)
        session = glance.session
        if session.status == "over":
            picture = presenter.board(session, glance.position)
            await replies.show(interaction, Message(status.status(session).text, picture=picture))
            return
        if session.channel_id == interaction.channel_id:
            replies.require_posting(interaction)

        def repost(change: Change, _: User) -> None:
            if change.session.status == "lobby":
                lobby.remember_message(change, None)
            else:
                play.show_board(change)

        worker = interaction.client.get_cog("DeliveryWorker")
        assert isinstance(worker, DeliveryWorker)
        worker.try_pictures(session.server_id)
        glance = await runner.change(session_id, repost, replies.user(interaction))
        trouble = await worker.trouble(session_id)
        if trouble and glance.seat is not None and session.status != "lobby":
            await moves.show(interaction, glance, f"⚠️ {trouble}")
        else:
            await replies.say(interaction, trouble or f"Posted in <#{session.channel_id}>.")

    @app_commands.command(name="list", description="The open games in this server")
    async def list_games(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        sessions = await interaction.client.service.finder.in_server(replies.place(interaction).server_id)
        sessions.sort(key=lambda s: (s.seat_of(interaction.user.id) is None, s.status != "lobby", -s.id))
        lines = [_summary(session) for session in sessions if lookup.may_follow(interaction, session)]
        shown = [line for count, line in enumerate(lines, 1) if text.size("\n".join(lines[:count])) < 1900]
        more = [f"-# And {len(lines) - len(shown)} more."] if len(shown) < len(lines) else []
        await replies.say(interaction, "\n".join(shown + more) or "No game is open. `/game new` opens one.")

    @app_commands.command(description="Give up: the captain flies your seat, and you rank last")
    async def resign(self, interaction: Interaction) -> None:
        def give_up(change: Change, user: User) -> None:
            (lobby.leave if change.session.status == "lobby" else seating.resign)(change, user)

        await interaction.client.service.runner.change(
            await here(interaction), give_up, replies.user(interaction)
        )
        await replies.say(interaction, "You have left the game.")

    @app_commands.command(
        description="End the game with no result, if all players agree or you are a moderator"
    )
    @app_commands.describe(game="A game somewhere else, such as one whose channel was deleted")
    @app_commands.autocomplete(game=moving.suggest_games)
    async def end(self, interaction: Interaction, game: str | None = None) -> None:
        session_id = await (moving.named_game(interaction, game) if game else here(interaction))
        glance = await interaction.client.service.runner.change(
            session_id, votes.end, replies.user(interaction)
        )
        over = glance.session.status == "over"
        await replies.say(
            interaction, "The game has ended." if over else running_buttons.vote_state(glance, "end")
        )

    @app_commands.command(
        description="Take back your steps since the last die, card or other player's action"
    )
    async def undo(self, interaction: Interaction) -> None:
        await running_buttons.undo(interaction, await here(interaction), "")

    @app_commands.command(description="Stop the clocks, if all players agree")
    async def pause(self, interaction: Interaction) -> None:
        await _propose(interaction, "pause")

    @app_commands.command(description="End a pause, or take your seat back from the captain")
    async def resume(self, interaction: Interaction) -> None:
        await running_buttons.resume(interaction, await here(interaction), "")

    @app_commands.command(description="Change the pace, if all players agree")
    @app_commands.describe(pace="async: a turn at a time over days. live: in one sitting")
    async def pace(self, interaction: Interaction, pace: Pace) -> None:
        await _propose(interaction, pace)

    @app_commands.command(description="Remove a seat: the host may in the lobby, a moderator at any time")
    @app_commands.describe(player="Whose seat", name_only="Moderators: only reset their airline's name")
    @app_commands.autocomplete(player=lookup.seats)
    async def remove(self, interaction: Interaction, player: str, name_only: bool = False) -> None:
        def operation(change: Change, user: User) -> None:
            unseat = lobby.remove if change.session.status == "lobby" else seating.remove
            (seating.reset_airline if name_only else unseat)(change, user, parse_seat(change.session, player))

        await interaction.client.service.runner.change(
            await here(interaction), operation, replies.user(interaction)
        )
        await replies.say(interaction, "The airline's name is reset." if name_only else "They are removed.")


async def _propose(interaction: Interaction, topic: Topic) -> None:
    runner = interaction.client.service.runner
    glance = await runner.change(await here(interaction), votes.propose, replies.user(interaction), topic)
    await replies.say(interaction, running_buttons.vote_state(glance, topic))


def _summary(session: Session) -> str:
    names = text.names(session)
    movers = [names[clock.decision.seat] for clock in session.progress.clocks if clock.decision.blocks]
    door = "by invitation" if session.config.invite_only else "open to join"
    playing = f"waiting for {listed(movers)}" if movers else "in play"
    state = {"lobby": door, "paused": "paused"}.get(session.status, playing)
    title = GAMES[session.game_id].title
    return f"**{title}** in <#{session.channel_id}> · {plural(len(names), 'seat')} · {state}"
