"""Fit the weights of the ace's evaluation for one game, by self-play: `python -m scripts.fit_ace airport`.

Each round plays games in which every turn goes at random to the ace or the captain, with a few random options
mixed in, and then refits on the latest rounds. A position's target is a blend of the result and the chances
that followed it (TD(lambda)), which is less noisy than the result alone. Last, the chances are
calibrated on fresh games of captains. Seeds begin with "fit", which the benchmark never uses.
"""

import json
from collections import deque
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from rich.progress import track

from games import ace, autoplay
from games.chance import derive_seed
from games.contract import Game
from games.evaluation import Fitted
from games.model import Setup
from games.orders import CAPTAIN
from games.registry import GAMES
from games.table import Table

LAMBDA = 0.9
NUDGE = 0.2
CAUTIONS = (1e-6, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8)
UPSETS = (0, 0.01, 0.02, 0.04, 0.06)
RIDGE = 0.3
EXPLORATION = 0.08
ROUNDS_KEPT = 4
USUAL_LENGTH = 150
"""Positions. A longer game counts for no more than one of these."""


class Played(NamedTuple):
    features: np.ndarray
    """By position, seat and feature."""
    playing: np.ndarray
    result: np.ndarray


def pick_setup(game: Game[Any], rng: Random) -> Setup:
    """Return mostly the default length with four players, and now and then any other table."""
    if not game.evaluation.rivalry:
        return game.setup(1)
    if rng.random() < 0.65:
        return game.setup(4)
    return (
        game.setup(2)
        if rng.random() < 0.6
        else game.setup(rng.choice(game.players), rng.choice([*game.lengths]))
    )


def play(game: Game[Any], seed: str, ace_share: float, exploration: float) -> Played:
    rng, evaluation = Random(seed), game.evaluation
    table, _ = Table.start(game, pick_setup(game, rng), derive_seed(seed))
    rows, turn, seen, aces_turn, planned = [], -1, -1, False, []
    while not table.state.over:
        decision = min((d for d in table.decisions if not d.held), key=lambda d: d.blocks)
        view, choices = table.view(decision.seat), table.choices(decision)
        if turn != view.turn:
            turn, aces_turn, planned = view.turn, rng.random() < ace_share, []
        if planned and planned[0] in choices:
            action = planned.pop(0)
        elif decision.blocks and rng.random() < exploration:
            action, *planned = rng.choice(evaluation.options(view, decision, choices))
            planned = [step for step in planned if step not in evaluation.throws]
        elif aces_turn and decision.blocks:
            action = ace.choose(game, view, decision, choices, rng, evaluation.quick_samples)
        else:
            action = autoplay.fly(table, decision, CAPTAIN, rng)
        if action in evaluation.throws or (
            turn != seen and action.closes and decision.blocks and action.type != "offer"
        ):
            seen = turn
            rows.append(evaluation.features(table.state))
        table.apply(decision.seat, action)
    result = ace.chances(game, table.state)
    blank = [0.0] * len(evaluation.feature_names)
    return Played(
        np.array([[row or blank for row in seats] for seats in rows], dtype=np.float32),
        np.array([[row is not None for row in seats] for seats in rows]),
        np.array(result if evaluation.rivalry else [*result, 1 - sum(result)]),
    )


class Positions:
    """The positions of games with equal numbers of seats, in one array."""

    def __init__(self, games: list[Played]) -> None:
        self.features = np.concatenate([played.features for played in games])
        self.playing = np.concatenate([played.playing for played in games])
        lengths = np.array([len(played.features) for played in games])
        self.results = np.repeat([played.result for played in games], lengths, axis=0)
        self.counts = np.repeat(np.minimum(USUAL_LENGTH / lengths, 1), lengths)
        left = np.concatenate([np.arange(length)[::-1] for length in lengths])
        order = np.argsort(left, kind="stable")
        self.by_steps_left = np.split(order, np.flatnonzero(np.diff(left[order])) + 1)

    def gaps(self, weights: np.ndarray) -> np.ndarray:
        """Return how far each seat's strength is behind the leader's."""
        strengths = np.where(self.playing, self.features @ weights.astype(np.float32), -np.inf)
        return strengths.max(axis=1, keepdims=True) - strengths

    def targets(self, chances: np.ndarray, blend: float) -> np.ndarray:
        targets = self.results.copy()
        for at in self.by_steps_left[1:]:
            targets[at] = blend * targets[at + 1] + (1 - blend) * chances[at + 1]
        return targets

    def slopes(self, weights: np.ndarray, blend: float) -> tuple[np.ndarray, np.ndarray]:
        """Return the gradient and the curvature of the log likelihood."""
        odds = np.exp(-self.gaps(weights))
        chances = odds / odds.sum(axis=1, keepdims=True)
        centred = self.features - np.einsum("ps,psf->pf", chances, self.features)[:, None]
        centred, counts = centred.reshape(-1, len(weights)), self.counts[:, None]
        errors = (self.targets(chances, blend) - chances) * counts
        scaled = centred * np.sqrt(chances * counts).reshape(-1, 1)
        return errors.reshape(-1) @ centred, scaled.T @ scaled


def grouped(games: Sequence[Played]) -> list[Positions]:
    sizes = {len(played.result) for played in games}
    return [Positions([played for played in games if len(played.result) == size]) for size in sizes]


