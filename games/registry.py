"""Every game, by id."""

from typing import Any

from games.contract import Game

_ALL: list[Game[Any]] = []

GAMES = {game.id: game for game in _ALL}
