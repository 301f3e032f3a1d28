"""What autocomplete offers: the legal choices, each with its consequence."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from discord.app_commands import Namespace

from cogs.games.airport import consequences as then
from cogs.games.airport import menus
from cogs.games.airport.menus import AirportView
from cogs.ui.autocomplete import Suggestion
from cogs.ui.controls import Item
from cogs.ui.seats import format_seat
from games.airport import actions as do
from games.airport import fleet
from games.airport.board import CITIES, ROUTES, dollars
from games.airport.market import USUAL_PRICES
from games.airport.plan_lines import format_step
from games.airport.spelling import EXAMPLE, parse_place, parse_plan, parse_route, parse_routes
from games.language import ENGLISH, call_in
from games.model import Refusal
from games.reading import squash

_LONGEST_VALUE = 100


def lines(items: Iterable[Item]) -> list[Suggestion]:
    """Turn a menu's lines into suggestions, whose English labels parse back as values."""
    return [
        (f"{item.label}: {item.description}", call_in(ENGLISH, str, item.label), _cities(item.label))
        for item in items
    ]


def destinations(seat_view: AirportView, options: Namespace, typed: str) -> list[Suggestion]:
    with suppress(Refusal):
        return lines(menus.destinations(seat_view, parse_place(getattr(options, "from") or "")))
    routes = menus.best_first(
        seat_view, dict.fromkeys(move.route for move in menus.legal(seat_view, do.MoveJet))
    )
    return [(f"{r}: {then.arrival(seat_view.state, seat_view.seat, r)}", r, _cities(r)) for r in routes]


def loans(seat_view: AirportView, kind: type[do.Borrow] | type[do.Repay]) -> list[Suggestion]:
    actions = [action for action in seat_view.legal if isinstance(action, kind)]
    return [
        (f"{dollars(action.amount)}: {then.loan(seat_view.state, action)}", str(action.amount))
        for action in actions
    ]


def wares(seat_view: AirportView) -> list[Suggestion]:
    return lines(menus.jets(seat_view, do.SellJet))


def prices(seat_view: AirportView) -> list[Suggestion]:
    return [(dollars(price), str(price)) for price in USUAL_PRICES]


def buy_out_routes(seat_view: AirportView) -> list[Suggestion]:
    routes = dict.fromkeys(action.route for action in menus.legal(seat_view, do.BuyOut))
    return [(f"{r}: {then.buy_out(seat_view.state, seat_view.seat, r)}", r, _cities(r)) for r in routes]


def buy_out_rivals(seat_view: AirportView, options: Namespace, typed: str) -> list[Suggestion]:
    jets = menus.legal(seat_view, do.BuyOut)
    with suppress(Refusal):
        jets = [jet for jet in jets if jet.route == parse_route(options.route or "")]
    return [(seat_view.labels[rival], format_seat(rival)) for rival in sorted({jet.rival for jet in jets})]


def route_lists(seat_view: AirportView, typed: str) -> Iterator[Suggestion]:
    """The routes before the last comma, with each that could come next."""
    before, _, _ = typed.rpartition(",")
    chosen = parse_routes(before) if before.strip(", ") else []
    view, seat = seat_view.state, seat_view.seat
    for route in menus.best_first(seat_view, fleet.open_routes(view)):
        value = ", ".join([*chosen, route])
        if len(value) <= _LONGEST_VALUE:
            yield f"{value}: {then.arrival(view, seat, route)}", value, f"{squash(before)} {_cities(route)}"


def plans(typed: str) -> list[Suggestion]:
    """Shows how the plan so far will be read, or why it cannot be."""
    if not typed.strip():
        return [(EXAMPLE, EXAMPLE)]
    if len(typed) > _LONGEST_VALUE:
        return []
    try:
        actions, cruise = parse_plan(typed)
    except Refusal as refusal:
        return [(str(refusal).replace("`", ""), typed)]
    return [(", ".join([*map(format_step, actions), *([f"cruise {cruise}"] if cruise else [])]), typed)]


def _cities(place: str) -> str:
    return " ".join(str(CITIES[end].name) for end in ROUTES[place].ends) if place in ROUTES else ""
