"""Random play, turn and turn about with OpenSpiel's Python dominoes, and how long a captain thinks.

Times are CPU time.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import Annotated, Any

import pyspiel
import typer
from open_spiel.python.games import block_dominoes  # noqa: F401  Importing it registers it.

from benchmarks.report import Result, print_table
from games.autoplay import fly
from games.chance import derive_seed
from games.contract import Game
from games.orders import CAPTAIN
from games.registry import GAMES
from games.table import Table

PLAYERS = 4
SLICE = 0.1
"""Seconds that one side plays before the other has its turn."""
MOST_THINKING_MS = 20

DOMINOES = pyspiel.load_game("python_block_dominoes")


@dataclass
class Tally:
    moves: int = 0
    dealt: int = 0
    """OpenSpiel counts each tile dealt as an action. Our dice and cards are part of a move."""
    seconds: float = 0


def play_ours(game: Game[Any], rng: Random, tally: Tally) -> None:
    """One whole game, set-up included."""
    table, _ = Table.start(game, game.setup(PLAYERS), rng.randbytes(16))
    while table.decisions:
        decision = table.decisions[-1]
        table.apply(decision.seat, rng.choice(table.choices(decision)))
        tally.moves += 1


def play_dominoes(rng: Random, tally: Tally) -> None:
    state = DOMINOES.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
            tally.dealt += 1
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            tally.moves += 1


def take_turns(sides: list[Callable[[Tally], None]], seconds: float) -> list[Tally]:
    """Each side plays for about `seconds` in all."""
    tallies = [Tally() for _ in sides]
    for slices in range(1, round(seconds / SLICE) + 1):
        for play, tally in zip(sides, tallies, strict=True):
            while tally.seconds < slices * SLICE:
                began = process_time()
                play(tally)
                tally.seconds += process_time() - began
    return tallies


def thinking(game: Game[Any], seed: int) -> Iterator[list[float]]:
    """Milliseconds for each decision that has a choice, in one game of every length and size at a time."""
    rng = Random(seed)
    for number in count():
        times = []
        for length, players in product(game.lengths, game.players):
            deal = derive_seed(seed, number, length, players)
            table, _ = Table.start(game, game.setup(players, length), deal)
            while table.decisions:
                decision = min((d for d in table.decisions if not d.held), key=lambda d: d.blocks)
                began = process_time()
                action = fly(table, decision, CAPTAIN, rng)
                spent = process_time() - began
                if len(table.choices(decision)) > 1:
                    times.append(spent * 1000)
                table.apply(decision.seat, action)
        yield times


def random_play(seconds: float, seed: int) -> list[Result]:
    rng, rows, results = Random(seed), [], []
    for game in GAMES.values():
        ours, peer = take_turns([partial(play_ours, game, rng), partial(play_dominoes, rng)], seconds)
        speeds = (ours.moves / ours.seconds, (peer.moves + peer.dealt) / peer.seconds)
        ratio = speeds[0] / speeds[1]
        ratios = (ratio, speeds[0] / (peer.moves / peer.seconds))
        rows.append((game.title, *(f"{round(s, -2):,.0f}" for s in speeds), *(f"{r:.2f}" for r in ratios)))
        measure = f"Random play, {game.title}"
        results.append(Result(measure, "as fast as the peer", f"{ratio:.2f} times", ratio >= 1))
    print_table(("Game", "Actions a second", "Peer's", "Ratio", "Ratio, players' moves only"), rows)
    return results


def captains(decisions: int, seed: int) -> list[Result]:
    rows, results = [], []
    for game in GAMES.values():
        times, rounds = list[float](), thinking(game, seed)
        while len(times) < decisions:
            times += next(rounds)
        p99 = quantiles(times, n=100, method="inclusive")[-1]
        rows.append(
            (game.title, f"{len(times):,}", *(f"{ms:.2f} ms" for ms in (median(times), p99, max(times))))
        )
        measure, target = f"A captain's decision, {game.title}", f"p99 under {MOST_THINKING_MS} ms"
        results.append(Result(measure, target, f"{p99:.2f} ms", p99 < MOST_THINKING_MS))
    print_table(("Game", "Decisions", "Median", "p99", "Slowest"), rows)
    return results


def main(
    seconds: Annotated[float, typer.Option(min=SLICE, help="Of random play, for each side and game.")] = 4,
    decisions: Annotated[int, typer.Option(min=2, help="The fewest to time in each game.")] = 5_000,
    seed: int = 1,
) -> list[Result]:
    return [*random_play(seconds, seed), *captains(decisions, seed)]
