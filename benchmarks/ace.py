"""The ace's strength against captains, its thinking time, and how true the reviews' chances are.

One ace takes each seat in turn. No seed here is used by `scripts/fit_ace.py`. Times are CPU time.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, quantiles, stdev
from time import process_time
from typing import Annotated, NamedTuple

import typer

from benchmarks.report import Result, print_table
from bot.runtime.workers import map_in_processes
from games import ace, autoplay
from games.chance import derive_seed
from games.hubs.coach import hindsight
from games.hubs.rules import order_of
from games.hubs.scoring import WINNING_SCORE
from games.orders import CAPTAIN
from games.registry import GAMES
from games.table import Table

SLOWEST_MS = 250
WORST_GAP = 0.05
TENTHS = 10
CALIBRATION_GAMES = 1_500


class Match(NamedTuple):
    game_id: str
    players: int
    games: int
    target: float


MATCHES = (
    Match("airport", 4, 400, 0.55),
    Match("airport", 2, 400, 0.68),
    Match("aeropoly", 4, 3_000, 0.29),
    Match("jumbojet", 4, 3_000, 0.29),
    Match("hubs", 1, 6_000, 0.14),
)


class Played(NamedTuple):
    won: float
    seconds: list[float]
    """For each of the ace's decisions that had more than one option."""
    forecasts: list[tuple[float, float]]
    """(chance, result) for each seat after each turn."""


def play(match: Match, pilot: str, effort: int, seed: int, number: int) -> Played:
    """Play one game with `pilot` in one seat, noting the chances only if that is a captain too."""
    game, name = GAMES[match.game_id], f"benchmark:{seed}:{pilot}:{number}"
    if (
        pilot == ace.ACE
        and game.id == "hubs"
        and hindsight(order_of(derive_seed(name))).score < WINNING_SCORE
    ):
        # Three deals in four cannot be won by any play.
        return Played(0, [], [])
    table, _ = Table.start(game, game.setup(match.players), derive_seed(name))
    rng, seat, seconds, chances, turn = Random(name), number % match.players, [], [], -1
    while not table.state.over:
        if pilot == CAPTAIN and turn != table.state.turn:
            turn = table.state.turn
            chances.append(ace.chances(game, table.state))
        decision = min((d for d in table.decisions if not d.held), key=lambda d: d.blocks)
        if pilot == ace.ACE and decision.seat == seat:
            view, choices, began = table.view(seat), table.choices(decision), process_time()
            action = ace.choose(game, view, decision, choices, rng, game.evaluation.samples * effort)
            took = process_time() - began
            if len(ace.options(game, view, decision, choices)) > 1:
                seconds.append(took)
        else:
            action = autoplay.fly(table, decision, CAPTAIN, rng)
        table.apply(decision.seat, action)
    results = ace.chances(game, table.state)
    return Played(
        results[seat], seconds, [pair for row in chances for pair in zip(row, results, strict=True)]
    )


def strength(match: Match, played: Sequence[Played], results: list[Result]) -> tuple[str, ...]:
    wins = [each.won for each in played]
    share, margin = fmean(wins), 1.96 * stdev(wins) / sqrt(len(wins))
    p95 = 1000 * quantiles([took for each in played for took in each.seconds], n=20)[-1]
    name = f"{GAMES[match.game_id].title}, {match.players} at the table"
    figure = f"{share:.1%} ({share - margin:.1%} to {share + margin:.1%})"
    results.append(Result(f"Ace's wins: {name}", f"{match.target:.0%}", figure, share >= match.target))
    results.append(Result(f"Ace's p95: {name}", f"{SLOWEST_MS} ms", f"{p95:.0f} ms", p95 <= SLOWEST_MS))
    return name, f"{len(played):,}", figure, f"{match.target:.0%}", f"{p95:.0f} ms"


def calibration(match: Match, played: Sequence[Played], results: list[Result]) -> tuple[str, ...]:
    """Return, for each tenth of the range, the points by which results beat the chances given."""
    errors: dict[int, list[float]] = defaultdict(list)
    for each in played:
        for chance, result in each.forecasts:
            errors[min(int(chance * TENTHS), TENTHS - 1)].append(result - chance)
    gaps = [fmean(errors[tenth] or [0]) for tenth in range(TENTHS)]
    name, worst = f"{GAMES[match.game_id].title}, {match.players} at the table", max(map(abs, gaps))
    results.append(
        Result(f"Chances' worst tenth: {name}", "5 points", f"{100 * worst:.1f}", worst <= WORST_GAP)
    )
    return name, f"{len(played):,}", *(f"{100 * gap:+.1f}" for gap in gaps)


def main(
    only: Annotated[str | None, typer.Option(help="One game's id.")] = None,
    part: Annotated[str | None, typer.Option(help="strength or calibration.")] = None,
    scale: Annotated[float, typer.Option(min=0.001, help="Multiplies the numbers of games.")] = 1,
    effort: Annotated[int, typer.Option(min=0, help="Multiplies the ace's budget, to find its ceiling.")] = 1,
    seed: int = 1,
    jobs: Annotated[int | None, typer.Option(min=1)] = None,
) -> list[Result]:
    matches, results = [match for match in MATCHES if only in (None, match.game_id)], list[Result]()

    def games(pilot: str) -> Iterator[tuple[Match, list[Played]]]:
        for match in matches:
            numbers = range(max(int((match.games if pilot == ace.ACE else CALIBRATION_GAMES) * scale), 4))
            yield match, list(map_in_processes(partial(play, match, pilot, effort, seed), numbers, jobs))

    if part != "calibration":
        headings = ("Game", "Games", "Wins (95% interval)", "Target", "Decision, p95")
        print_table(headings, (strength(*pair, results) for pair in games(ace.ACE)))
    if part != "strength":
        tenths = [f"{10 * tenth}%" for tenth in range(TENTHS)]
        print_table(("Game", "Games", *tenths), (calibration(*pair, results) for pair in games(CAPTAIN)))
    return results
