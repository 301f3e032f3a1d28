"""Board to PNG, turn and turn about with python-chess and CairoSVG at 1200 px. Times are CPU time."""

from collections import defaultdict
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

TIMES_AS_FAST = 12
MOST_KB = 250
WARM_UP = 100
"""Pictures of each game that are timed apart from the rest, while the cache of sprites fills."""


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
    # The games take turns, since they share one cache of sprites.
    rounds = zip(*(scenes(game, seed) for game in GAMES.values()), strict=True)
    boards, cold, warm = chess_boards(Random(seed)), defaultdict(list), defaultdict(list)
    paint_chess(next(boards))
    for number, batch in enumerate(islice(rounds, WARM_UP + pictures)):
        for game, scene in zip(GAMES, batch, strict=True):
            ms, kb = timed(partial(PAINTERS[game].paint, scene))
            if number < WARM_UP:
                cold[game].append(ms)
            else:
                warm[game].append((ms, kb, timed(partial(paint_chess, next(boards)))[0]))

    rows, results = [], []
    for game in GAMES.values():
        times, sizes, peer_times = zip(*warm[game.id], strict=True)
        ratio, largest, (first, *early) = fmean(peer_times) / fmean(times), max(sizes), cold[game.id]
        p95 = quantiles(times, n=20, method="inclusive")[-1]
        spans = (f"{ms:.0f} ms" for ms in (first, fmean(early), fmean(times), p95, fmean(peer_times)))
        rows.append((game.title, *spans, f"{ratio:.1f}", f"{largest:.0f} KB"))
        results.append(
            Result(
                f"Board to PNG, {game.title}",
                f"{TIMES_AS_FAST} times as fast as the peer; at most {MOST_KB} KB",
                f"{ratio:.1f} times; {largest:.0f} KB",
                ratio >= TIMES_AS_FAST and largest <= MOST_KB,
            )
        )
    print_table(
        ("Game", "First", "Warming up", "Mean", "p95", "Peer's mean", "Times as fast", "Largest"), rows
    )
    return results
