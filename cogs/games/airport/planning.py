"""Building plans with menus. A page's name carries the draft, so that nothing is kept between presses."""

import re
from string import ascii_uppercase

from cogs.games.airport import consequences as then
from cogs.games.airport import menus
from cogs.games.airport.menus import AirportView
from cogs.ui.controls import BACK, Button, Control, Entry, Form, Item, Menu, Message, Page, Question, back_to
from cogs.ui.errors import Retired
from games.airport import actions as do
from games.airport import fleet
from games.airport.board import HANGAR, ROUTES, Place
from games.airport.plans import (
    CRUISE_DROP,
    CRUISE_TURNS,
    Cruise,
    NextTurns,
    Opening,
    PlannedAction,
    format_step,
    format_turns,
)
from games.airport.spelling import EXAMPLE, TypedPlan, parse_plan
from games.formatting import plural
from games.model import Refusal
from games.orders import Plan

PLAN = Button("Plan ahead", Page("plan/"), emoji="🗒️")
CRUISE = Button("Cruise…", Page("cruise/"), emoji="⏩")
PLACE_FOR_ME = Button("Place for me", Entry("opening"), emoji="🧑‍✈️")
OPENING_BUTTONS = (PLACE_FOR_ME, Button("Rank routes", Page("opening/"), emoji="🗒️"))
QUESTION = Question(
    "Your next turns", "Commas between steps; roll ends a turn; cruise may come last.", EXAMPLE
)
DROPS = {
    0: "Stop at any drop in my fares",
    10: "Stop if my fares drop 10%",
    25: "Stop if my fares drop 25%",
    100: "Ignore my fares",
}
MOST_ROUTES = 8

_LONGEST_DRAFT = 48
_CODES = {place: str(index) for index, place in enumerate((*ROUTES, HANGAR))}
_PLACES = {code: place for place, code in _CODES.items()}
_STEPS: dict[str, PlannedAction] = {
    "r": do.ROLL,
    "b": do.BORROW,
    "p": do.REPAY,
    **{f"o{ascii_uppercase[n]}": do.OrderJets(count=n + 1) for n in range(do.MOST_PER_ORDER)},
    **{f"l{_CODES[route]}": do.LeaseJet(route=route) for route in ROUTES},
    **{f"m{_CODES[s]}{_CODES[r]}": do.MoveJet(source=s, route=r) for s in _CODES for r in ROUTES if s != r},
}
_STEP_CODES = {step: code for code, step in _STEPS.items()}
_STEP = re.compile(r"[a-z][^a-z]*")


def page(seat_view: AirportView, name: str) -> Message:
    match name.split("/"):
        case ["opening", draft]:
            return _opening_page(seat_view, draft)
        case ["cruise", settings]:
            return _cruise_page(seat_view, settings)
        case ["plan", draft]:
            return _turns_page(seat_view, draft)
        case ["plan", draft, source]:
            return _destination_page(seat_view, draft, source)
    raise Retired


def submit(seat_view: AirportView, name: str, typed: str) -> Plan:
    view, seat = seat_view.state, seat_view.seat
    match name:
        case "opening":
            return opening(seat_view, _routes(typed))
        case "cruise":
            turns, drop, dispatch = _settings(typed)
            return Cruise.of(view, seat, turns, drop, _routes(dispatch))
        case "turns" | "turns+cruise":
            return next_turns(seat_view, TypedPlan(_steps(typed), None if name == "turns" else CRUISE_TURNS))
        case "plan":
            return next_turns(seat_view, parse_plan(typed))
    raise Retired


def opening(seat_view: AirportView, routes: list[str]) -> Opening:
    if not seat_view.state.airlines[seat_view.seat].to_place:
        raise Refusal("All your opening jets are placed.")
    return Opening(routes=routes)


def next_turns(seat_view: AirportView, typed: TypedPlan) -> NextTurns | Cruise:
    if _rolling_now(seat_view) and seat_view.state.moved and _moves_this_turn(typed.actions[::-1]):
        raise Refusal("You have had this turn's jet move, so start the plan with `roll`.")
    return typed.plan(seat_view.state, seat_view.seat)


def _opening_page(seat_view: AirportView, draft: str) -> Message:
    ranked = opening(seat_view, _routes(draft))
    items = _route_items(seat_view, None, {r: f"opening/{draft}{_CODES[r]}" for r in ROUTES})
    add = Menu("Add a route to your list…", items if len(draft) < MOST_ROUTES else [])
    if not draft:
        return Message(
            "List routes, best first, and your jets are placed as your turns come.", [add, PLACE_FOR_ME, BACK]
        )
    save = Button("Save", Entry("opening", draft), "success")
    return Message(ranked.describe(seat_view.state), [add, save, _erase(f"opening/{draft[:-1]}"), BACK])


