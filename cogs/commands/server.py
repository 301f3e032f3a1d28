"""`/server`: a server's settings, which anyone may read and a manager may change."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.session import DEFAULT_DEADLINES, ServerSettings
from bot.referee import lobby
from bot.referee.time import local_time
from cogs.commands.player.settings import local_now, suggest_zones
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui.controls import MENU_SIZE, Handler, Item, Menu, Message
from games.autoplay import Pace
from games.formatting import format_duration
from games.model import Refusal
from games.reading import parse_duration, squash

GameChannel = discord.TextChannel | discord.ForumChannel


@handler("unlist")
async def unlist_channel(interaction: Interaction, _: int, channel_id: str) -> None:
    """A menu rather than an option of the command, which could not name a channel that has been deleted."""

    def edit(chosen: ServerSettings) -> None:
        chosen.channels = [channel for channel in chosen.channels if channel != int(channel_id)]

    await _change(interaction, edit)


def _is_manager(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


async def _change(interaction: Interaction, edit: Callable[[ServerSettings], object]) -> None:
    if not _is_manager(interaction):
        raise Refusal("Only a server manager (Manage Server) can change these. `/server` alone shows them.")
    book = interaction.client.service.preferences
    await _show(interaction, await book.change_server(replies.place(interaction).server_id, edit))


async def _show(interaction: Interaction, chosen: ServerSettings) -> None:
    allowance = format_duration(chosen.deadline or DEFAULT_DEADLINES[chosen.pace])
    boards = "one for every turn" if chosen.every_board else "turns that play themselves share one"
    lines = [
        "## 🛠️ This server's settings",
        f"**Game channels:** {' '.join(f'<#{channel}>' for channel in chosen.channels) or 'any'}",
        f"**Threads:** {'each game opens its own' if chosen.threads else 'games play in the channel'}",
        f"**Pace:** {chosen.pace}, with {allowance} a decision",
        f"**Boards at async pace:** {boards}",
        f"**Time zone:** {local_now(chosen.zone, interaction.client.service.now())}, for the daily deal",
        "-# A manager changes these with the options of `/server`. They apply to new games, and a lobby can"
        " choose its own pace, deadline and thread.",
    ]
    items = [
        Item(f"#{found.name}" if found else "A deleted channel", Handler("unlist", str(channel)))
        for channel in chosen.channels
        for found in [interaction.guild and interaction.guild.get_channel(channel)]
        if _is_manager(interaction)
    ]
    await replies.show(interaction, Message("\n".join(lines), [Menu("Remove a game channel", items)]))


def _add_channel(chosen: ServerSettings, channel_id: int) -> None:
    chosen.channels = list(dict.fromkeys([*chosen.channels, channel_id]))
    if len(chosen.channels) > MENU_SIZE:
        raise Refusal(f"A server can list {MENU_SIZE} game channels. With none listed, any will do.")


def _parse_deadline(typed: str) -> int | None:
    return None if squash(typed) == "default" else lobby.check_number(lobby.DEADLINE, parse_duration(typed))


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
    ) -> None:
        def edit(chosen: ServerSettings) -> None:
            if any_channel:
                chosen.channels = []
            if add_channel:
                _add_channel(chosen, add_channel.id)
            if pace and pace != chosen.pace:
                chosen.pace, chosen.deadline = pace, None
            if deadline:
                chosen.deadline = _parse_deadline(deadline)
            if time_zone:
                chosen.zone = local_time.parse_zone(time_zone)
            chosen.threads = chosen.threads if threads is None else threads
            chosen.every_board = chosen.every_board if every_board is None else every_board

        await replies.acknowledge(interaction)
        given = (add_channel, any_channel, threads, pace, deadline, time_zone, every_board)
        if any(option is not None for option in given):
            await _change(interaction, edit)
        else:
            book = interaction.client.service.preferences
            await _show(interaction, await book.of_server(replies.place(interaction).server_id))
