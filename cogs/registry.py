"""Every game's presenter and commands."""

from typing import Any

from cogs.presenter import Presenter

PRESENTERS: dict[str, Presenter[Any]] = {}
"""Filled as each game's cog is loaded."""

GAME_COGS: tuple[str, ...] = (
    "cogs.airport.commands",
    "cogs.aeropoly.commands",
    "cogs.jumbojet.commands",
    "cogs.hubs.commands",
)
"""The extensions that hold the games' cogs, such as "cogs.airport.commands"."""
