"""Board to PNG, turn and turn about with python-chess and CairoSVG at 1200 px. Times are CPU time."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean, quantiles
from time import process_time
from typing import Annotated

import cairosvg
import chess
import chess.svg
import typer

from benchmarks.positions import scenes
from benchmarks.report import Result, print_table
from games.registry import GAMES
from images.registry import PAINTERS

TIMES_AS_FAST = 7
MOST_KB = 250
WARM_UP = 20
"""Pictures painted before the clock starts, as a bot that has been up for a while has done."""


def chess_boards(rng: Random) -> Iterator[chess.Board]:
    while True:
        board = chess.Board()
        for _ in range(rng.randint(20, 60)):
            if moves := list(board.legal_moves):
                board.push(rng.choice(moves))
        yield board


def paint_chess(board: chess.Board) -> bytes:
    return cairosvg.svg2png(chess.svg.board(board, lastmove=board.peek(), size=1200).encode())


def timed(paint: Callable[[], bytes]) -> tuple[float, float]:
    """Milliseconds and kilobytes."""
    began = process_time()
    picture = paint()
    return (process_time() - began) * 1000, len(picture) / 1000


def main(pictures: Annotated[int, typer.Option(min=2)] = 60, seed: int = 1) -> list[Result]:
    boards, rows, results = chess_boards(Random(seed)), [], []
    paint_chess(next(boards))
    for game in GAMES.values():
        paint, positions = PAINTERS[game.id].paint, scenes(game, seed)
        first, *_ = [timed(partial(paint, scene))[0] for scene in islice(positions, WARM_UP)]
        pairs = [
            (*timed(partial(paint, scene)), timed(partial(paint_chess, next(boards)))[0])
            for scene in islice(positions, pictures)
        ]
        times, sizes, peer_times = zip(*pairs, strict=True)
        ratio, largest = fmean(peer_times) / fmean(times), max(sizes)
        spans = (fmean(times), quantiles(times, n=20, method="inclusive")[-1], fmean(peer_times))
        cells = (*(f"{ms:.1f} ms" for ms in spans), f"{ratio:.1f}", f"{largest:.0f} KB", f"{first:.0f} ms")
        rows.append((game.title, *cells))
        results.append(
            Result(
                f"Board to PNG, {game.title}",
                f"{TIMES_AS_FAST} times as fast as the peer; at most {MOST_KB} KB",
                f"{ratio:.1f} times; {largest:.0f} KB",
                ratio >= TIMES_AS_FAST and largest <= MOST_KB,
            )
        )
    print_table(("Game", "Mean", "p95", "Peer's mean", "Times as fast", "Largest", "First picture"), rows)
    return results
