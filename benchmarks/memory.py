"""The peak memory of a process that has loaded the bot and paints every game on two threads."""

import resource
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import islice
from typing import Annotated

import typer

from benchmarks.positions import scenes
from benchmarks.report import Result, print_table
from games.registry import GAMES
from images.registry import PAINTERS

MOST_MB = 250


def peak_mb() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20


def main(
    pictures: Annotated[int, typer.Option(min=1, help="Of each game.")] = 250, seed: int = 1
) -> list[Result]:
    import_module("cogs.extension")
    rows = [("The bot's code is loaded", peak_mb())]
    painters = [PAINTERS[game].paint for game in GAMES]
    positions = zip(*(scenes(game, seed) for game in GAMES.values()), strict=True)
    with ThreadPoolExecutor(2) as threads:
        for stage, rounds in (("One picture of each game", 1), (f"{pictures:,} more of each", pictures)):
            for batch in islice(positions, rounds):
                list(threads.map(lambda paint, scene: paint(scene), painters, batch))
            rows.append((stage, peak_mb()))
    print_table(("After", "Peak resident memory"), ((stage, f"{mb:.0f} MB") for stage, mb in rows))
    peak = peak_mb()
    return [Result("Memory, every painter warm", f"under {MOST_MB} MB", f"{peak:.0f} MB", peak < MOST_MB)]
