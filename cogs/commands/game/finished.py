"""The `/game` commands, and the buttons, for a game that is over: replay, export, void and rematch."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

from discord import app_commands
from discord.ext import commands

from bot.model.session import Progress, Session
from bot.referee import announcements
from bot.referee.view import Position
from bot.service.history.replays import Replay
from cogs.commands.game.lobby_commands import post_lobby
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.files import send_file
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import pictures, text
from cogs.ui.autocomplete import Choices, matching
from cogs.ui.controls import Button, Control, Handler, Message, Picture
from games.formatting import format_date, listed
from games.language import tr, trc, trn
from games.model import Refusal
from games.reading import Unreadable, quoted, squash
from games.registry import GAMES
from images import animation

WHICH = "The game's number; by default the last one here, or your last"
SECONDS_TO_ANIMATE = 120
_animator = asyncio.Lock()
"""An animation takes seconds and tens of megabytes, so they take turns."""
_animating: set[int] = set()


async def suggest(interaction: Interaction, typed: str) -> Choices:
    replays, server_id = interaction.client.service.replays, interaction.guild_id or 0
    sessions = await replays.recent(server_id, interaction.user.id)
    await interaction.client.look_up_threads(session.home_id for session in sessions)
    lines = []
    for session in sessions:
        if session.mode != "table" or lookup.may_see(interaction, session.home_id):
            title, day = GAMES[session.game_id].title, datetime.fromtimestamp(session.ended_at, UTC)
            lines.append(
                (
                    tr("{game}, game {number}", game=title, number=session.session_id)
                    + f" · {format_date(day, 'yMMMd')}",
                    str(session.session_id),
                )
            )
    return matching(lines, typed)


async def find(interaction: Interaction, typed: str | None) -> Session:
    await replies.acknowledge(interaction)
    service, place = interaction.client.service, replies.place(interaction)
    if typed is None:
        session_id = await service.replays.last(place, interaction.user.id)
    elif (number := squash(typed).removeprefix("game")).isdecimal() and len(number) < 16:
        session_id = int(number)
    else:
        raise Unreadable(tr("{text} is not a game's number. Pick one from the list.", text=quoted(typed)))
    session = await service.replays.in_server(place.server_id, session_id)
    await interaction.client.look_up_threads([session.home_id] if session else [])
    if session is None or not lookup.may_follow(interaction, session):
        raise Refusal(tr("There is no game {number} that you can see in this server.", number=session_id))
    return session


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
    title = tr("{game}, game {number}", game=game.title, number=session_id)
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


async def ask_to_void(interaction: Interaction, session: Session) -> None:
    await _require_may_void(interaction, session)
    game, players = session.game.title, listed(text.names(session))
    question = tr(
        "Void game {number}, {game} with {players}? Every rating here is worked out again "
        "without it. This cannot be undone.",
        number=session.id,
        game=game,
        players=players,
    )
    if session.tournament:
        interaction.client.service.tournaments.check_void(session, replies.user(interaction))
        question = tr(
            "Void game {number}, {game} with {players}? It counts as a tie in its tournament, "
            "and is not rated. This cannot be undone.",
            number=session.id,
            game=game,
            players=players,
        )
    else:
        await interaction.client.service.ratings.check_voidable(session)
    await replies.show(
        interaction, Message(question, [Button(tr("Void it"), Handler("void"), "danger")]), session.id
    )


@handler("void")
async def void(interaction: Interaction, session_id: int) -> None:
    service = interaction.client.service
    session = await service.sessions.get(session_id)
    await _require_may_void(interaction, session)
    if session.tournament:
        await service.tournaments.void(session, replies.user(interaction))
    else:
        await service.ratings.void(session, replies.user(interaction))
    await replies.show(
        interaction,
        Message(tr("Game {number} is void, and the ratings are rebuilt without it.", number=session_id)),
    )


async def _require_may_void(interaction: Interaction, session: Session) -> None:
    if session.tournament:
        await permissions.require_organiser(interaction)
    else:
        permissions.require_manager(interaction)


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


class FinishedCommands(commands.Cog):
    @app_commands.command(description="Step through a finished game, or make an animation of it")
    @app_commands.describe(number=WHICH, turn="Where to begin", animation="Make a GIF of the whole game")
    @app_commands.autocomplete(number=suggest)
    async def replay(
        self,
        interaction: Interaction,
        number: str | None = None,
        turn: app_commands.Range[int, 0, 99_999] = 0,
        animation: bool = False,
    ) -> None:
        session = await find(interaction, number)
        if animation:
            await animate(interaction, session.id)
        else:
            await replay(interaction, session.id, turn)

    @app_commands.command(description="A finished game as a JSON file, with its seed")
    @app_commands.describe(number=WHICH)
    @app_commands.autocomplete(number=suggest)
    async def export(self, interaction: Interaction, number: str | None = None) -> None:
        await export(interaction, (await find(interaction, number)).id)

    @app_commands.command(description="Managers: strike a finished game from the ratings")
    @app_commands.describe(number=WHICH)
    @app_commands.autocomplete(number=suggest)
    async def void(self, interaction: Interaction, number: str | None = None) -> None:
        await ask_to_void(interaction, await find(interaction, number))
