"""Every game, by id and rules version."""

import copyreg
from typing import Any

from games.aeropoly.game import AEROPOLY, AEROPOLY_VERSION_1
from games.airport.game import AIRPORT
from games.contract import Game
from games.hubs.game import HUBS_AND_SPOKES
from games.jumbojet.game import JUMBO_JET
from games.table import NewerRules

_ALL: list[Game[Any]] = [AIRPORT, AEROPOLY_VERSION_1, AEROPOLY, JUMBO_JET, HUBS_AND_SPOKES]
"""Every version that was ever released stays here, each game's oldest first."""

RULES = {(game.id, game.version): game for game in _ALL}
GAMES = {game.id: game for game in _ALL}
"""The latest rules of each game."""


def rules_for(game_id: str, version: int) -> Game[Any]:
    if (game_id, version) not in RULES:
        raise NewerRules(f"this release has no version {version} of the rules of {game_id!r}")
    return RULES[game_id, version]


# A game reaches a worker process as its id and version, since each process has the same ones.
for _game in _ALL:
    copyreg.pickle(type(_game), lambda game: (rules_for, (game.id, game.version)))
