"""Placing, moving, leasing, selling and buying out jets."""

from games.airport import bank
from games.airport.board import BASES, CIRCLES, HANGAR, PLACES, ROUTES, STRIKE_ENDS_AT, Place, whereabouts
from games.airport.events import BoughtOut, JetLeased, JetLost, JetMoved, JetPlaced, JetSold, LeaseEnded
from games.airport.state import AirportState, JetMove
from games.language import lazy
from games.model import IllegalAction, Seat, Turn, reused

_jet_move = reused(JetMove)


def start_up_cost(state: AirportState, seat: Seat, route: str) -> int:
    return 0 if seat in state.routes[route] else state.rules.start_up


def places(state: AirportState, seat: Seat) -> list[Place]:
    """Everywhere that the airline has a jet, outside the factory."""
    airline = state.airlines[seat]
    hangar = [HANGAR] if airline.hangar else []
    return hangar + [base for base in BASES if airline.maintenance[base]] + routes_served(state, seat)


def routes_served(state: AirportState, seat: Seat) -> list[str]:
    return [route for route in ROUTES if seat in state.routes[route]]


def open_routes(state: AirportState) -> list[str]:
    return [route for route, jets in state.routes.items() if len(jets) < CIRCLES]


def affordable_routes(state: AirportState, seat: Seat, budget: int) -> tuple[str, ...]:
    """Return the open routes whose `start_up_cost` is within a budget."""
    if budget < 0:
        return ()
    if budget < state.rules.start_up:
        return tuple([route for route in open_routes(state) if seat in state.routes[route]])
    return tuple(open_routes(state))


def place_opening_jet(state: AirportState, seat: Seat, route: str, turn: Turn) -> None:
    _require_circle(state, route)
    state.airlines[seat].to_place -= 1
    state.routes[route].append(seat)
    state.jet_move = _jet_move(seat=seat, source=None, route=route)
    turn.emit(JetPlaced(seat=seat, route=route))


def move(state: AirportState, seat: Seat, source: Place, route: str, turn: Turn) -> None:
    _require_jet_move(state, seat)
    if source in BASES:
        raise IllegalAction(lazy("A jet stays in maintenance until your token next reaches that base."))
    _require_jet(state, seat, source)
    if source == route:
        raise IllegalAction(lazy("That jet is already on {route}. Choose another route.", route=route))
    _require_circle(state, route)
    start_up = start_up_cost(state, seat, route)
    bank.require_cash(state, seat, start_up, lambda: lazy("Starting up on {route}", route=route))
    take_away(state, seat, source)
    turn.emit(JetMoved(seat=seat, source=source, route=route, start_up=start_up))
    _enter_service(state, seat, source, route, turn)


def lease(state: AirportState, seat: Seat, route: str, turn: Turn) -> None:
    _require_jet_move(state, seat)
    _require_circle(state, route)
    start_up = start_up_cost(state, seat, route)
    bank.require_cash(
        state,
        seat,
        state.rules.lease_fee + start_up,
        lambda: lazy("With start-up, that lease") if start_up else lazy("A lease"),
    )
    state.airlines[seat].leases += 1
    turn.emit(JetLeased(seat=seat, route=route, start_up=start_up))
    turn.charge(state, seat, state.rules.lease_fee, "lease")
    _enter_service(state, seat, None, route, turn)
    _count_fleet(state, seat)


def end_lease(state: AirportState, seat: Seat, source: Place, turn: Turn) -> None:
    if not state.airlines[seat].leases:
        raise IllegalAction(lazy("You have no lease to end."))
    _require_jet(state, seat, source)
    take_away(state, seat, source)
    state.airlines[seat].leases -= 1
    turn.emit(LeaseEnded(seat=seat, source=source))


