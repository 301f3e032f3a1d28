"""Every game's presenter and commands."""

from typing import Any

from cogs.aeropoly.presenter import AeropolyPresenter
from cogs.airport.presenter import AirportPresenter
from cogs.hubs.presenter import HubsPresenter
from cogs.jumbojet.presenter import JumboPresenter
from cogs.presenter import Presenter

PRESENTERS: dict[str, Presenter[Any]] = {
    "airport": AirportPresenter(),
    "aeropoly": AeropolyPresenter(),
    "jumbojet": JumboPresenter(),
    "hubs": HubsPresenter(),
}

GAME_COGS = tuple(f"cogs.{game_id}.commands" for game_id in PRESENTERS)
"""The extensions that hold the games' slash commands."""
