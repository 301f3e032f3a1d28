"""Every legal action, from tables made once."""

from collections.abc import Iterable

from games.airport import actions as do
from games.airport import bank, fleet, rules
from games.airport.board import HANGAR, PLACES, ROUTES
from games.airport.state import AirportState
from games.model import Action, Seat, reused

_PLACE = {route: do.PlaceJet(route=route) for route in ROUTES}
_LEASE = {route: do.LeaseJet(route=route) for route in ROUTES}
_MOVE = {
    source: {route: do.MoveJet(source=source, route=route) for route in ROUTES}
    for source in (HANGAR, *ROUTES)
}
_SELL = {place: do.SellJet(source=place) for place in PLACES}
_END_LEASE = {place: do.EndLease(source=place) for place in PLACES}
_take_delivery = reused(do.TakeDelivery)
_buy_options = reused(do.BuyOptions)
_buy_out = reused(do.BuyOut)
_ORDER = [do.OrderJets(count=count + 1) for count in range(do.MOST_PER_ORDER)]


def answers(view: AirportState, seat: Seat) -> list[Action]:
    """The answers to the open decision."""
    airline = view.airlines[seat]
    loans = _loans(do.Borrow, view.rules.most_loans - airline.loans, view.rules.loan)
    match view.phase:
        case "place":
            return [_PLACE[route] for route in fleet.open_routes(view)]
        case "turn":
            steps = [
                *_jet_moves(view, seat),
                *_ORDER[: airline.cash // view.rules.down_payment],
                *loans,
                *_loans(
                    do.Repay,
                    min(airline.loans, airline.cash // (view.rules.loan + view.rules.interest)),
                    view.rules.loan,
                ),
            ]
            if rules.can_announce(view, seat):
                return [do.ANNOUNCE, do.ROLL_ANYWAY, *steps]
            # The roll is never a lone choice while a jet could be sold, or a lease ended, before it.
            return [do.ROLL, *(steps or anytime(view, seat))]
        case "delivery":
            most = min(airline.in_assembly, airline.cash // view.rules.balance)
            return [*(_take_delivery(count=count) for count in range(most, -1, -1)), *loans]
        case "options":
            most = min(airline.in_assembly, airline.cash // view.rules.down_payment)
            options = [_buy_options(count=count + 1) for count in range(most)]
            return [do.PASS, *(options or _sales_to_pay(view, seat, [view.rules.down_payment]))]
        case "buyout":
            prices = _buy_out_prices(view, seat)
            affordable = [
                _buy_out(route=route, rival=rival)
                for route, price in prices.items()
                if price <= airline.cash
                for rival in _rivals_on(view, seat, route)
            ]
            return [do.PASS, *(affordable or _sales_to_pay(view, seat, prices.values()))]
        case "debt":
            # Sales are listed so that which jet goes is never taken for a lone choice.
            sales = _sales(view, seat) if airline.cash < rules.bill(view) else []
            return [do.PAY if bank.means(view, seat) >= rules.bill(view) else do.FOLD, *loans, *sales]


def anytime(view: AirportState, seat: Seat) -> list[Action]:
    if view.phase == "place":
        return []
    returns = fleet.places(view, seat) if view.airlines[seat].leases else []
    return [*_sales(view, seat), *(_END_LEASE[place] for place in returns)]


@reused
def _loans(kind: type[do.Borrow | do.Repay], most: int, loan: int) -> tuple[Action, ...]:
    return tuple(kind(amount=(count + 1) * loan) for count in range(most))


def _sales(view: AirportState, seat: Seat) -> list[Action]:
    return [_SELL[place] for place in fleet.places(view, seat)] if view.owned(seat) else []


def _jet_moves(view: AirportState, seat: Seat) -> list[Action]:
    airline = view.airlines[seat]
    if not view.may_move(seat):
        return []
    affordable = fleet.affordable_routes(view, seat, airline.cash)
    sources = [HANGAR] if airline.hangar else []
    sources += fleet.routes_served(view, seat)
    moves: list[Action] = []
    for source in sources:
        moves += _moves_from(source, affordable)
    leasable = fleet.affordable_routes(view, seat, airline.cash - view.rules.lease_fee)
    return moves + [_LEASE[route] for route in leasable]


@reused
def _moves_from(source: str, routes: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(_MOVE[source][route] for route in routes if route != source)


def _buy_out_prices(view: AirportState, seat: Seat) -> dict[str, int]:
    """Return the price of a rival's jet, on each route that has one."""
    return {
        route: view.rules.buy_out_price + fleet.start_up_cost(view, seat, route)
        for route, jets in view.routes.items()
        if len(jets) > jets.count(seat)
    }


def _rivals_on(view: AirportState, seat: Seat, route: str) -> list[Seat]:
    return sorted(set(view.routes[route]) - {seat})


def _sales_to_pay(view: AirportState, seat: Seat, prices: Iterable[int]) -> list[Action]:
    """Return the sales to the bank if they could pay one of these prices: then passing is no lone choice."""
    means = view.airlines[seat].cash + view.owned(seat) * view.rules.jet_value
    return _sales(view, seat) if any(price <= means for price in prices) else []
