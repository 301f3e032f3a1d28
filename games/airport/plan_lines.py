"""The lines of a flight plan: each is one turn's steps before the roll."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from pydantic import BaseModel, Field

from games.airport import actions as do
from games.airport import rules
from games.airport.board import HANGAR, whereabouts
from games.airport.state import AirportState
from games.formatting import lazy_money
from games.language import ENGLISH, call_in, lazy, lazyc, lazyn, tr
from games.model import Action, IllegalAction, Refusal, Seat
from games.story import split_turns

MOST_TURNS = 20

JetMove = do.MoveJet | do.LeaseJet
PlannedAction = JetMove | do.EndLease | do.OrderJets | do.Borrow | do.Repay | do.Roll

_SLOTS = {"borrow": 0, "move": 1, "lease": 1, "end_lease": 2, "order": 3, "repay": 4}
"""Where each step goes in a line that is built by menu, so that cash comes in before it is spent."""


class PlannedStep(BaseModel):
    action: Annotated[PlannedAction, Field(discriminator="type")]
    rivals: int | None = None
    """The premise of a move or lease: how many rival jets were on its route."""

    @classmethod
    def of(cls, view: AirportState, seat: Seat, action: PlannedAction) -> Self:
        if isinstance(action, JetMove):
            return cls(action=action, rivals=_rivals(view, seat, action.route))
        return cls(action=action)

    def forestalled(self, view: AirportState, seat: Seat) -> bool:
        """Return whether a rival has added a jet to this step's route since it was planned."""
        if self.rivals is None or not isinstance(self.action, JetMove):
            return False
        return _rivals(view, seat, self.action.route) > self.rivals


Line = list[PlannedStep]


def lines_of(view: AirportState, seat: Seat, actions: Sequence[PlannedAction]) -> list[Line]:
    """Check a run of steps and rolls, and return its lines. The last roll may be left out."""
    lines = split_lines(PlannedStep.of(view, seat, action) for action in actions)
    if len(lines) > MOST_TURNS:
        raise Refusal(tr("Plan {most_turns} turns at most.", most_turns=MOST_TURNS))
    for line in lines:
        moves = [step.action for step in line if isinstance(step.action, JetMove)]
        if len(moves) > 1:
            raise Refusal(
                tr("A turn has one move or lease, so put `roll` before `{step}`.", step=format_step(moves[1]))
            )
    return lines


def split_lines(steps: Iterable[PlannedStep]) -> list[Line]:
    turns = split_turns(steps, lambda turn, _: turn[-1].action == do.ROLL)
    return [[step for step in turn if step.action != do.ROLL] for turn in turns]


def with_step(line: Line, step: PlannedStep) -> Line:
    """Return a line with this step, at most one step of each kind, and not both a loan and a repayment."""
    loan = do.Borrow | do.Repay
    if isinstance(step.action, loan):
        line = [other for other in line if not isinstance(other.action, loan)]
    slots = {_SLOTS[other.action.type]: other for other in (*line, step)}
    return [slots[slot] for slot in sorted(slots)]


def describe_step(action: Action) -> str:
    """Return a planned action in a few words, as a `Text`."""
    match action:
        case do.MoveJet():
            source = lazy("hangar") if action.source == HANGAR else action.source
            return lazyc("a planned step", "move {source} to {route}", source=source, route=action.route)
        case do.LeaseJet():
            return lazyc("a planned step", "lease on {route}", route=action.route)
        case do.EndLease():
            return lazyc("a planned step", "end lease {where}", where=whereabouts(action.source))
        case do.OrderJets():
            return lazyn("order {count} jet", "order {count} jets", action.count)
        case do.Borrow():
            return lazyc("a planned step", "borrow {amount}", amount=lazy_money(action.amount, short=True))
        case do.Repay():
            return lazyc("a planned step", "repay {amount}", amount=lazy_money(action.amount, short=True))
    return lazyc("a planned step", "roll")


def describe_line(line: Line) -> str:
    return ", ".join(str(describe_step(step.action)) for step in line) or tr("roll only")


def format_step(action: Action) -> str:
    """Return a planned action in the English that `spelling.parse_plan` reads back."""
    return call_in(ENGLISH, str, describe_step(action))


def why_not(view: AirportState, seat: Seat, action: Action) -> str:
    """Return the rules' reason for refusing a step."""
    try:
        rules.rehearse(view, seat, action)
    except IllegalAction as error:
        reason: str = error.args[0]
        return reason
    return lazy("That cannot be played now.")


def _rivals(view: AirportState, seat: Seat, route: str) -> int:
    return len(view.routes[route]) - view.jets_at(seat, route)
