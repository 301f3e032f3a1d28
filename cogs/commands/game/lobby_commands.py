"""The `/game` commands that open and set up a game."""

import logging
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.referee.lobby_options import LobbyOptions
from bot.referee.view import SessionView
from cogs.commands.game import lobby_buttons, options_panel
from cogs.commands.house_rules import RULES_OPTION, parse_rules, suggest_rule_sets
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.languages import in_public
from cogs.interactions.lookup import here
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.ui import components, errors, text
from cogs.ui.autocomplete import GAME_CHOICES, PACE_OPTION, Choices, matching
from cogs.ui.controls import Button, Handler
from games.autoplay import Pace, pilot_names
from games.language import lazyc, tr
from games.model import Refusal
from games.registry import GAMES

log = logging.getLogger(__name__)

_PILOTS = {
    "ace": lazyc("a computer player", "ace"),
    "captain": lazyc("a computer player", "captain"),
    "random": lazyc("a computer player", "random"),
}
_SETTINGS = {
    "length": "How long a game",
    "pace": PACE_OPTION,
    "thread": "Play in a thread of its own",
    "deadline": "Time for each decision, such as 3 min, 48 h or 2d",
    "invite_only": "Only people you invite may join",
    "casual": "Leave this game out of the ratings",
    "rounds": "Airport: stop after this many rounds",
    "time_limit": "Airport: finish the round in play after this long, such as 2 h",
    "seats": "The table's size. It starts by itself when full",
    "rules": RULES_OPTION,
    "flight_plans": "Airport: every visit files your next three turns",
    "reliability": "Seat only newcomers and players who make this share of decisions in time, such as 90%",
}


async def _lengths(interaction: Interaction, typed: str) -> Choices:
    view = None if interaction.namespace.game else await lookup.peek(interaction)
    game = view.game if view else GAMES.get(interaction.namespace.game)
    if game is None:
        return matching(
            {name: (text.length_name(name), name) for g in GAMES.values() for name in g.lengths}.values(),
            typed,
        )
    return matching(
        ((f"{text.length_name(name)}: {about}", name) for name, about in game.lengths.items()), typed
    )


async def _pilots(interaction: Interaction, typed: str) -> Choices:
    view = await lookup.peek(interaction)
    return (
        matching(((_PILOTS.get(name, name), name) for name in reversed(pilot_names(view.game))), typed)
        if view
        else []
    )


