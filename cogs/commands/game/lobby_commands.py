"""The `/game` commands that open and set up a game."""

import logging
from collections.abc import Callable, Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.session import User
from bot.referee import lobby
from bot.referee.change import Change
from bot.service.running.finder import Place
from cogs.commands.game import lobby_buttons
from cogs.interactions import lookup, replies
from cogs.interactions.lookup import here
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.ui import components, errors
from cogs.ui.autocomplete import Choices, matching
from cogs.ui.controls import Button, Handler
from games.autoplay import Pace
from games.model import Refusal
from games.registry import GAMES

log = logging.getLogger(__name__)

GAME_CHOICES = [app_commands.Choice(name=game.title, value=game.id) for game in GAMES.values()]
_SETTINGS = {
    "length": "How long a game",
    "pace": "async: a turn at a time over days. live: in one sitting",
    "thread": "Play in a thread of its own",
    "deadline": "Time for each decision, such as 3 min, 48 h or 2d",
    "invite_only": "Only people you invite may join",
    "casual": "Leave this game out of the ratings",
    "rounds": "Airport: stop after this many rounds",
    "time_limit": "Airport: finish the round in play after this long, such as 2 h",
}


async def _lengths(interaction: Interaction, typed: str) -> Choices:
    glance = None if interaction.namespace.game else await lookup.peek(interaction)
    game = glance.game if glance else GAMES.get(interaction.namespace.game)
    if game is None:
        return matching({name: (name, name) for g in GAMES.values() for name in g.lengths}.values(), typed)
    return matching(((f"{name}: {about}", name) for name, about in game.lengths.items()), typed)


async def _pilots(interaction: Interaction, typed: str) -> Choices:
    glance = await lookup.peek(interaction)
    return matching(((name, name) for name in reversed(list(glance.game.pilots))), typed) if glance else []


class LobbyCommands(commands.Cog):
    @app_commands.command(description="Open a lobby for a new game")
    @app_commands.describe(game="Which game", pilots="How many computer players to seat", **_SETTINGS)
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(length=_lengths)
    async def new(
        self,
        interaction: Interaction,
        game: str,
        length: str | None = None,
        pace: Pace | None = None,
        pilots: app_commands.Range[int, 0, 7] = 0,
        thread: bool | None = None,
        deadline: str | None = None,
        invite_only: bool | None = None,
        casual: bool | None = None,
        rounds: str | None = None,
        time_limit: str | None = None,
    ) -> None:
        host = replies.user(interaction)
        typed = _given(deadline=deadline, rounds=rounds, time_limit=time_limit)

        def prepare(change: Change) -> None:
            numbers = lobby_buttons.parse_numbers(change, typed)
            lobby.configure(change, host, length, pace, thread, invite_only, casual, numbers)
            for _ in range(pilots):
                lobby.add_pilot(change, host)

        await open_lobby(interaction, replies.place(interaction), game, prepare)

    @app_commands.command(description="Change the lobby's options, or open a panel of them")
    @app_commands.describe(**_SETTINGS)
    @app_commands.autocomplete(length=_lengths)
    async def options(
        self,
        interaction: Interaction,
        length: str | None = None,
        pace: Pace | None = None,
        thread: bool | None = None,
        deadline: str | None = None,
        invite_only: bool | None = None,
        casual: bool | None = None,
        rounds: str | None = None,
        time_limit: str | None = None,
    ) -> None:
        typed = _given(deadline=deadline, rounds=rounds, time_limit=time_limit)

        def configure(change: Change, user: User) -> None:
            numbers = lobby_buttons.parse_numbers(change, typed)
            lobby.configure(change, user, length, pace, thread, invite_only, casual, numbers)

        session_id = await here(interaction)
        glance = await interaction.client.service.runner.change(
            session_id, configure, replies.user(interaction)
        )
        await replies.show(interaction, lobby_buttons.options_panel(glance), session_id)

    @app_commands.command(description="Take a seat in the lobby here")
    async def join(self, interaction: Interaction) -> None:
        await lobby_buttons.join(interaction, await here(interaction), "")

    @app_commands.command(description="Give up your seat before the game starts")
    async def leave(self, interaction: Interaction) -> None:
        await lobby_buttons.leave(interaction, await here(interaction), "")

    @app_commands.command(description="Start the game in the lobby here")
    async def start(self, interaction: Interaction) -> None:
        await lobby_buttons.start(interaction, await here(interaction), "")

    @app_commands.command(description="Close the lobby without playing")
    async def cancel(self, interaction: Interaction) -> None:
        await lobby_buttons.cancel(interaction, await here(interaction), "")

    @app_commands.command(description="Seat a computer player")
    @app_commands.describe(kind="captain plays well; the others are for practice")
    @app_commands.autocomplete(kind=_pilots)
    async def pilot(self, interaction: Interaction, kind: str = "captain") -> None:
        await lobby_buttons.add_pilot(interaction, await here(interaction), kind)

    @app_commands.command(description="Ask someone to join")
    @app_commands.describe(player="Who to invite")
    async def invite(self, interaction: Interaction, player: discord.User) -> None:
        # A filled-in placeholder would notify nobody, so the invitation is the first response.
        service, user = interaction.client.service, replies.user(interaction)
        session_id = await service.finder.find(replies.place(interaction), user.discord_id)
        if player.bot:
            raise Refusal("Bots cannot take a seat. `/game pilot` adds a computer player.")
        glance = await service.runner.change(session_id, lobby.invite, user, player.id)
        in_lobby = glance.session.status == "lobby"
        what = "play" if in_lobby else "stand by as a substitute in"
        await interaction.response.send_message(
            f"{player.mention}, {interaction.user.mention} invites you to {what} {glance.game.title}.",
            view=components.draw([Button("Join", Handler("join"), "success")] * in_lobby, session_id),
            allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=[player]),
        )


async def open_lobby(
    interaction: Interaction,
    place: Place,
    kind: str,
    prepare: Callable[[Change], object],
    pings: Sequence[int] = (),
) -> None:
    """A lobby is public and a refusal is private, which deferring would fix in advance; so this does not."""
    service = interaction.client.service
    replies.require_posting(interaction, "attach_files")
    glance = await service.finder.open_lobby(place, kind, replies.user(interaction), prepare)
    session, message_id = glance.session, None
    panel = status.status(session)
    try:
        view = components.draw(panel.controls, session.id)
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=[*map(discord.Object, pings)])
        sent = await interaction.response.send_message(panel.text, view=view, allowed_mentions=mentions)
        message_id = sent.message_id or (await interaction.original_response()).id
    except errors.TRANSPORT as error:
        log.warning("The lobby of game %d is left to the courier: %s", session.id, errors.brief(error))
    await service.runner.change(session.id, lobby.remember_message, message_id)


def _given(**typed: str | None) -> dict[str, str]:
    return {name: value for name, value in typed.items() if value is not None}
