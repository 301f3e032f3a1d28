"""Every game's painter, by game id."""

from typing import Any

from images.aeropoly.painter import AeropolyPainter
from images.airport.painter import AirportPainter
from images.hubs.painter import HubsPainter
from images.jumbojet.painter import JumboPainter
from images.scene import Painter

PAINTERS: dict[str, Painter[Any]] = {
    "airport": AirportPainter(),
    "jumbojet": JumboPainter(),
    "aeropoly": AeropolyPainter(),
    "hubs": HubsPainter(),
}
