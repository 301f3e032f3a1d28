"""`/server`: a server's settings, which anyone may read and a manager may change."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.preferences import ServerSettings
from bot.model.session import DEFAULT_DEADLINES
from bot.referee import lobby_options
from bot.referee.time.zones import UnclearZone
from cogs.commands.community import setup
from cogs.commands.time_zones import local_now, parse_zone, suggest_zones, with_candidates
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages.welcome import SET_UP
from cogs.ui.controls import MENU_SIZE, Button, Handler, Item, Menu, Message
from games.autoplay import Pace
from games.formatting import format_duration
from games.language import LANGUAGES, tr
from games.model import Refusal
from games.reading import parse_duration, squash

GameChannel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.StageChannel


@handler("unlist")
async def unlist_channel(interaction: Interaction, _: int, channel_id: int) -> None:
    """Remove a game channel. It is a menu because a command's option could not name a deleted channel."""
    _require_manager(interaction)
    preferences, server_id = interaction.client.service.preferences, replies.place(interaction).server_id
    kept = [channel for channel in (await preferences.of_server(server_id)).channels if channel != channel_id]
    await _show(interaction, await setup.save(interaction, channels=kept))


@handler("server_zone")
async def set_zone(interaction: Interaction, _: int, typed: str) -> None:
    _require_manager(interaction)
    zone = await parse_zone(typed, interaction.client.service.now())
    await _show(interaction, await setup.save(interaction, zone=zone))


@handler("no_organisers")
async def clear_organisers(interaction: Interaction, _: int) -> None:
    _require_manager(interaction)
    await _show(interaction, await setup.save(interaction, organisers_role=None))


def _require_manager(interaction: Interaction) -> None:
    if not permissions.is_manager(interaction):
        raise Refusal(
            tr("Only a server manager (Manage Server) can change these. `/server` alone shows them.")
        )


async def _show(interaction: Interaction, chosen: ServerSettings, unclear: UnclearZone | None = None) -> None:
    now = interaction.client.service.now()
    allowance = format_duration(chosen.deadline or DEFAULT_DEADLINES[chosen.pace])
    boards = (
        tr("**Boards at async pace:** one for every turn")
        if chosen.every_board
        else tr("**Boards at async pace:** turns that play themselves share one")
    )
    lines = [
        "## 🛠️ " + tr("This server's settings"),
        setup.describe_channels(chosen),
        tr("**Threads:** each game opens its own")
        if chosen.threads
        else tr("**Threads:** games play in the channel"),
        tr("**Pace:** live, with {duration} a decision", duration=allowance)
        if chosen.pace == "live"
        else tr("**Pace:** async, with {duration} a decision", duration=allowance),
        boards,
        tr("**Time zone:** {zone}, for the daily deal", zone=local_now(chosen.zone, now)),
        tr(
            "**Language of posts and boards:** {language}",
            language=LANGUAGES.get(chosen.language, chosen.language),
        ),
        *setup.describe(chosen),
        "-# "
        + tr(
            "A manager changes these with the options of `/server`. They apply to new games, and a "
            "lobby can choose its own pace, deadline and thread."
        ),
    ]
    if interaction.guild and permissions.is_manager(interaction):
        lines += setup.problems_with(interaction.guild, chosen)
    items = []
    for channel in chosen.channels if permissions.is_manager(interaction) else ():
        found = interaction.guild and interaction.guild.get_channel(channel)
        items.append(
            Item(f"#{found.name}" if found else tr("A deleted channel"), Handler("unlist", str(channel)))
        )
    panel = Message("\n".join(lines), [Menu(tr("Remove a game channel"), items)])
    if chosen.organisers_role and permissions.is_manager(interaction):
        panel.controls.append(Button(tr("Clear the organisers' role"), Handler("no_organisers")))
    if permissions.is_manager(interaction):
        panel.controls.append(SET_UP)
    await replies.show(interaction, with_candidates(panel, unclear, "server_zone", now))


def _with_channel(channels: list[int], added: GameChannel | None) -> list[int]:
    channels = list(dict.fromkeys([*channels, added.id])) if added else channels
    if len(channels) > MENU_SIZE:
        raise Refusal(
            tr("A server can list {most} game channels. With none listed, any will do.", most=MENU_SIZE)
        )
    return channels


def _parse_deadline(typed: str) -> int | None:
    return (
        None
        if squash(typed) == "default"
        else lobby_options.check_number(lobby_options.DEADLINE, parse_duration(typed))
    )


class ServerCommand(commands.Cog):
    @app_commands.command(description="This server's settings; a manager can change them")
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.describe(
        add_channel="Allow games here. Once one is listed, games open only in those listed",
        any_channel="Allow games in every channel again",
        threads="Give each game a thread of its own",
        pace="The pace of new games",
        deadline="Time for each decision at that pace, such as 48 h; or default",
        time_zone="Where the daily deal turns over at midnight",
        every_board="At async pace, post a board even for turns that play themselves",
        organisers_role="Its members may organise play, such as by saving house rules",
        language="The language of public posts and boards",
        feed="A channel for open tables, results and the daily deal. Set up turns it off",
        players_role="A role that members can take, to be pinged for a new table",
    )
    @app_commands.choices(
        language=[app_commands.Choice(name=name, value=code) for code, name in LANGUAGES.items()]
    )
    @app_commands.autocomplete(time_zone=suggest_zones)
    async def server(
        self,
        interaction: Interaction,
        add_channel: GameChannel | None = None,
        any_channel: bool | None = None,
        threads: bool | None = None,
        pace: Pace | None = None,
        deadline: str | None = None,
        time_zone: str | None = None,
        every_board: bool | None = None,
        organisers_role: discord.Role | None = None,
        language: str | None = None,
        feed: discord.TextChannel | None = None,
        players_role: discord.Role | None = None,
    ) -> None:
        await replies.acknowledge(interaction)
        preferences, server_id = interaction.client.service.preferences, replies.place(interaction).server_id
        chosen, unclear = await preferences.of_server(server_id), None
        given = (add_channel, any_channel, threads, pace, deadline, time_zone, every_board, organisers_role)
        if language or any(option is not None for option in (*given, feed, players_role)):
            _require_manager(interaction)
            switches = {"threads": threads, "every_board": every_board}
            fields: dict[str, Any] = {name: on for name, on in switches.items() if on is not None}
            fields["channels"] = _with_channel([] if any_channel else chosen.channels, add_channel)
            if pace and pace != chosen.pace:
                fields |= {"pace": pace, "deadline": None}
            if language:
                fields["language"] = language
            if deadline:
                fields["deadline"] = _parse_deadline(deadline)
            if organisers_role:
                fields["organisers_role"] = organisers_role.id
            if feed:
                fields["feed"] = feed.id
            if players_role:
                fields["players_role"] = players_role.id
            if interaction.guild and (players_role or organisers_role):
                setup.check_roles(interaction.guild, chosen.model_copy(update=fields))
            if time_zone:
                try:
                    fields["zone"] = await parse_zone(time_zone, interaction.client.service.now())
                except UnclearZone as error:
                    unclear = error
            chosen = await setup.save(interaction, **fields)
        await _show(interaction, chosen, unclear)
