"""When a flight plan is put in front of a player, and the plans that commands and controls leave."""

from collections.abc import Sequence
from contextlib import suppress

from bot.errors import Stale
from cogs.games.airport import drafts, menus, plan_editor
from cogs.games.airport.menus import AirportView
from cogs.games.airport.plan_editor import Editor
from cogs.ui.controls import Button, Control, Entry, Item, Menu, Message, Page, Question, back_to
from cogs.ui.errors import Retired
from games.airport import actions as do
from games.airport import fleet
from games.airport.cruise import CRUISE_DROP, CRUISE_TURNS, Cruise
from games.airport.plan_lines import JetMove
from games.airport.plans import LINES, FlightPlan
from games.airport.spelling import EXAMPLE, TypedPlan, parse_plan
from games.language import lazy, tr, trn
from games.model import Refusal

QUESTION = Question(
    lazy("Your next turns"), lazy("Commas between steps; roll ends a turn; cruise may come last."), EXAMPLE
)
DROPS = {
    0: lazy("Stop at any drop in my fares"),
    **{drop: lazy("Stop if my fares drop {percent}%", percent=drop) for drop in (10, 25)},
    100: lazy("Ignore my fares"),
}
MOST_ROUTES = 8


def runs_short(seat_view: AirportView) -> bool:
    """Return whether the seat's plan lacks an opening, or has fewer than `LINES` turns."""
    plan = drafts.filed(seat_view)
    if seat_view.state.airlines[seat_view.seat].to_place and plan.opening is None:
        return True
    return len(plan.lines) < LINES and not plan.cruise


def page(seat_view: AirportView, name: str) -> Message:
    match name.split("/"):
        case [plan_editor.PREFIX, draft, *topic]:
            with suppress(Stale):
                return Editor(seat_view, draft).page(*topic)
            fresh = Editor(seat_view).page()
            return Message(
                tr("You have played since you began those changes.") + f"\n{fresh.text}", fresh.controls
            )
        case [plan_editor.PREFIX | "plan" | "opening", *_]:
            return Editor(seat_view).page()
        case ["cruise", settings]:
            return _cruise_page(seat_view, settings)
    raise Retired


def submit(seat_view: AirportView, name: str, typed: str) -> FlightPlan:
    match name:
        case plan_editor.PREFIX:
            return drafts.parse_draft(seat_view, typed)
        case "opening":
            return opening(seat_view, drafts.parse_routes(typed))
        case "cruise":
            turns, drop, dispatch = _settings(typed)
            return cruise(seat_view, turns, drop, drafts.parse_routes(dispatch))
        case "turns" | "turns+cruise":
            afterwards = None if name == "turns" else CRUISE_TURNS
            return next_turns(seat_view, TypedPlan(drafts.parse_steps(typed), afterwards))
        case "plan":
            return next_turns(seat_view, parse_plan(typed))
    raise Retired


def opening(seat_view: AirportView, routes: list[str]) -> FlightPlan:
    if not seat_view.state.airlines[seat_view.seat].to_place:
        raise Refusal(tr("All your opening jets are placed."))
    return drafts.filed(seat_view).but(opening=routes)


def cruise(seat_view: AirportView, turns: int, drop: int, dispatch: Sequence[str]) -> FlightPlan:
    """Return the filed plan with a cruise after its lines."""
    return drafts.filed(seat_view).but(
        cruise=Cruise.of(seat_view.state, seat_view.seat, turns, drop, dispatch)
    )


def next_turns(seat_view: AirportView, typed: TypedPlan) -> FlightPlan:
    view = seat_view.state
    first = next((step for step in typed.actions if isinstance(step, JetMove | do.Roll)), do.ROLL)
    if seat_view.on_turn and view.phase == "turn" and view.moved and first != do.ROLL:
        raise Refusal(tr("You have had this turn's jet move, so start the plan with `roll`."))
    return typed.plan(view, seat_view.seat, drafts.filed(seat_view))


def _cruise_page(seat_view: AirportView, settings: str) -> Message:
    view = seat_view.state
    turns, drop, dispatch = _settings(settings)
    plan = Cruise.of(view, seat_view.seat, turns, drop, drafts.parse_routes(dispatch))
    limits = [
        Item(
            trn("For up to {count} turn", "For up to {count} turns", n), Page(f"cruise/{n},{drop},{dispatch}")
        )
        for n in (1, 2, 3, 5, 10, 20)
    ]
    limits += [Item(label, Page(f"cruise/{turns},{n},{dispatch}")) for n, label in DROPS.items()]
    routes = fleet.open_routes(view) if len(dispatch) < MOST_ROUTES else []
    targets = {route: Page(f"cruise/{turns},{drop},{dispatch}{drafts.CODES[route]}") for route in routes}
    controls: list[Control] = [
        Menu(tr("When to stop…"), limits),
        Menu(tr("Send the next hangar jet to…"), menus.routes(seat_view, targets)),
        Button(tr("Start cruising"), Entry("cruise", settings), "primary", "⏩"),
    ]
    if dispatch:
        controls.append(
            Button(tr("Remove the last"), Page(f"cruise/{turns},{drop},{dispatch[:-1]}"), emoji="↩️")
        )
    text = f"{plan.describe()}\n-# " + tr("You are still asked at Buy Out and Purchase Options.")
    return Message(text, [*controls, back_to(plan_editor.PREFIX)])


def _settings(text: str) -> tuple[int, int, str]:
    turns, drop, dispatch = (text or f"{CRUISE_TURNS},{CRUISE_DROP},").split(",")
    return int(turns), int(drop), dispatch
