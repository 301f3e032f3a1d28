"""Fills in a flight plan as the captain would, by rehearsing the turns on a copy of the position."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from games.airport import actions as do
from games.airport import choices, earnings, pilots, rules
from games.airport.board import TRACK
from games.airport.outlook import AVERAGE_ROLL, PAYS
from games.airport.plan_lines import Line, PlannedAction, PlannedStep, with_step
from games.airport.plans import LINES, PASS, FlightPlan
from games.airport.state import AirportState, Phase
from games.chance import Chance
from games.copying import copied
from games.model import Action, Decision, IllegalAction, Seat, Turn


def suggest_opening(view: AirportState, seat: Seat, plan: FlightPlan) -> FlightPlan:
    """Return the plan with an opening list, if it needs one."""
    if plan.opening is not None or not view.airlines[seat].to_place:
        return plan
    return plan.but(opening=_rehearse_opening(copied(view), seat))


def suggest(view: AirportState, seat: Seat, plan: FlightPlan) -> FlightPlan:
    """Return the plan with all that it lacks: an opening list, and lines up to `LINES`."""
    plan, ahead = suggest_opening(view, seat, plan), copied(view)
    _rehearse_opening(ahead, seat, plan.opening or ())
    lines, order = list(plan.lines), plan.order
    if not (ahead.current == seat and ahead.phase == "turn"):
        ahead.current, ahead.phase, ahead.moved = seat, "turn", False
    for number in range(LINES):
        if number < len(lines):
            for step in lines[number]:
                _rehearse(ahead, seat, step.action)
        else:
            line: Line = []
            for action in _captains_steps(ahead, seat, is_next=not number):
                # Nobody knows where the token will be after the next roll, so a later order waits for it.
                if number and isinstance(action, do.OrderJets):
                    order = order or action.count
                else:
                    line = with_step(line, PlannedStep.of(view, seat, action))
            lines.append(line)
        _pass_a_round(ahead, seat)
    return plan.with_turns(lines).but(order=order)


def suggest_answers(view: AirportState, seat: Seat, plan: FlightPlan) -> FlightPlan:
    """Return the plan with the captain's answers to Buy Out and Purchase Options, except where it asks."""
    ahead = copied(view)
    _rehearse_opening(ahead, seat, plan.opening or ())

    def answer(phase: Phase) -> Action:
        ahead.current, ahead.phase = seat, phase
        return pilots.captain(ahead, Decision(0, seat, phase), choices.answers(ahead, seat), Random(0))

    jet, options = answer("buyout"), answer("options")
    return plan.with_suggested_answers(
        jet.route if isinstance(jet, do.BuyOut) and view.rules.buy_out else PASS,
        options.count if isinstance(options, do.BuyOptions) else 0,
    )


def _rehearse_opening(ahead: AirportState, seat: Seat, ranked: Sequence[str] = ()) -> list[str]:
    """Place the seat's jets by its list and the rest as captains would; return where the seat's went."""
    own, routes = FlightPlan(opening=list(ranked)), []
    while ahead.phase == "place":
        if ahead.current == seat:
            placement = own.placement(ahead, seat) or pilots.best_placement(ahead, seat)
            routes.append(placement.route)
        else:
            placement = pilots.best_placement(ahead, ahead.current)
        _rehearse(ahead, ahead.current, placement)
    return routes


def _captains_steps(ahead: AirportState, seat: Seat, *, is_next: bool) -> list[PlannedAction]:
    """Rehearse the captain's steps, up to the roll or a second step of one kind.

    Only the next turn borrows or leases. Leases planned on old fares crowd the routes, and lengthen the game.
    """
    steps: list[PlannedAction] = []
    while True:
        legal = [
            c for c in choices.answers(ahead, seat) if is_next or not isinstance(c, do.Borrow | do.LeaseJet)
        ]
        step = pilots.captain(ahead, Decision(0, seat, "turn"), legal, Random(0))
        if isinstance(step, do.Roll) or not isinstance(step, PlannedAction):
            return steps
        if any(step.type == done.type for done in steps):
            return steps
        _rehearse(ahead, seat, step)
        steps.append(step)


def _rehearse(ahead: AirportState, seat: Seat, action: Action) -> None:
    with suppress(IllegalAction):
        rules.apply(ahead, seat, action, Turn(Chance(b"")))


def _pass_a_round(ahead: AirportState, seat: Seat) -> None:
    """Move the token by an average roll, and pay every airline its average fares."""
    seats = ahead.in_business()
    for other in seats:
        ahead.airlines[other].cash += round(earnings.income(ahead, other) * PAYS * len(seats))
    airline = ahead.airlines[seat]
    airline.square, airline.on_strike = (airline.square + AVERAGE_ROLL) % len(TRACK), False
    ahead.round, ahead.moved = ahead.round + 1, False