def fit(games: Sequence[Played], weights: np.ndarray, blend: float) -> np.ndarray:
    """Take Newton steps towards the blended targets."""
    groups = grouped(games)
    for _ in range(12):
        gradients, curvatures = zip(*(group.slopes(weights, blend) for group in groups), strict=True)
        curvature = sum(curvatures) + RIDGE * np.eye(len(weights))
        weights = weights + np.linalg.solve(curvature, sum(gradients) - RIDGE * weights)
    return weights


def calibrate(games: Sequence[Played], weights: np.ndarray) -> tuple[float, float, float]:
    """Return the scale, caution and upset under which the games' results are likeliest."""
    groups = grouped(games)
    gaps = [group.gaps(weights) for group in groups]

    def likelihood(tried: tuple[float, float, float]) -> float:
        scale, caution, upset = tried
        total = 0.0
        for group, gap in zip(groups, gaps, strict=True):
            logs = np.maximum(-scale * np.log1p(caution * gap) / caution, -30)
            odds, level = np.exp(logs), group.playing / group.playing.sum(axis=1, keepdims=True)
            logs = np.log((1 - upset) * odds / odds.sum(axis=1, keepdims=True) + upset * level)
            total += group.counts @ (group.results * logs).sum(axis=1)
        return total

    return max(product([step / 20 for step in range(12, 37)], CAUTIONS, UPSETS), key=likelihood)


def lead(game: Game[Any], weights: np.ndarray, seed: str) -> float:
    """Return how far an ace with these weights finishes ahead of the average captain."""
    rng = Random(seed)
    game.evaluation.fitted = Fitted(weights.tolist())
    setup = game.setup(pick_setup(game, rng).players)
    table, seat = Table.start(game, setup, derive_seed(seed))[0], rng.randrange(setup.players)
    while not table.state.over:
        decision = min((d for d in table.decisions if not d.held), key=lambda d: d.blocks)
        if decision.seat == seat:
            view, choices = table.view(seat), table.choices(decision)
            action = ace.choose(game, view, decision, choices, rng, game.evaluation.quick_samples)
        else:
            action = autoplay.fly(table, decision, CAPTAIN, rng)
        table.apply(decision.seat, action)
    scores = [standing.score or 0 for standing in game.standings(table.state)]
    return scores.pop(seat) - float(np.mean(scores))


def tune(game: Game[Any], weights: np.ndarray, seed: str, pairs: int) -> np.ndarray:
    """Take one step of an evolution strategy: play opposite nudges on the same dice; follow the better."""
    sizes = NUDGE * np.abs(weights)
    signs = np.random.default_rng(list(derive_seed(seed))).choice((-1, 1), (pairs, len(weights)))
    leads = np.array(
        [
            [lead(game, weights + way * sizes * sign, f"{seed}:{n}") for way in (1, -1)]
            for n, sign in enumerate(signs)
        ]
    )
    gains = leads[:, 0] - leads[:, 1]
    evidence = np.linalg.lstsq(signs, gains, rcond=None)[0] * np.sqrt(pairs) / gains.std()
    print(f"Mean lead {leads.mean():,.0f}; evidence {evidence.round(1).tolist()}")
    # Evidence within a standard error is taken for noise.
    return weights + sizes * np.sign(evidence) * np.clip((np.abs(evidence) - 0.8) / 2, 0, 1.2)


def main(
    name: Annotated[str, typer.Argument(metavar="GAME")],
    rounds: Annotated[int, typer.Option(help="With none, it only calibrates.")] = 3,
    games: Annotated[int, typer.Option(help="Games in each round.")] = 400,
    blend: Annotated[float, typer.Option(help="Lambda: 1 learns from results alone.")] = LAMBDA,
    ace_share: Annotated[float, typer.Option(help="The share of turns that the ace plays.")] = 0.5,
    tuning: Annotated[bool, typer.Option(help="Tune the stored weights against captains instead.")] = False,
    seed: int = 1,
    resume: Annotated[bool, typer.Option(help="Start from the stored weights.")] = False,
) -> None:
    game = GAMES[name]
    evaluation, kept = game.evaluation, deque[Played](maxlen=ROUNDS_KEPT * games)
    stored = resume or tuning or not rounds
    weights = np.array(
        evaluation.fitted.weights if stored else np.zeros(len(evaluation.feature_names)), float
    )
    for number in track(range(rounds), "Fitting"):
        evaluation.fitted = Fitted(weights.tolist())
        if tuning:
            weights = tune(game, weights, f"fit:tune:{seed}:{number}", games // 2)
        else:
            share = ace_share if weights.any() else 0
            kept.extend(play(game, f"fit:{seed}:{number}:{n}", share, EXPLORATION) for n in range(games))
            weights = fit(kept, weights, blend)
    plain = [play(game, f"fit:calibrate:{seed}:{n}", 0, 0) for n in track(range(games), "Calibrating")]
    scale, caution, upset = calibrate(plain, weights)
    named = dict(zip(evaluation.feature_names, weights.round(4).tolist(), strict=True))
    text = json.dumps({"weights": named, "scale": scale, "caution": caution, "upset": upset}, indent=2)
    Path("games", name, "weights.json").write_text(text + "\n", "utf-8")
    print(text)


if __name__ == "__main__":
    typer.run(main)
