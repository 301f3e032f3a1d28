"""What each choice would lead to, for menus and autocomplete."""

from games.airport import actions as do
from games.airport import earnings, fleet
from games.airport.board import BASES, HANGAR, ROUTES, Place, dollars, signed
from games.airport.state import AirportState
from games.formatting import plural
from games.model import Seat


def title(place: Place) -> str:
    return "Hangar" if place == HANGAR else BASES[place].name if place in BASES else place


def arrival(view: AirportState, seat: Seat, route: str) -> str:
    """The route with one more of the seat's jets, such as "3 jets, $14k each, +$10k start-up"."""
    jets = len(view.routes[route]) + 1
    start_up = 0 if view.phase == "place" else fleet.start_up_cost(view, seat, route)
    fare = dollars(ROUTES[route].fare(jets)) + (" each" if jets > 1 else "")
    return f"{plural(jets, 'jet')}, {fare}" + (f", {signed(start_up)} start-up" if start_up else "")


def sending(view: AirportState, seat: Seat, source: Place | None, route: str) -> str:
    """`arrival`, and what the whole move does to the airline's fares."""
    return f"{arrival(view, seat, route)} · your fares {signed(earnings.gain(view, seat, source, route))}"


def leaving(view: AirportState, seat: Seat, place: Place) -> str:
    """What the airline has there, and would lose with one jet fewer."""
    own = view.jets_at(seat, place)
    if place not in ROUTES:
        return f"{plural(own, 'jet')}, earning nothing"
    jets, loss = len(view.routes[place]), earnings.change(view, seat, place, -1)[0]
    return f"{own} of {jets} yours, {dollars(ROUTES[place].fare(jets))} each · without one {signed(loss)}"


def order(view: AirportState, count: int) -> str:
    down, balance = dollars(count * view.rules.down_payment), dollars(count * view.rules.balance)
    return f"{down} now, {balance} on delivery in two laps"


def options(view: AirportState, count: int) -> str:
    down, balance = dollars(count * view.rules.down_payment), dollars(count * view.rules.balance)
    return f"{down} now, {balance} at your next End of Year"


def delivery(view: AirportState, seat: Seat, count: int) -> str:
    forfeited = view.airlines[seat].in_assembly - count
    return f"pay {dollars(count * view.rules.balance)}" + (f", forfeit {forfeited}" if forfeited else "")


def loan(view: AirportState, action: do.Borrow | do.Repay) -> str:
    interest = action.amount // view.rules.loan * view.rules.interest
    if isinstance(action, do.Repay):
        return f"costs {dollars(action.amount + interest)} with interest"
    return f"{dollars(interest)} interest each year, and {dollars(interest)} on repayment"


def buy_out(view: AirportState, seat: Seat, route: str) -> str:
    start_up = fleet.start_up_cost(view, seat, route)
    cost = dollars(view.rules.buy_out_price) + (f" + {dollars(start_up)} start-up" if start_up else "")
    return f"earns {dollars(ROUTES[route].fare(len(view.routes[route])))}, costs {cost}"