class LobbyCommands(commands.Cog):
    @app_commands.command(description="Open a lobby for a new game")
    @app_commands.describe(
        game="Which game",
        pilots="How many computer players to seat",
        sit="Organisers: False hosts the table without a seat at it",
        **_SETTINGS,
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(length=_lengths, rules=suggest_rule_sets)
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
        seats: int | None = None,
        rules: str | None = None,
        flight_plans: bool | None = None,
        reliability: str | None = None,
        sit: bool = True,
    ) -> None:
        if not sit:
            await permissions.moderator(interaction)
        typed = _given(deadline=deadline, rounds=rounds, time_limit=time_limit, reliability=reliability)
        numbers, place = options_panel.parse_numbers(GAMES[game], typed), replies.place(interaction)
        rule_set = await parse_rules(interaction, game, rules)
        chosen = LobbyOptions(
            length=length,
            pace=pace,
            thread=thread,
            invite_only=invite_only,
            casual=casual,
            numbers=numbers,
            seats=seats,
            rules=rule_set,
            flight_plans=flight_plans,
        )
        await permissions.require_venue(interaction, "attach_files")
        opening = interaction.client.service.opening
        await post_lobby(
            interaction, await opening.lobby(place, game, replies.user(interaction), chosen, pilots, sit=sit)
        )

    @app_commands.command(description="Change the lobby's options, or open a panel of them")
    @app_commands.describe(**_SETTINGS)
    @app_commands.autocomplete(length=_lengths, rules=suggest_rule_sets)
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
        seats: int | None = None,
        rules: str | None = None,
        flight_plans: bool | None = None,
        reliability: str | None = None,
    ) -> None:
        typed = _given(deadline=deadline, rounds=rounds, time_limit=time_limit, reliability=reliability)
        session_id = await here(interaction, lobby="own")
        game = (await interaction.client.service.sessions.get(session_id)).game
        numbers = options_panel.parse_numbers(game, typed)
        rule_set = await parse_rules(interaction, game.id, rules)
        chosen = LobbyOptions(
            length=length,
            pace=pace,
            thread=thread,
            invite_only=invite_only,
            casual=casual,
            numbers=numbers,
            seats=seats,
            rules=rule_set,
            flight_plans=flight_plans,
        )
        await options_panel.configure(interaction, session_id, chosen)

    @app_commands.command(description="Take a seat in the lobby here")
    async def join(self, interaction: Interaction) -> None:
        await lobby_buttons.join(interaction, await here(interaction, lobby="to join"))

    @app_commands.command(description="Give up your seat before the game starts")
    async def leave(self, interaction: Interaction) -> None:
        await lobby_buttons.leave(interaction, await here(interaction, lobby="own"))

    @app_commands.command(description="Start the game in the lobby here")
    async def start(self, interaction: Interaction) -> None:
        await lobby_buttons.start(interaction, await here(interaction, lobby="own"))

    @app_commands.command(description="Close the lobby without playing")
    async def cancel(self, interaction: Interaction) -> None:
        await lobby_buttons.cancel(interaction, await here(interaction, lobby="own"))

    @app_commands.command(description="Seat a computer player")
    @app_commands.describe(kind="ace is the strongest, captain plays well, and the others are for practice")
    @app_commands.autocomplete(kind=_pilots)
    async def pilot(self, interaction: Interaction, kind: str = "captain") -> None:
        await lobby_buttons.add_pilot(interaction, await here(interaction, lobby="own"), kind)

    @app_commands.command(description="Ask someone to join")
    @app_commands.describe(player="Who to invite")
    async def invite(self, interaction: Interaction, player: discord.User) -> None:
        # A filled-in placeholder would notify nobody, so the invitation is the first response.
        service, user = interaction.client.service, await permissions.actor(interaction)
        session_id = await lookup.find(interaction)
        if player.bot:
            raise Refusal(tr("Bots cannot take a seat. `/game pilot` adds a computer player."))
        view = await service.sessions.invite(session_id, user, replies.other_user(player))
        guest, host, game = player.mention, text.escaped(user.name), view.game.title
        with in_public(interaction):
            if view.session.status == "lobby":
                invitation = tr(
                    "{guest}, **{host}** invites you to play {game}.", guest=guest, host=host, game=game
                )
                buttons = [Button(tr("Join"), Handler("join"), "success")]
            else:
                invitation, buttons = (
                    tr(
                        "{guest}, **{host}** invites you to stand by as a substitute in {game}.",
                        guest=guest,
                        host=host,
                        game=game,
                    ),
                    [],
                )
            drawn = components.draw(buttons, session_id)

        await interaction.response.send_message(
            invitation,
            view=drawn,
            allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=[player]),
        )


async def post_lobby(interaction: Interaction, opened: SessionView, pings: Sequence[int] = ()) -> None:
    """Answer with a new lobby. It must be the first response: deferring would fix refusals as public too."""
    session, message_id = opened.session, None
    with in_public(interaction):
        panel = status.status(session, pings)
        view = components.draw(panel.controls, session.id)
    try:
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=[*map(discord.Object, pings)])
        sent = await interaction.response.send_message(panel.text, view=view, allowed_mentions=mentions)
        message_id = sent.message_id or (await interaction.original_response()).id
    except errors.TRANSPORT as error:
        log.warning("The lobby of game %d is left to the outbox: %s", session.id, errors.brief(error))
    await interaction.client.service.sessions.set_message(session.id, message_id)


def _given(**typed: str | None) -> dict[str, str]:
    return {name: value for name, value in typed.items() if value is not None}
