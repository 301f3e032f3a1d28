"""A finished game gone over by the ace: the chances turn by turn, and what the players' choices cost.

A choice is judged from what its seat could see, on futures that the ace samples, so the dice that really fell
play no part in its cost.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from random import Random
from typing import Any, NamedTuple

from games import ace, hints, offers
from games.chance import SEED_BYTES
from games.contract import Game
from games.copying import copied
from games.evaluation import Option
from games.model import Action, Decision, Seat, Setup
from games.table import Agent, Table

SHOWN = 3
"""How many turning points and slips a review names."""
LEAST_SWING = 0.05
LEAST_COST = 0.005
LOOKED_AT_TWICE = 6
MOST_JUDGED = 150
"""Of the asker's answers, and of the rivals' together. In a longer game each stands for several."""
_CHOSEN: tuple[Agent, ...] = ("person", "order", "plan", "default")

Logged = tuple[Seat, Agent, Action | None]


class Swing(NamedTuple):
    turn: int
    seat: Seat
    before: float
    after: float


class Slip(NamedTuple):
    """An answer that lowered its seat's chance of winning by `cost`."""

    turn: int
    view: Any
    played: Option
    better: Option
    cost: float


class Review(NamedTuple):
    chances: list[list[float]]
    """By seat, then by turn. Turns are numbered as a replay's boards are: from 0, without missed turns."""
    swings: list[Swing]
    slips: list[Slip]
    """The asker's, costliest first."""
    own_choices: float
    """What the asker's choices did to their chance, beside the ace's. It is never above zero."""
    rivals_choices: float
    luck: float
    """The rest of the change in the asker's chance."""


@dataclass
class _Answer:
    """All that a seat did about one decision."""

    turn: int
    decision: Decision
    view: Any
    chosen: bool
    """Its player chose it, in person or by an order."""
    played: list[Action] = field(default_factory=list)


def review(game: Game[Any], setup: Setup, seed: bytes, log: Sequence[Logged], seat: Seat | None) -> Review:
    """Review a game for one seat, or for an onlooker. `log` is every step after the start."""
    chances, answers = _replay(game, setup, seed, log)
    rivalry = game.evaluation.rivalry
    swings = _swings(chances, range(setup.players) if rivalry or seat is None else [seat])
    if seat is None:
        return Review(chances, swings, [], 0, 0, 0)
    own = [answer for answer in answers if answer.decision.seat == seat and answer.chosen]
    quick = sorted(_sampled(game, own), key=lambda judged: -judged[1].cost)
    closer = [
        (_judge(game, answer, game.evaluation.samples), times) for answer, _, times in quick[:LOOKED_AT_TWICE]
    ]
    costs = closer + [(slip, times) for _, slip, times in quick[LOOKED_AT_TWICE:]]
    lost = sum(slip.cost * times for slip, times in costs)
    gifts = 0.0
    rivals = [answer for answer in answers if answer.decision.seat != seat and rivalry]
    for answer, slip, times in _sampled(game, rivals):
        # What a rival throws away goes to the others in proportion to their chances.
        then = [line[answer.turn - 1] for line in chances]
        gifts += slip.cost * times * then[seat] / max(1 - then[answer.decision.seat], LEAST_COST)
    slips = sorted((slip for slip, _ in closer if slip.cost >= LEAST_COST), key=lambda slip: -slip.cost)
    change = chances[seat][-1] - chances[seat][0]
    return Review(chances, swings, slips[:SHOWN], -lost, gifts, change + lost - gifts)


def _replay(
    game: Game[Any], setup: Setup, seed: bytes, log: Sequence[Logged]
) -> tuple[list[list[float]], list[_Answer]]:
    """Play the log again; return each seat's chances, and every answer that had an alternative."""
    table, _ = Table.start(game, setup, seed)
    lines = [[chance] for chance in ace.chances(game, table.state)]
    answers: list[_Answer] = []
    answer = None
    for seat, by, action in log:
        turn = table.state.turn
        if action is None:
            table.call_time()
            continue
        decision = _decision_for(table, seat, action)
        if decision is None or len(table.choices(decision)) == 1:
            answer = None
        elif answer is None or answer.decision != decision:
            answer = _Answer(len(lines[seat]), decision, copied(table.view(seat)), by in _CHOSEN)
        table.apply(seat, action, by)
        if answer:
            answer.played.append(action)
            if answer.decision not in table.decisions:
                answers.append(answer)
        if game.simultaneous:
            if table.state.turn > turn or not game.in_play(table.state, seat):
                lines[seat].append(ace.chances(game, table.view(seat))[seat])
        elif table.state.turn > turn or table.state.over:
            for line, chance in zip(lines, ace.chances(game, table.state), strict=True):
                line.append(chance)
    return lines, answers


def _decision_for(table: Table[Any], seat: Seat, action: Action) -> Decision | None:
    """Return the decision that an action answers or is a step in, unless it makes an offer or gives up."""
    own = [decision for decision in table.decisions if decision.seat == seat and not decision.held]
    if isinstance(action, offers.AcceptOffer | offers.DeclineOffer):
        return next((d for d in own if d.kind == offers.KIND and d.ref == action.offer), None)
    if action.answers:
        return next((decision for decision in own if action.is_for(decision)), None)
    return None if action.closes else next((decision for decision in own if decision.blocks), None)


def _sampled(game: Game[Any], answers: Sequence[_Answer]) -> Iterator[tuple[_Answer, Slip, int]]:
    """Judge answers quickly; yield each with its verdict and the number of answers that it stands for."""
    stride = ceil(len(answers) / MOST_JUDGED) or 1
    for answer in answers[::stride]:
        yield answer, _judge(game, answer, game.evaluation.quick_samples), stride


def _judge(game: Game[Any], answer: _Answer, samples: int) -> Slip:
    view, seat, played = answer.view, answer.decision.seat, tuple(answer.played)
    rng = Random(f"{answer.decision.id}:{samples}")
    better = hints.plan(game, view, answer.decision, rng, samples)
    cost = 0.0
    if better != played:
        # Fresh futures: those that chose the better option would flatter it.
        seeds = [rng.randbytes(SEED_BYTES) for _ in range(2 * samples + 1)]
        if exact := dict(game.evaluation.work_out(view, seat, [better, played])):
            cost = exact[better] - exact[played]
        elif samples:
            cost = ace.expect(game, view, seat, better, seeds) - ace.expect(game, view, seat, played, seeds)
        else:
            cost = ace.glance(game, view, seat, better, seeds[0]) - ace.glance(
                game, view, seat, played, seeds[0]
            )
    return Slip(answer.turn, view, played, better, max(cost, 0))


def _swings(chances: Sequence[Sequence[float]], seats: Sequence[Seat]) -> list[Swing]:
    """Return the turns in which one of these seats' chances moved most, in the order of play."""
    by_turn: dict[int, Swing] = {}
    moves = [
        Swing(turn, seat, chances[seat][turn - 1], chances[seat][turn])
        for seat in seats
        for turn in range(1, len(chances[seat]))
    ]
    # Between two players, the rise is told rather than the equal fall.
    for swing in sorted(
        moves, key=lambda swing: (-round(abs(swing.after - swing.before), 6), swing.before - swing.after)
    ):
        if abs(swing.after - swing.before) >= LEAST_SWING and len(by_turn) < SHOWN:
            by_turn.setdefault(swing.turn, swing)
    return sorted(by_turn.values())
