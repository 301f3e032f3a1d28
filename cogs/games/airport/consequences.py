"""What each choice would lead to, for menus and autocomplete."""

from games.airport import actions as do
from games.airport import earnings, fleet
from games.airport.board import BASES, HANGAR, ROUTES, Place, dollars, signed
from games.airport.state import AirportState
from games.language import lazy, tr, trn
from games.model import Seat


def title(place: Place) -> str:
    return lazy("Hangar") if place == HANGAR else BASES[place].name if place in BASES else place


def arrival(view: AirportState, seat: Seat, route: str) -> str:
    """The route with one more of the seat's jets, such as "3 jets, $14k each, +$10k start-up"."""
    jets = len(view.routes[route]) + 1
    start_up = 0 if view.phase == "place" else fleet.start_up_cost(view, seat, route)
    fare = dollars(ROUTES[route].fare(jets))
    fares = trn("{count} jet, {fare}", "{count} jets, {fare} each", jets, fare=fare)
    # Translators: the one-off cost of an airline's first jet on a route.
    return f"{fares}, " + tr("{amount} start-up", amount=signed(start_up)) if start_up else fares


def sending(view: AirportState, seat: Seat, source: Place | None, route: str) -> str:
    """`arrival`, and what the whole move does to the airline's fares."""
    # Translators: {gain} is a change, such as "+$10k".
    return f"{arrival(view, seat, route)} · " + tr(
        "your fares {gain}", gain=signed(earnings.gain(view, seat, source, route))
    )


def leaving(view: AirportState, seat: Seat, place: Place) -> str:
    """What the airline has there, and would lose with one jet fewer."""
    own = view.jets_at(seat, place)
    if place not in ROUTES:
        return trn("{count} jet, earning nothing", "{count} jets, earning nothing", own)
    jets, loss = len(view.routes[place]), earnings.change(view, seat, place, -1)[0]
    # Translators: jets on a route. {loss} is what taking one of yours away would lose.
    return tr(
        "{own} of {total} yours, {fare} each · without one {loss}",
        own=own,
        total=jets,
        fare=dollars(ROUTES[place].fare(jets)),
        loss=signed(loss),
    )


def order(view: AirportState, count: int) -> str:
    down, balance = dollars(count * view.rules.down_payment), dollars(count * view.rules.balance)
    return tr("{down} now, {balance} on delivery in two laps", down=down, balance=balance)


def options(view: AirportState, count: int) -> str:
    down, balance = dollars(count * view.rules.down_payment), dollars(count * view.rules.balance)
    return tr("{down} now, {balance} at your next End of Year", down=down, balance=balance)


def delivery(view: AirportState, seat: Seat, count: int) -> str:
    forfeited = view.airlines[seat].in_assembly - count
    amount = dollars(count * view.rules.balance)
    return (
        # Translators: {number} counts the ordered jets that are given up.
        tr("pay {amount}, forfeit {number}", amount=amount, number=forfeited)
        if forfeited
        else tr("pay {amount}", amount=amount)
    )


def loan(view: AirportState, action: do.Borrow | do.Repay) -> str:
    interest = action.amount // view.rules.loan * view.rules.interest
    if isinstance(action, do.Repay):
        return tr("costs {amount} with interest", amount=dollars(action.amount + interest))
    return tr("{interest} interest each year, and {interest} on repayment", interest=dollars(interest))


def buy_out(view: AirportState, seat: Seat, route: str) -> str:
    start_up = fleet.start_up_cost(view, seat, route)
    fare, price = dollars(ROUTES[route].fare(len(view.routes[route]))), dollars(view.rules.buy_out_price)
    if start_up:
        return tr(
            "earns {fare}, costs {price} + {start_up} start-up",
            fare=fare,
            price=price,
            start_up=dollars(start_up),
        )
    return tr("earns {fare}, costs {price}", fare=fare, price=price)