def sell_to_bank(state: AirportState, seat: Seat, source: Place, turn: Turn) -> None:
    if state.phase == "place":
        raise IllegalAction(lazy("Jets can be sold once every opening jet is placed."))
    _require_jet(state, seat, source)
    if not state.owned(seat):
        raise IllegalAction(lazy("All your jets are leased, and only owned jets can be sold."))
    take_away(state, seat, source)
    turn.emit(JetSold(seat=seat, source=source))
    turn.credit(state, seat, state.rules.jet_value, "sale")


def buy_out(state: AirportState, seat: Seat, route: str, rival: Seat, turn: Turn) -> None:
    if rival == seat or rival not in state.routes.get(route, ()):
        raise IllegalAction(lazy("Choose a jet that a rival has on a route."))
    start_up = start_up_cost(state, seat, route)
    bank.require_cash(
        state,
        seat,
        state.rules.buy_out_price + start_up,
        lambda: lazy("With start-up, that jet") if start_up else lazy("A jet"),
    )
    lease_ended = not state.owned(rival)
    jets = state.routes[route]
    jets[_last_circle(jets, rival)] = seat
    state.jet_move = _jet_move(seat=seat, source=None, route=route)
    turn.emit(BoughtOut(seat=seat, route=route, rival=rival, start_up=start_up))
    turn.emit(JetLost(seat=rival, route=route, buyer=seat, lease_ended=lease_ended))
    turn.charge(state, seat, state.rules.buy_out_price, "buy-out")
    turn.charge(state, seat, start_up, "start-up")
    turn.credit(state, rival, state.rules.buy_out_price, "buy-out")
    if lease_ended:
        state.airlines[rival].leases -= 1
        turn.charge(state, rival, state.rules.jet_value, "lost lease")
    _count_fleet(state, seat)


def take_away(state: AirportState, seat: Seat, source: Place) -> None:
    """Remove one of the seat's jets from a place. On a route, the jets behind it close the gap."""
    if source == HANGAR:
        state.airlines[seat].hangar -= 1
    elif source in BASES:
        state.airlines[seat].maintenance[source] -= 1
    else:
        del state.routes[source][_last_circle(state.routes[source], seat)]


def put_in_hangar(state: AirportState, seat: Seat, count: int) -> None:
    state.airlines[seat].hangar += count
    state.airlines[seat].arrivals += count
    _count_fleet(state, seat)


def _enter_service(state: AirportState, seat: Seat, source: Place | None, route: str, turn: Turn) -> None:
    turn.charge(state, seat, start_up_cost(state, seat, route), "start-up")
    state.routes[route].append(seat)
    state.moved = True
    state.jet_move = _jet_move(seat=seat, source=source, route=route)


def _count_fleet(state: AirportState, seat: Seat) -> None:
    airline = state.airlines[seat]
    airline.most_jets = max(airline.most_jets, state.fleet(seat))


def _last_circle(jets: list[Seat], seat: Seat) -> int:
    return len(jets) - 1 - jets[::-1].index(seat)


def _require_jet_move(state: AirportState, seat: Seat) -> None:
    if state.airlines[seat].on_strike:
        raise IllegalAction(
            lazy(
                "You cannot move or lease jets during a strike. Roll {strike_ends_at} or more to end it.",
                strike_ends_at=STRIKE_ENDS_AT,
            )
        )
    if state.moved:
        raise IllegalAction(lazy("You have had this turn's jet move: one move or one lease a turn."))


def _require_jet(state: AirportState, seat: Seat, source: Place) -> None:
    if source not in PLACES:
        raise IllegalAction(lazy("There is no such place on the board."))
    if not state.jets_at(seat, source):
        raise IllegalAction(lazy("You have no jet {where}.", where=whereabouts(source)))


def _require_circle(state: AirportState, route: str) -> None:
    if route not in ROUTES:
        raise IllegalAction(lazy("There is no such route on the board."))
    if len(state.routes[route]) == CIRCLES:
        raise IllegalAction(
            lazy(
                "{route} is full: it has {circles} jets. Choose another route.", route=route, circles=CIRCLES
            )
        )
