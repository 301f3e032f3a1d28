"""`/tournament`."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.tournaments import OPEN, TournamentFormat, TournamentStatus
from bot.referee.time.return_time import parse_return
from bot.service.tournaments import stages
from bot.service.tournaments.terms import TournamentOptions
from cogs.commands.game import picking, voiding
from cogs.commands.house_rules import RULES_OPTION, parse_rules, suggest_rule_sets
from cogs.commands.tournaments import buttons, wording
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.languages import in_public
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.autocomplete import GAME_CHOICES, Choices, matching
from cogs.ui.controls import Handler, Item, Menu, Message
from games.language import current, lazy, lazyc, tr, trn
from games.model import Refusal
from games.reading import Unreadable, parse_duration, quoted
from games.registry import GAMES

Statuses = Sequence[Sequence[TournamentStatus]]

MOST_LISTED = 10
_WHICH = "Which tournament, if there is more than one"
_OPEN: Statuses = [OPEN]
_NOT_STARTED: Statuses = [("signup",), ("running",)]
_STARTED: Statuses = [("running",), ("over",)]
_STATUSES: dict[TournamentStatus, str] = {
    "signup": lazy("sign-up is open"),
    "running": lazy("in play"),
    "over": lazyc("a tournament's state", "over"),
    "cancelled": lazyc("a tournament's state", "cancelled"),
}


async def _names(interaction: Interaction, typed: str) -> Choices:
    found = await interaction.client.service.tournaments.in_server(interaction.guild_id or 0)
    return matching(
        ((f"#{one.id} {one.name}: {_STATUSES[one.status]}", f"#{one.id}") for one in found), typed
    )


async def _find(interaction: Interaction, name: str | None, wanted: Statuses) -> int:
    """Return the tournament that is named, or whose table this is, or else the only likely one."""
    await replies.acknowledge(interaction)
    server_id = replies.place(interaction).server_id
    view = await lookup.peek(interaction) if name is None else None
    if view and view.session.tournament and view.session.channel_id == interaction.channel_id:
        return view.session.tournament.tournament_id
    return await interaction.client.service.tournaments.find(server_id, name, wanted)


async def _parse_start(interaction: Interaction, typed: str) -> int:
    """Return the seconds until a start that is given in the user's time zone, or else the server's."""
    service = interaction.client.service
    zone = (await service.preferences.of(interaction.user.id)).zone
    if zone == "UTC":
        zone = (await service.preferences.of_server(replies.place(interaction).server_id)).zone
    with suppress(Unreadable):
        return await asyncio.to_thread(parse_return, typed, service.now(), zone)
    raise Unreadable(
        tr("I cannot read {text} as a start. Try `2 days`, `Friday 7pm` or `3 Jan`.", text=quoted(typed))
    )


class TournamentCommands(commands.GroupCog, name="tournament", description="Tournaments and leagues"):
    @app_commands.command(description="Organisers: open sign-up for a tournament or a league")
    @app_commands.describe(
        game="Which game",
        format_="swiss: all play every round. knockout: winners go through. league: divisions, seasons",
        name="What to call it",
        starts="When it starts, such as 2 days or Friday 7pm; by default in 3 days",
        rounds="How many rounds at most; in a league, how many games each",
        round_length="How long a round lasts, such as 5 days; by default enough for nine games in ten",
        table_size="Players at a table, from 2 to 4; by default 4",
        rules=RULES_OPTION,
    )
    @app_commands.rename(format_="format")
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(rules=suggest_rule_sets)
    async def new(
        self,
        interaction: Interaction,
        game: str,
        format_: TournamentFormat,
        name: str | None = None,
        starts: str | None = None,
        rounds: int | None = None,
        round_length: str | None = None,
        table_size: int | None = None,
        rules: str | None = None,
    ) -> None:
        await replies.acknowledge(interaction)
        place = replies.place(interaction)
        await permissions.require_organiser(interaction)
        if not isinstance(interaction.channel, discord.TextChannel):
            raise Refusal(
                tr("Every table gets a thread of its own, so open the tournament in a text channel.")
            )
        permissions.require_posting(interaction, "attach_files", *replies.FOR_THREADS)
        with in_public(interaction):
            server_language = current()
        chosen = TournamentOptions(
            name,
            None if starts is None else await _parse_start(interaction, starts),
            rounds,
            None if round_length is None else parse_duration(round_length),
            table_size,
            await parse_rules(interaction, game, rules),
            server_language,
        )
        tournament = await interaction.client.service.tournaments.create(place, game, format_, chosen)
        said = tr(
            "Sign-up for **{tournament}** is open. To play in it yourself, press **Join**.",
            tournament=wording.name(tournament),
        )
        await replies.show(interaction, Message(said))

    @app_commands.command(description="Sign up for a tournament, or for a league's next season")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_names)
    async def join(self, interaction: Interaction, name: str | None = None) -> None:
        await buttons.join(interaction, 0, await _find(interaction, name, _NOT_STARTED))

    @app_commands.command(description="Withdraw from a tournament, and forfeit any game in play")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_names)
    async def leave(self, interaction: Interaction, name: str | None = None) -> None:
        await buttons.leave(interaction, 0, await _find(interaction, name, _OPEN))

    @app_commands.command(description="Organisers: close sign-up and start now")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_names)
    async def start(self, interaction: Interaction, name: str | None = None) -> None:
        await buttons.start(interaction, 0, await _find(interaction, name, _NOT_STARTED), sure=True)

    @app_commands.command(description="A tournament's standings or bracket, and your games in it")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_names)
    async def standings(self, interaction: Interaction, name: str | None = None) -> None:
        await buttons.standings(interaction, 0, await _find(interaction, name, _STARTED))

    @app_commands.command(name="list", description="This server's tournaments")
    async def list_all(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        service, server_id = interaction.client.service.tournaments, replies.place(interaction).server_id
        lines, items = [], []
        for listing in (await service.in_server(server_id))[:MOST_LISTED]:
            one = await service.get(server_id, listing.id)
            facts = [
                str(GAMES[one.game_id].title),
                str(_STATUSES[one.status]),
                trn("{count} entrant", "{count} entrants", len(stages.still_in(one))),
            ]
            lines.append(f"- **{wording.name(one)}** · {' · '.join(facts)}")
            items.append(
                Item(wording.label(one), Handler("tournament_standings", str(one.id)), " · ".join(facts))
            )
        empty = tr("There is none yet. An organiser opens one with `/tournament new`.")
        body = text.lines("## 🏆 " + tr("Tournaments"), *(lines or [empty]))
        await replies.show(interaction, Message(body, [Menu(tr("Open one"), items)]))

    @app_commands.command(description="A tournament's results as a CSV file")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_names)
    async def export(self, interaction: Interaction, name: str | None = None) -> None:
        await buttons.send_results(interaction, 0, await _find(interaction, name, _STARTED))

    @app_commands.command(description="Organisers: call a tournament off, or end a league")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_names)
    async def cancel(self, interaction: Interaction, name: str | None = None) -> None:
        await buttons.cancel(interaction, 0, await _find(interaction, name, _OPEN))

    @app_commands.command(description="Organisers: put back all of a tournament's remaining dates")
    @app_commands.describe(length="By how long, such as 2 days", name=_WHICH)
    @app_commands.autocomplete(name=_names)
    async def extend(self, interaction: Interaction, length: str, name: str | None = None) -> None:
        tournament_id = await _find(interaction, name, _OPEN)
        await permissions.require_organiser(interaction)
        actor = replies.user(interaction)
        await interaction.client.service.tournaments.extend(tournament_id, actor, parse_duration(length))
        await replies.show(interaction, Message(tr("The dates have moved, and I am telling everyone.")))

    @app_commands.command(description="Organisers: take an entrant out of a tournament")
    @app_commands.describe(player="Who to remove", name=_WHICH)
    @app_commands.autocomplete(name=_names)
    async def remove(self, interaction: Interaction, player: discord.User, name: str | None = None) -> None:
        tournament_id = await _find(interaction, name, _OPEN)
        await permissions.require_organiser(interaction)
        actor, removed = replies.user(interaction), replies.other_user(player)
        await interaction.client.service.tournaments.remove(tournament_id, actor, removed)
        await replies.show(
            interaction,
            Message(tr("**{player}** is out of the tournament.", player=text.escaped(removed.name))),
        )

    @app_commands.command(description="Organisers: strike one game from its tournament and the ratings")
    @app_commands.describe(number="The game's number; by default the one here")
    async def void(self, interaction: Interaction, number: str | None = None) -> None:
        session = await picking.finished_game(interaction, number)
        if session.tournament is None:
            raise Refusal(
                tr(
                    "Game {number} is not in a tournament. `/game void` strikes it from the ratings.",
                    number=session.id,
                )
            )
        await voiding.ask_to_void(interaction, session)
