"""Whole games played by pilots, and what they add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, median
from typing import Any, NamedTuple

from games.autoplay import Crew, delegated, next_move
from games.chance import derive_seed
from games.contract import Game
from games.model import Setup
from games.table import Table

STEP_LIMIT = 200_000
"""A game that is still running after this many actions is reported as unfinished."""


class Outcome(NamedTuple):
    """As much of a played game as a summary needs. Unlike a table, it can be sent between processes."""

    state: Any
    waits: int


@dataclass(frozen=True)
class Played:
    table: Table[Any]
    waits: int
    """Stops for a person other than the last to act, were every seat a person with the default orders."""

    @property
    def state(self) -> Any:
        return self.table.state


def play(
    game: Game[Any], setup: Setup, pilots: Sequence[str], seed: object, until_turn: int | None = None
) -> Played:
    table, _ = Table.start(game, setup, derive_seed(seed))
    crews, person, rng = [Crew(pilot) for pilot in pilots], Crew(), Random(f"pilots:{seed}")
    waits, last = 0, None
    for _ in range(STEP_LIMIT):
        if until_turn is not None and table.state.turn >= until_turn:
            break
        move = next_move(table, crews, "async", rng)
        if move is None:
            break
        decision = table.blocking(move.seat) if move.seat != last else None
        if decision and not delegated(table, decision, person, "async", rng):
            waits, last = waits + 1, move.seat
        table.apply(*move)
    return Played(table, waits)


def summarise(game: Game[Any], players: int, games: Iterable[Played | Outcome]) -> dict[str, Any]:
    """Return figures over the finished games. A shared win is split between the winners."""
    count, turns, waits, scores = 0, [], [], []
    by_seat, by_order = [0.0] * players, [0.0] * players
    targets = [0.0] * players
    flown: Counter[str] = Counter()
    won: dict[str, float] = {}
    for played in games:
        count += 1
        state = played.state
        if not state.over:
            continue
        standings, chosen = game.standings(state), game.chosen(state)
        turns.append(state.turn)
        waits.append(played.waits)
        scores += [standing.score for standing in standings if standing.score is not None]
        flown.update(chosen)
        targets = [sum(pair) for pair in zip(targets, game.evaluation.results(standings), strict=True)]
        winners = [seat for seat, standing in enumerate(standings) if standing.rank == 1]
        for seat in winners:
            by_seat[seat] += 1 / len(winners)
            by_order[(seat - state.first) % players] += 1 / len(winners)
            if chosen:
                won[chosen[seat]] = won.get(chosen[seat], 0) + 1 / len(winners)
    finished = len(turns)
    summary: dict[str, Any] = {
        "games": count,
        "finished": finished,
        "median_turns": median(turns) if turns else None,
        "median_waits": median(waits) if waits else None,
        "mean_score": fmean(scores) if scores else None,
        "wins_by_seat": [wins / max(finished, 1) for wins in by_seat],
        "wins_by_order_of_play": [wins / max(finished, 1) for wins in by_order],
    }
    if not game.evaluation.rivalry:
        summary["win_rate"] = sum(targets) / max(finished * players, 1)
        summary["win_rate_by_seat"] = [wins / max(finished, 1) for wins in targets]
    if choice := game.seat_choice:
        summary[f"wins_by_{choice.id}"] = {c: won.get(c, 0) / flown[c] for c in choice.options if flown[c]}
    return summary
