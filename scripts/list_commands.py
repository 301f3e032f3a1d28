"""Rewrites `docs/commands.md` from the bot's command tree: `python -m scripts.list_commands`."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.client import create_bot
from bot.settings import Settings
from games.registry import GAMES

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
_INTRODUCTION = """\
# Slash commands

An option in brackets may be left out. Discord describes each option as you type, and suggests the legal
choices. Every move also has a button or a menu. The command line is in [Hosting](hosting.md#command-line).

A *manager* has Manage Server; an *organiser* is a manager, or has the role that `/server` names; a
*moderator* is an organiser, or has Manage Messages in the channel. Case, spaces and separators
make no difference: `dal-mia` and `Miami Dallas` are one route, `20k` and `$20,000` one sum, and `2d` and
`48 h` one length of time.
"""

Command = app_commands.Command[Any, ..., Any]


def leaves(tree: app_commands.CommandTree[Any]) -> list[Command]:
    return [command for command in tree.walk_commands() if isinstance(command, app_commands.Command)]


def page(commands: Iterable[Command]) -> str:
    titles = {"game": "Any game", "": "You and your server"} | {
        game.id: game.title for game in GAMES.values()
    }
    rows: dict[str, list[str]] = {group: [] for group in titles}
    for command in sorted(commands, key=lambda command: command.qualified_name):
        options = [o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters]
        usage = " ".join([f"`/{command.qualified_name}`", *options])
        group = command.parent.name if command.parent else ""
        rows.get(group, rows[""]).append(f"| {usage} | {command.description} |\n")
    tables = (
        f"\n## {title}\n\n| Command | |\n|---|---|\n{''.join(rows[group])}" for group, title in titles.items()
    )
    return _INTRODUCTION + "".join(tables)


async def load_commands() -> list[Command]:
    """The cogs load without a database or a connection."""
    async with create_bot(Settings(_env_file=None)) as bot:
        await bot.load_extension("cogs.extension")
        return leaves(bot.tree)


if __name__ == "__main__":
    PAGE.write_text(page(asyncio.run(load_commands())), "utf-8")
