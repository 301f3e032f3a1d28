"""Every game's presenter and commands."""

from typing import Any

from cogs.games.aeropoly.presenter import AeropolyPresenter
from cogs.games.airport.presenter import AirportPresenter
from cogs.games.hubs.presenter import HubsPresenter
from cogs.games.jumbojet.presenter import JumboPresenter
from cogs.messages.presenter import Presenter

PRESENTERS: dict[str, Presenter[Any]] = {
    "airport": AirportPresenter(),
    "aeropoly": AeropolyPresenter(),
    "jumbojet": JumboPresenter(),
    "hubs": HubsPresenter(),
}

GAME_COGS = tuple(f"cogs.games.{game_id}.commands" for game_id in PRESENTERS)
"""The extensions that hold the games' slash commands."""
