"""Scenes from the middle of games between captains, each from a game and with names of its own."""

from collections.abc import Iterator
from itertools import count
from random import Random
from string import ascii_lowercase
from typing import Any

from games.autoplay import Crew, advance
from games.chance import derive_seed
from games.contract import Game
from games.table import Table, dump_view, load_view
from images.scene import Scene

LONGEST = 200
"""Turns played of any one game."""


def scenes(game: Game[Any], seed: int) -> Iterator[Scene[Any]]:
    """The lengths and numbers of players take turns. Each scene is from the middle half of its game."""
    rng, lengths = Random(seed), list(game.lengths)
    for number in count():
        players = game.players[number % len(game.players)]
        setup = game.setup(players, lengths[number // len(game.players) % len(lengths)])
        table, _ = Table.start(game, setup, derive_seed(seed, number))
        viewer = 0 if game.simultaneous else None
        moments = [
            (dump_view(game, table.view(viewer)), table.decisions)
            for step in advance(table, [Crew("captain")] * players, "live", rng, LONGEST)
            if viewer in (None, step.seat)
        ]
        view, decisions = moments[rng.randint(len(moments) // 4, len(moments) * 3 // 4)]
        yield Scene(load_view(game, view), [_name(rng) for _ in range(players)], decisions, viewer)


def _name(rng: Random) -> str:
    return "".join(rng.choices(ascii_lowercase, k=rng.randint(4, 14))).title()
