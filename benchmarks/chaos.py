"""`kill -9` during play, against the real process and a Discord on loopback.

Each game has a bot of its own, with a live and an async table, and an equal share of the kills.

    python -m benchmarks.chaos [KILLS [SEED]]
"""

import asyncio
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from rich.progress import Progress

from games.registry import GAMES
from tests.wire.chaos import Chaos
from tests.wire.nursery import Forked

SHORTER = {"airport": {"rounds": "12"}}
"""Players who press at random would otherwise take very long to finish."""


async def run(game: str, kills: int, seed: int, progress: Callable[[], None]) -> Chaos:
    tables = [{"game": game, "pace": pace, **SHORTER.get(game, {})} for pace in ("live", "async")]
    with tempfile.TemporaryDirectory() as folder:
        chaos = Chaos(Path(folder), tables, f"{seed}:{game}", Forked)
        try:
            await chaos.run(kills, progress=progress)
        except AssertionError as error:
            chaos.faults.append(f"{game} did not go on: {error}")
        if chaos.faults:
            print(chaos.process.log, file=sys.stderr)
        return chaos


async def main(kills: int = 200, seed: int = 1) -> bool:
    with Progress() as progress:
        bar = progress.add_task("Kills", total=kills)
        shares = {game: len(range(number, kills, len(GAMES))) for number, game in enumerate(GAMES)}
        runs = await asyncio.gather(
            *(run(g, n, seed, lambda: progress.advance(bar)) for g, n in shares.items())
        )
    total = sum((chaos.figures for chaos in runs), Counter[str]())
    print(f"{'':<30}", *(f"{name:>9}" for name in (*GAMES, "all")))
    for name in total:
        print(f"{name:<30}", *(f"{figures[name]:>9,}" for figures in (*(c.figures for c in runs), total)))
    faults = [fault for chaos in runs for fault in chaos.faults]
    print(f"Faults: {len(faults)}", *faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*map(int, sys.argv[1:]))))
