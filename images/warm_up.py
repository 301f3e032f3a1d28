"""Paints each game's opening board, so that no player waits for a static layer to be drawn."""

from functools import partial

from games.registry import GAMES
from games.table import Table
from images.registry import PAINTERS
from images.scene import Scene


def paint_opening(game_id: str) -> bytes:
    game = GAMES[game_id]
    table, _ = Table.start(game, game.setup(2, None), bytes(16))
    viewer = 0 if game.simultaneous else None
    return PAINTERS[game_id].paint(Scene(table.view(viewer), ["Red", "Blue"], table.decisions, viewer))


JOBS = [partial(paint_opening, game_id) for game_id in PAINTERS]
