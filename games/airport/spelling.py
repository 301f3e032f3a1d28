"""Parses routes, places and plans as people type them."""

import re
from itertools import product
from typing import NamedTuple

from games.airport import actions as do
from games.airport import bank
from games.airport.board import BASES, CITIES, HANGAR, ROUTES, Place
from games.airport.cruise import CRUISE_TURNS, Cruise
from games.airport.house_rules import STANDARD
from games.airport.plan_lines import MOST_TURNS, PlannedAction, lines_of
from games.airport.plans import FlightPlan
from games.airport.state import AirportState
from games.language import lazy, tr
from games.model import Refusal, Seat
from games.reading import Unreadable, parse_name, parse_sum, quoted, tidy, with_digits

_NICKNAMES = {
    "CHI": ("ORD", "MDW", "O'Hare"),
    "DAL": ("DFW", "Dallas Fort Worth"),
    "LAX": ("LA",),
    "NYC": ("NY", "New York City", "JFK", "LGA", "EWR"),
    "SFO": ("SF", "San Fran"),
}
_ROUTE_FORMS = ("{} {}", "{} to {}", "from {} to {}", "between {} and {}")
_COUNTS = {"none": 0, "a": 1, "once": 1, "twice": 2, "": 1}

_BETWEEN_ROUTES = re.compile(r"[,;]|\bthen\b|\band\b")
# A comma or point between digits belongs to a sum.
_BETWEEN_STEPS = re.compile(r"(;)|[,.](?!\d)|(?<!\d)[,.]|\bthen\b|\band\b")
_TOWARDS = re.compile(r" (?:to|onto) |-?>|→")
_FILLER = re.compile(r"^(?:(?:a|one|my|the|jet|plane|from|on|onto|for|to|in|at)(?: |$))+")
_COUNT_FILLER = re.compile(r"\b(?:jets?|planes?|more|times?|turns?|for|the|dice)\b|[x×](?= ?\d)")
EXAMPLE = "lease on NYC-LAX, order two, roll; move hangar to DAL-MIA, roll; cruise"


def _route_spellings(code: str) -> list[str]:
    one, other = ((end, CITIES[end].name, *_NICKNAMES.get(end, ())) for end in ROUTES[code].ends)
    pairs = (*product(one, other), *product(other, one))
    return [code, *(form.format(*pair) for pair in pairs for form in _ROUTE_FORMS)]


ROUTE_SPELLINGS = {code: _route_spellings(code) for code in ROUTES}
PLACE_SPELLINGS: dict[Place, list[str]] = {
    HANGAR: [lazy("hangar"), HANGAR, "hanger", lazy("the hangar"), "my hangar"],
    **{b.id: [b.name, f"Maintenance {b.name}", f"Maintenance {b.name[-1]}"] for b in BASES.values()},
    **ROUTE_SPELLINGS,
}


class TypedPlan(NamedTuple):
    actions: list[PlannedAction]
    cruise: int | None
    """Turns to cruise for afterwards."""

    def plan(self, view: AirportState, seat: Seat, filed: FlightPlan) -> FlightPlan:
        """Return the filed plan with these turns in place of its own."""
        cruise = Cruise.of(view, seat, self.cruise) if self.cruise else None
        if cruise and self.actions:
            cruise.parked = False
        return filed.with_turns(lines_of(view, seat, self.actions), cruise)


def parse_route(text: str) -> str:
    return parse_name(_head(text), ROUTE_SPELLINGS, tr("a route"))


def parse_place(text: str) -> Place:
    return parse_name(_head(text), PLACE_SPELLINGS, tr("a route, the hangar or a maintenance base"))


def parse_routes(text: str) -> list[str]:
    """Parse a list of routes with commas, or plain codes with spaces between them."""
    routes = []
    for part in filter(str.strip, _BETWEEN_ROUTES.split(tidy(_head(text)))):
        coded = re.fullmatch(r"(?: ?[a-z]{3}[-–/][a-z]{3})+ ?", part)
        routes += [parse_route(route) for route in (part.split() if coded else [part])]
    if not routes:
        raise Unreadable(tr("Name at least one route, such as `NYC-LAX, DAL-MIA`."))
    return routes


def parse_count(text: str, most: int, what: str, least: int = 1) -> int:
    word = with_digits(_COUNT_FILLER.sub("", tidy(_head(text))).strip())
    count = int(word) if word.isdecimal() else _COUNTS.get(word, -1)
    if not least <= count <= most:
        raise Unreadable(
            tr(
                "{text} is not a number of {what} from {least} to {most}.",
                text=quoted(text),
                what=what,
                least=least,
                most=most,
            )
        )
    return count


def parse_plan(text: str) -> TypedPlan:
    """Parse steps with commas between them. `roll` or a semicolon ends a turn; `cruise` may come last."""
    actions: list[PlannedAction] = []
    cruise = None
    for part in filter(None, _BETWEEN_STEPS.split(tidy(text.replace("\n", ";")))):
        step = part.strip().removeprefix("just ")
        verb, _, rest = step.partition(" ")
        if step == ";":
            actions += [do.ROLL] if actions and actions[-1] != do.ROLL else []
        elif step and cruise:
            raise Refusal(tr("`cruise` goes last in a plan."))
        elif verb == "cruise":
            cruise = parse_count(rest, MOST_TURNS, tr("turns")) if rest else CRUISE_TURNS
        elif step:
            actions += _parse_step(verb, rest)
    if not actions and not cruise:
        raise Unreadable(tr("That plan has no steps. Try `{example}`.", example=EXAMPLE))
    return TypedPlan(actions, cruise)


def _parse_step(verb: str, rest: str) -> list[PlannedAction]:
    match verb:
        case "roll":
            return [do.ROLL] * parse_count(rest, MOST_TURNS, tr("turns"))
        case "lease":
            return [do.LeaseJet(route=parse_route(_FILLER.sub("", rest)))]
        case "end" if rest.startswith("lease "):
            return [do.EndLease(source=parse_place(_FILLER.sub("", rest.removeprefix("lease "))))]
        case "order" | "buy":
            return [do.OrderJets(count=parse_count(rest, do.MOST_PER_ORDER, tr("jets")))]
        case "borrow" | "repay":
            amount = parse_sum(rest) if rest else STANDARD.loan
            bank.loans_in(STANDARD, amount)
            return [do.Borrow(amount=amount) if verb == "borrow" else do.Repay(amount=amount)]
    return [_parse_move(rest if verb in ("move", "send") else f"{verb} {rest}".strip())]


def _parse_move(text: str) -> do.MoveJet:
    # A route may itself be spelt "Dallas to Miami", so each "to" is tried as the divide.
    failure: Refusal = Unreadable(
        tr("I cannot read {text} as a step. Try `{example}`.", text=quoted(text), example=EXAMPLE)
    )
    for divide in _TOWARDS.finditer(text):
        try:
            source = parse_place(_FILLER.sub("", text[: divide.start()].strip()))
            route = parse_route(text[divide.end() :])
        except Refusal as error:
            failure = error
            continue
        if source in BASES or source == route:
            raise Refusal(tr("A jet moves from the hangar or a route, to another route."))
        return do.MoveJet(source=source, route=route)
    raise failure


def _head(text: str) -> str:
    """Cut the details off a suggestion that was pasted whole, such as "DAL-MIA: 3 jets, $14k each"."""
    return text.partition(": ")[0] or text
