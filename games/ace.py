"""The ace: one search for every game.

It is given only its seat's view. It glances at the position after each option, and plays the most promising
ones out in futures that it samples with its own generator, with the captain in every seat. Every option meets
the same futures, so luck mostly cancels. The budget is a number of futures, never a time.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games import offers
from games.chance import SEED_BYTES
from games.contract import Game
from games.copying import copied
from games.evaluation import Option
from games.model import Action, Decision, IllegalAction, Seat
from games.orders import CAPTAIN
from games.table import Table

ACE = "ace"
ROUNDS_PER_OFFER = 3
TRADING_MARGIN = 0.03
"""How much a trade must improve the odds of winning, so that none rests on the evaluation's errors."""


class Weighed(NamedTuple):
    option: Option
    chance: float
    """The seat's chance of winning after it."""


def choose(
    game: Game[Any],
    view: Any,
    decision: Decision,
    choices: Sequence[Action],
    rng: Random,
    samples: int | None = None,
) -> Action:
    """Return the ace's action. `samples` replaces the game's usual budget."""
    found = options(game, view, decision, choices)
    if len(found) == 1:
        return found[0][0]
    return weigh(game, view, decision.seat, found, rng, samples)[0].option[0]


def options(
    game: Game[Any], view: Any, decision: Decision, choices: Sequence[Action], *, trading: bool = True
) -> list[Option]:
    """Return what the ace would weigh. The first is the plainest, and wins a tie."""
    evaluation = game.evaluation
    if decision.kind == offers.KIND:
        # Anyone may search for an offer that the evaluation misjudges, so the captain must like it too.
        liked = game.pilots[CAPTAIN](view, decision, choices, Random(0))
        return [(choice,) for choice in dict.fromkeys((choices[-1], liked))]
    found = evaluation.options(view, decision, choices)
    if trading and found[0][0] in evaluation.throws and _may_trade(view, decision.seat):
        found += [(trade, *found[0]) for trade in evaluation.trades(view, decision)]
    return found


def weigh(
    game: Game[Any], view: Any, seat: Seat, found: Sequence[Option], rng: Random, samples: int | None = None
) -> list[Weighed]:
    """Return the first option and the most promising others, best first."""
    evaluation = game.evaluation
    if exact := evaluation.work_out(view, seat, found):
        return [Weighed(*pair) for pair in exact]
    samples = evaluation.samples if samples is None else samples
    seeds = [rng.randbytes(SEED_BYTES) for _ in range(samples + 1)]
    plain = Weighed(found[0], glance(game, view, seat, found[0], seeds[0]))
    others = [Weighed(option, glance(game, view, seat, option, seeds[0])) for option in found[1:]]
    others = _ranked(others, plain)[: evaluation.shortlist]
    if samples and others and evaluation.needs_futures(view, seat):
        plain, *others = (
            Weighed(option, expect(game, view, seat, option, seeds[1:])) for option, _ in (plain, *others)
        )
    return sorted([plain, *_ranked(others, plain)], key=lambda weighed: -weighed.chance)


def glance(game: Game[Any], view: Any, seat: Seat, option: Option, seed: bytes) -> float:
    """Return the seat's chance after an option, short of its throw."""
    steps = [action for action in option if action not in game.evaluation.throws]
    table = play_out(game, view, seat, steps, seed, turns=0)[0]
    return chances(game, table.state)[seat]


def expect(game: Game[Any], view: Any, seat: Seat, option: Option, seeds: Sequence[bytes]) -> float:
    """Return the seat's mean chance over one future for each seed."""
    results = []
    for seed in seeds:
        table, certain = play_out(game, view, seat, option, seed, game.evaluation.horizon)
        results.append(chances(game, table.state)[seat])
        if certain:
            break
    return fmean(results)


def play_out(
    game: Game[Any], view: Any, seat: Seat, actions: Sequence[Action], seed: bytes, turns: int
) -> tuple[Table[Any], bool]:
    """Play the actions on a copy, then `turns` turns. Also return whether chance played no part."""
    state = copied(view)
    game.evaluation.reveal(state, seat)
    table, rng = Table.imagined(game, state, seed), Random(seed[0] << 8 | seed[1])
    captain, stop, certain = game.pilots[CAPTAIN], view.turn + turns, True
    waiting = list(actions)
    while not state.over:
        # Offers and bids are answered before play goes on.
        aside = [d for d in table.decisions if not d.blocks and not (d.seat == seat and waiting)]
        if waiting and not aside:
            try:
                step = table.apply(seat, waiting.pop(0))
            except IllegalAction:
                # A trade has changed what is possible, as when it brings the target within reach.
                waiting.clear()
                continue
        elif aside or state.turn < stop:
            decision = aside[0] if aside else next(d for d in table.decisions if not d.held)
            action = captain(table.view(decision.seat), decision, table.choices(decision), rng)
            step = table.apply(decision.seat, action)
            certain = certain and not decision.ref
        else:
            break
        certain = certain and not step.draws
    return table, certain


def chances(game: Game[Any], view: Any) -> list[float]:
    """Return each seat's chance of winning."""
    return game.evaluation.results(game.standings(view)) if view.over else game.evaluation.chances(view)


def _ranked(others: Sequence[Weighed], plain: Weighed) -> list[Weighed]:
    """Sort options, best first, without the trades that do not clearly beat the plain option."""
    needed = plain.chance + TRADING_MARGIN * plain.chance * (1 - plain.chance)
    kept = [other for other in others if other.chance > needed or not _is_trade(other.option[0])]
    return sorted(kept, key=lambda weighed: -weighed.chance)


def _is_trade(action: Action) -> bool:
    return isinstance(action, offers.MakeOffer | offers.AcceptOffer)


def _may_trade(view: Any, seat: Seat) -> bool:
    """Return whether the seat may propose a trade now.

    A position does not record refusals. So the ace proposes only in one round of every few, and the count of
    offers, which its own then raises, ends that turn's trading.
    """
    if any(offer.sender == seat for offer in view.offers):
        return False
    return bool((view.turn // len(view.accounts) + view.offers_made) % ROUNDS_PER_OFFER == 0)
