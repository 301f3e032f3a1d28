"""`kill -9` during play, against the real process and a Discord on loopback.

Each game has a bot of its own, with a live and an async table, lobbies, a feed, and an equal share of the
kills. One of them also holds a tournament. A third of the kills are of the workers alone.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from benchmarks.report import Result, print_table
from fake_discord.crash_run import CrashRun
from fake_discord.forked_process import ForkedProcess
from games.registry import GAMES

SHORTER = {"airport": {"rounds": "12"}}
"""Players who press at random would otherwise take very long to finish."""
TOURNAMENT = "jumbojet"


async def run(game: str, kills: int, seed: int, progress: Callable[[], None]) -> CrashRun:
    tables = [{"game": game, "pace": pace, **SHORTER.get(game, {})} for pace in ("live", "async")]
    if game == TOURNAMENT:
        tables.append({"tournament": game})
    visited = next(other for other in GAMES if other != game)
    with tempfile.TemporaryDirectory() as folder:
        crash_run = CrashRun(Path(folder), tables, f"{seed}:{game}", ForkedProcess, visited)
        try:
            await crash_run.run(kills, progress=progress)
        except AssertionError as error:
            crash_run.errors.append(f"{game} did not go on: {error}")
        if crash_run.errors:
            print(crash_run.process.log, file=sys.stderr)
        return crash_run


async def run_all(kills: int, seed: int) -> list[CrashRun]:
    with Progress(console=Console(stderr=True)) as progress:
        bar = progress.add_task("Kills", total=kills)
        shares = {game: len(range(number, kills, len(GAMES))) for number, game in enumerate(GAMES)}
        return await asyncio.gather(
            *(run(g, n, seed, lambda: progress.advance(bar)) for g, n in shares.items())
        )


def main(kills: int = 200, seed: int = 1) -> list[Result]:
    runs = asyncio.run(run_all(kills, seed))
    total = sum((crash_run.figures for crash_run in runs), Counter[str]())
    columns = (*(crash_run.figures for crash_run in runs), total)
    print_table(
        ("", *(game.title for game in GAMES.values()), "All"),
        ((name, *(f"{figures[name]:,}" for figures in columns)) for name in total),
    )
    errors = [error for crash_run in runs for error in crash_run.errors]
    for error in errors:
        print(error, file=sys.stderr)
    return [Result(f"Faults in {kills:,} kills", "none", str(len(errors)), not errors)]
