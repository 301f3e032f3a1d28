"""Asks which session a command means, and runs the command again for the one that is picked."""

import secrets
from collections.abc import Sequence
from typing import Any

from cachetools import TTLCache
from discord import app_commands

from bot.model.session import Session
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import links, text
from cogs.ui.controls import MENU_SIZE, Handler, Item, Menu, Message
from cogs.ui.errors import Retired
from games.language import tr
from games.model import Refusal

PICKED = "picked session"
"""The key, in an interaction's `extras`, of the id of the session that its user picked."""

_options: TTLCache[str, dict[str, Any]] = TTLCache(1000, ttl=15 * 60)
"""What was typed into commands that wait for an answer. It would not fit in a control's id."""


def question(interaction: Interaction, sessions: Sequence[Session]) -> Message:
    command, token = interaction.command, ""
    if not isinstance(command, app_commands.Command):
        return Message(tr("That could mean several games here. Use it in one of their threads."))
    typed = dict(iter(interaction.namespace))
    if options := {p.name: typed[p.display_name] for p in command.parameters if p.display_name in typed}:
        token = secrets.token_hex(8)
        _options[token] = options
    items = [
        Item(
            links.title(session) + (" · " + tr("lobby") if session.status == "lobby" else ""),
            Handler("which", f"{session.id}/{command.qualified_name}/{token}"),
            ", ".join(text.labels(session)),
        )
        for session in sessions[-MENU_SIZE:]
    ]
    return Message(
        tr("Which game is `/{command}` for?", command=command.qualified_name),
        [Menu(tr("Pick a game"), items)],
    )


@handler("which", opens_popup=True)
async def run_again(interaction: Interaction, _: int, session_id: int, name: str, token: str = "") -> None:
    """Run a command for the picked session. The command makes the first response, as it does when typed."""
    command: Any = next(
        (c for c in interaction.client.tree.walk_commands() if c.qualified_name == name), None
    )
    if not isinstance(command, app_commands.Command):
        raise Retired
    if token and token not in _options:
        raise Refusal(tr("I no longer have what you typed. Use `/{command}` again.", command=name))
    interaction.extras[PICKED] = session_id
    callback: Any = command.callback
    await callback(command.binding, interaction, **_options.get(token, {}))
