"""What the ace would do in a player's place, and the figure that speaks for it."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games import ace
from games.chance import SEED_BYTES
from games.contract import Game
from games.evaluation import Option
from games.model import Decision, Seat
from games.table import Table, choices

FUTURES = 64


class Reason(NamedTuple):
    figure: str
    """The id of one of `Evaluation.figures`."""
    after_best: float
    after_other: float


class Hint(NamedTuple):
    best: ace.Weighed
    other: ace.Weighed | None = None
    """What it is compared with; None if the ace sees nothing else worth weighing."""
    reason: Reason | None = None


def hint(game: Game[Any], view: Any, decision: Decision, rng: Random) -> Hint:
    """Return the ace's whole answer to a decision, beside the next best or the plainest."""
    seat, found = decision.seat, _options(game, view, decision)
    seeds = [rng.randbytes(SEED_BYTES) for _ in range(FUTURES)]
    if exact := game.evaluation.work_out(view, seat, found):
        best, *others = (ace.Weighed(*pair) for pair in exact)
        scores = [game.evaluation.average_score(view, seat, each.option) for each in (best, *others)]
        # Plays that differ only in their order are no alternative.
        for other, score in zip(others, scores[1:], strict=True):
            if score != scores[0]:
                return Hint(best, other, Reason("score", scores[0], score))
        return Hint(best)
    planned = plan(game, view, decision, rng)
    rest = [option for option in found if option[0] != planned[0]]
    if planned[-1] in game.evaluation.throws and planned != found[0]:
        rest = found[:1]
    compared = [planned, *([ace.weigh(game, view, seat, rest, rng)[0].option] if rest else [])]
    weighed = [ace.Weighed(option, ace.expect(game, view, seat, option, seeds)) for option in compared]
    if not rest:
        return Hint(weighed[0])
    # These futures are more than the search's, so in a close call they have the last word.
    best, other = sorted(weighed, key=lambda each: -each.chance)
    return Hint(best, other, _reason(game, view, seat, (best.option, other.option), seeds))


def plan(game: Game[Any], view: Any, decision: Decision, rng: Random, samples: int | None = None) -> Option:
    """Return every step that the ace would take, trades apart, up to the one that closes the decision."""
    seat, steps = decision.seat, []
    while True:
        found = _options(game, view, decision)
        option = found[0] if len(found) == 1 else ace.weigh(game, view, seat, found, rng, samples)[0].option
        steps.append(option[0])
        if option[0].closes:
            return tuple(steps)
        table: Table[Any] = ace.play_out(game, view, seat, option[:1], rng.randbytes(SEED_BYTES), turns=0)[0]
        view, still_open = table.view(seat), table.blocking(seat)
        if still_open is None or still_open.kind != decision.kind:
            return tuple(steps)


def _options(game: Game[Any], view: Any, decision: Decision) -> list[Option]:
    return ace.options(game, view, decision, choices(game, view, decision), trading=False)


def _reason(
    game: Game[Any], view: Any, seat: Seat, options: tuple[Option, Option], seeds: Sequence[bytes]
) -> Reason | None:
    """Return the first of the game's figures in which the first option is clearly the better."""
    evaluation, turns = game.evaluation, game.evaluation.horizon
    if all(option[-1] in evaluation.throws for option in options):
        options, turns = (options[0][:-1], options[1][:-1]), 0
    means = []
    for option in options:
        ends = [ace.play_out(game, view, seat, option, seed, turns)[0].state for seed in seeds[:16]]
        means.append([fmean([figure.measure(end, seat) for end in ends]) for figure in evaluation.figures])
    for figure, best, other in zip(evaluation.figures, *means, strict=True):
        if (best - other) / figure.notable >= 1:
            return Reason(figure.id, best, other)
    return None
