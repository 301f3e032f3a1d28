"""Every game, by id."""

from typing import Any

from games.aeropoly.game import AEROPOLY
from games.airport.game import AIRPORT
from games.contract import Game
from games.hubs.game import HUBS_AND_SPOKES
from games.jumbojet.game import JUMBO_JET

_ALL: list[Game[Any]] = [
    AIRPORT,
    AEROPOLY,
    JUMBO_JET,
    HUBS_AND_SPOKES,
]

GAMES = {game.id: game for game in _ALL}