def _cruise_page(seat_view: AirportView, settings: str) -> Message:
    turns, drop, dispatch = _settings(settings)
    plan = Cruise.of(seat_view.state, seat_view.seat, turns, drop, _routes(dispatch))
    lengths = [
        Item(f"For up to {plural(n, 'turn')}", Page(f"cruise/{n},{drop},{dispatch}"), selected=n == turns)
        for n in (1, 2, 3, 5, 10, 20)
    ]
    drops = [
        Item(label, Page(f"cruise/{turns},{n},{dispatch}"), selected=n == drop) for n, label in DROPS.items()
    ]
    sending = _route_items(
        seat_view, None, {r: f"cruise/{turns},{drop},{dispatch}{_CODES[r]}" for r in ROUTES}
    )
    controls: list[Control] = [
        Menu("How long", lengths),
        Menu("Fares", drops),
        Menu("Send the next hangar jet to…", sending if len(dispatch) < MOST_ROUTES else []),
        Button("Start cruising", Entry("cruise", settings), "success", "⏩"),
        *([_erase(f"cruise/{turns},{drop},{dispatch[:-1]}")] if dispatch else []),
        BACK,
    ]
    return Message(
        f"{plan.describe(seat_view.state)}\n-# You are still asked at Buy Out and Purchase Options.", controls
    )


def _turns_page(seat_view: AirportView, draft: str) -> Message:
    steps, here = _steps(draft), f"plan/{draft}"
    first = "this turn" if _rolling_now(seat_view) else "your next turn"
    lines = [f"{number}. {turn}" for number, turn in enumerate(format_turns(steps), start=1)]
    controls = _step_menus(seat_view, draft) if len(draft) < _LONGEST_DRAFT else []
    if steps:
        controls += [
            Button("Save", Entry("turns", draft), "success", new_row=True),
            Button("Save, then cruise", Entry("turns+cruise", draft), "success"),
            _erase(here.removesuffix(_STEP_CODES[steps[-1]])),
        ]
    else:
        controls += [Button("Type a plan", Form("plan"), emoji="⌨️", new_row=True), CRUISE]
    head = f"Plan {first} and those after it, a step at a time. Every turn ends with a roll."
    return Message("\n".join([head, *lines]), [*controls, BACK])


def _step_menus(seat_view: AirportView, draft: str) -> list[Control]:
    view, seat, steps = seat_view.state, seat_view.seat, _steps(draft)

    def adding(step: PlannedAction) -> str:
        return f"plan/{draft}{_STEP_CODES[step]}"

    others = [
        Item(f"Order {plural(n, 'jet')}", Page(adding(do.OrderJets(count=n))), then.order(n))
        for n in range(1, 7)
    ]
    others += [
        Item(format_step(a).capitalize(), Page(adding(a)), then.loan(a)) for a in (do.BORROW, do.REPAY)
    ]
    controls: list[Control] = [
        Menu("Order, borrow or repay…", others),
        Button("Roll, and plan another turn", Page(adding(do.ROLL)), "primary", "🎲"),
    ]
    if _moves_this_turn(steps) or (_rolling_now(seat_view) and view.moved and do.ROLL not in steps):
        return controls
    planned = {step.route for step in steps if isinstance(step, do.MoveJet | do.LeaseJet)}
    places = [p for p in (HANGAR, *ROUTES) if p == HANGAR or p in planned or view.jets_at(seat, p)]
    sources = menus.places(seat_view, {place: Page(f"plan/{draft}/{place}") for place in places})
    leases = _route_items(seat_view, None, {route: adding(do.LeaseJet(route=route)) for route in ROUTES})
    return [Menu("Move a jet from…", sources), Menu("Lease a jet for…", leases), *controls]


def _destination_page(seat_view: AirportView, draft: str, source: Place) -> Message:
    pages = {r: f"plan/{draft}m{_CODES[source]}{_CODES[r]}" for r in ROUTES if r != source}
    there = source if seat_view.state.jets_at(seat_view.seat, source) else None
    menu = Menu("Move it to…", _route_items(seat_view, there, pages))
    return Message("Where should it go? These are today's fares.", [menu, back_to(f"plan/{draft}")])


def _route_items(seat_view: AirportView, source: Place | None, pages: dict[str, str]) -> list[Item]:
    targets = {route: Page(pages[route]) for route in fleet.open_routes(seat_view.state) if route in pages}
    return menus.routes(seat_view, targets, source)


def _erase(shorter: str) -> Button:
    return Button("Remove the last", Page(shorter), emoji="↩️")


def _rolling_now(seat_view: AirportView) -> bool:
    return seat_view.on_turn and seat_view.state.phase == "turn"


def _moves_this_turn(steps: list[PlannedAction]) -> bool:
    """Whether a jet move follows the last roll."""
    ends = (step for step in reversed(steps) if isinstance(step, do.MoveJet | do.LeaseJet | do.Roll))
    return next(ends, do.ROLL) != do.ROLL


def _steps(draft: str) -> list[PlannedAction]:
    return [_STEPS[code] for code in _STEP.findall(draft)]


def _routes(draft: str) -> list[str]:
    return [_PLACES[code] for code in draft]


def _settings(text: str) -> tuple[int, int, str]:
    turns, drop, dispatch = (text or f"{CRUISE_TURNS},{CRUISE_DROP},").split(",")
    return int(turns), int(drop), dispatch
