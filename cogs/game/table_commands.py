"""The `/game` commands for a game in play."""

from discord import app_commands
from discord.ext import commands

from bot.service import lobby, motions, play, seating
from bot.service.sitting import Sitting
from bot.store.records import Motion, Person, Session
from cogs import lobby_message, panels, presenter, replies, text
from cogs.controls import Panel
from cogs.courier import Courier
from cogs.game import finding, moving, table_buttons
from cogs.game.finding import here
from cogs.replies import Interaction
from cogs.seats import read_seat
from games.autoplay import Pace
from games.reading import listed, plural
from games.registry import GAMES


class TableCommands(commands.Cog):
    @app_commands.command(description="Post the board and the current controls again")
    async def board(self, interaction: Interaction) -> None:
        desk, game_id = interaction.client.service.desk, await here(interaction, past=True)
        glance = await desk.glance(game_id, interaction.user.id)
        session = glance.session
        if session.status == "over":
            picture = presenter.board(session, glance.position)
            await replies.show(interaction, Panel(lobby_message.status(session).text, picture=picture))
            return
        if session.channel_id == interaction.channel_id:
            replies.require_posting(interaction)

        def repost(sitting: Sitting, _: Person) -> None:
            if sitting.session.status == "lobby":
                lobby.remember_message(sitting, None)
            else:
                play.show_board(sitting)

        courier = interaction.client.get_cog("Courier")
        assert isinstance(courier, Courier)
        courier.try_pictures(session.server_id)
        glance = await desk.change(game_id, repost, replies.person(interaction))
        trouble = await courier.trouble(game_id)
        if trouble and glance.seat is not None and session.status != "lobby":
            await panels.show(interaction, glance, f"⚠️ {trouble}")
        else:
            await replies.say(interaction, trouble or f"Posted in <#{session.channel_id}>.")

    @app_commands.command(name="list", description="The open games in this server")
    async def list_games(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        sessions = await interaction.client.service.directory.in_server(replies.place(interaction).server_id)
        sessions.sort(key=lambda s: (s.seat_of(interaction.user.id) is None, s.status != "lobby", -s.id))
        lines = [_summary(session) for session in sessions if finding.may_follow(interaction, session)]
        shown = [line for count, line in enumerate(lines, 1) if text.size("\n".join(lines[:count])) < 1900]
        more = [f"-# And {len(lines) - len(shown)} more."] if len(shown) < len(lines) else []
        await replies.say(interaction, "\n".join(shown + more) or "No game is open. `/game new` opens one.")

    @app_commands.command(description="Give up: the captain flies your seat, and you rank last")
    async def resign(self, interaction: Interaction) -> None:
        def give_up(sitting: Sitting, person: Person) -> None:
            (lobby.leave if sitting.session.status == "lobby" else seating.resign)(sitting, person)

        await interaction.client.service.desk.change(
            await here(interaction), give_up, replies.person(interaction)
        )
        await replies.say(interaction, "You have left the game.")

    @app_commands.command(
        description="End the game with no result, if all players agree or you are a moderator"
    )
    @app_commands.describe(game="A game somewhere else, such as one whose channel was deleted")
    @app_commands.autocomplete(game=moving.suggest_games)
    async def end(self, interaction: Interaction, game: str | None = None) -> None:
        game_id = await (moving.named_game(interaction, game) if game else here(interaction))
        glance = await interaction.client.service.desk.change(
            game_id, motions.end, replies.person(interaction)
        )
        over = glance.session.status == "over"
        await replies.say(
            interaction, "The game has ended." if over else table_buttons.ballot_state(glance, "end")
        )

    @app_commands.command(
        description="Take back your steps since the last die, card or other player's action"
    )
    async def undo(self, interaction: Interaction) -> None:
        await table_buttons.undo(interaction, await here(interaction), "")

    @app_commands.command(description="Stop the clocks, if all players agree")
    async def pause(self, interaction: Interaction) -> None:
        await _propose(interaction, "pause")

    @app_commands.command(description="End a pause, or take your seat back from the captain")
    async def resume(self, interaction: Interaction) -> None:
        await table_buttons.resume(interaction, await here(interaction), "")

    @app_commands.command(description="Change the pace, if all players agree")
    @app_commands.describe(pace="async: a turn at a time over days. live: in one sitting")
    async def pace(self, interaction: Interaction, pace: Pace) -> None:
        await _propose(interaction, pace)

    @app_commands.command(description="Remove a seat: the host may in the lobby, a moderator at any time")
    @app_commands.describe(player="Whose seat", name_only="Moderators: only reset their airline's name")
    @app_commands.autocomplete(player=finding.seats)
    async def remove(self, interaction: Interaction, player: str, name_only: bool = False) -> None:
        def operation(sitting: Sitting, person: Person) -> None:
            unseat = lobby.remove if sitting.session.status == "lobby" else seating.remove
            (seating.reset_airline if name_only else unseat)(
                sitting, person, read_seat(sitting.session, player)
            )

        await interaction.client.service.desk.change(
            await here(interaction), operation, replies.person(interaction)
        )
        await replies.say(interaction, "The airline's name is reset." if name_only else "They are removed.")


async def _propose(interaction: Interaction, motion: Motion) -> None:
    desk = interaction.client.service.desk
    glance = await desk.change(await here(interaction), motions.propose, replies.person(interaction), motion)
    await replies.say(interaction, table_buttons.ballot_state(glance, motion))


def _summary(session: Session) -> str:
    names = text.names(session)
    movers = [names[wait.decision.seat] for wait in session.progress.waits if wait.decision.blocks]
    door = "by invitation" if session.config.invite_only else "open to join"
    playing = f"waiting for {listed(movers)}" if movers else "in play"
    state = {"lobby": door, "paused": "paused"}.get(session.status, playing)
    title = GAMES[session.kind].title
    return f"**{title}** in <#{session.channel_id}> · {plural(len(names), 'seat')} · {state}"
