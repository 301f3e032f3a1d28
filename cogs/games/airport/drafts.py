"""Writes an unfiled flight plan into a control's id, so that nothing is kept between presses.

A draft is `ACTS.OPENING.LINES.HANGAR.ORDER.BUYOUT.OPTIONS.WHOSE`. A part that is `=` stays as it is filed.
The last says whose the two answers are: the player's own, the captain's on request, or with `=` a suggestion
that gives way to the player's own.
"""

import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from bot.errors import Stale
from cogs.games.airport.menus import AirportView
from games.airport import actions as do
from games.airport.board import BASES, HANGAR, ROUTES
from games.airport.house_rules import STANDARD
from games.airport.plan_lines import Line, PlannedAction, PlannedStep
from games.airport.plans import LINES, PASS, FlightPlan
from games.orders import ASK

AS_FILED = "="
_OWN, _CAPTAINS = "o", "c"

CODES = {place: str(index) for index, place in enumerate((*ROUTES, HANGAR, *BASES))}
_PLACES = {code: place for place, code in CODES.items()}
_SOURCES = (*ROUTES, HANGAR)
_SEVERAL_LOANS = range(2, 11)
_STEPS: dict[str, PlannedAction] = {
    "r": do.ROLL,
    "b": do.BORROW,
    "p": do.REPAY,
    **{f"b{n}": do.Borrow(amount=n * STANDARD.loan) for n in _SEVERAL_LOANS},
    **{f"p{n}": do.Repay(amount=n * STANDARD.loan) for n in _SEVERAL_LOANS},
    **{f"e{code}": do.EndLease(source=place) for place, code in CODES.items()},
    **{f"o{ascii_uppercase[n]}": do.OrderJets(count=n + 1) for n in range(do.MOST_PER_ORDER)},
    **{f"l{CODES[route]}": do.LeaseJet(route=route) for route in ROUTES},
    **{f"m{CODES[s]}{CODES[r]}": do.MoveJet(source=s, route=r) for s in _SOURCES for r in ROUTES if s != r},
}
_STEP_CODES = {step: code for code, step in _STEPS.items()}
_STEP = re.compile(r"[a-z][^a-z]*")
_BUY_OUTS = {"p": PASS, "a": ASK, **{CODES[route]: route for route in ROUTES}}
_BUY_OUT_CODES = {answer: code for code, answer in _BUY_OUTS.items()}


def filed(seat_view: AirportView) -> FlightPlan:
    """Return the seat's plan. The channel's post knows nothing of it."""
    if seat_view.public:
        return FlightPlan()
    return FlightPlan.filed_in(seat_view.session.orders_of(seat_view.seat))


def format_draft(seat_view: AirportView, plan: FlightPlan, base: FlightPlan) -> str:
    """Return the code of a plan's differences from `base`, the filed one."""
    lines = [
        AS_FILED if [line] == base.lines[number : number + 1] else _format_line(line)
        for number, line in enumerate(plan.lines[:LINES])
    ]

    def part(name: str, code: str) -> str:
        return AS_FILED if getattr(plan, name) == getattr(base, name) else code

    parts = [
        str(seat_view.acts),
        part("opening", format_routes(plan.opening or ())),
        ",".join(lines),
        part("hangar", format_routes(plan.hangar)),
        part("order", str(plan.order)),
        _BUY_OUT_CODES[plan.buy_out],
        "" if plan.options is None else str(plan.options),
        _OWN if plan.own_answers else part("own_answers", _CAPTAINS),
    ]
    return ".".join(parts)


def parse_draft(seat_view: AirportView, draft: str) -> FlightPlan:
    """Return the plan that a draft stands for, unless one of its turns may have been played since."""
    acts, opening, lines, hangar, order, buy_out, options, whose = draft.split(".")
    if int(acts) != seat_view.acts:
        raise Stale
    plan = filed(seat_view)
    changes: dict[str, Any] = {}
    if opening != AS_FILED:
        changes["opening"] = parse_routes(opening)
    if hangar != AS_FILED:
        changes["hangar"] = parse_routes(hangar)
    if order != AS_FILED:
        changes["order"] = int(order)
    most = int(options) if options else None
    if whose != AS_FILED:
        changes |= {"buy_out": _BUY_OUTS[buy_out], "options": most, "own_answers": whose == _OWN}
    elif not plan.own_answers:
        plan = plan.with_suggested_answers(_BUY_OUTS[buy_out], most)
    if lines:
        plan = plan.with_turns([*_parse_lines(seat_view, lines, plan), *plan.lines[LINES:]])
    return plan.but(**changes)


def format_routes(routes: Iterable[str]) -> str:
    return "".join(CODES[route] for route in routes)


def parse_routes(codes: str) -> list[str]:
    return [_PLACES[code] for code in codes]


def parse_steps(codes: str) -> list[PlannedAction]:
    return [_STEPS[code] for code in _STEP.findall(codes)]


def _format_line(line: Line) -> str:
    """Return a line's code. It leaves out a typed loan that is larger than any game allows."""
    return "".join(_STEP_CODES.get(step.action, "") for step in line) or "r"


def _parse_lines(seat_view: AirportView, codes: str, base: FlightPlan) -> list[Line]:
    lines = []
    for number, code in enumerate(codes.split(",")):
        if code == AS_FILED:
            lines.append(base.lines[number] if number < len(base.lines) else [])
        else:
            actions = [action for action in parse_steps(code) if action != do.ROLL]
            lines.append([PlannedStep.of(seat_view.state, seat_view.seat, action) for action in actions])
    return lines
