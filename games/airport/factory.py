"""Jets go from Order to Assembly to the hangar, one step at each End of Year."""

from games.airport import bank, fleet
from games.airport.actions import MOST_PER_ORDER
from games.airport.events import FactoryAdvanced, JetsOrdered, OptionsBought
from games.airport.state import AirportState
from games.formatting import plural
from games.model import IllegalAction, Seat, Turn


def order(state: AirportState, seat: Seat, count: int, turn: Turn) -> None:
    if not 1 <= count <= MOST_PER_ORDER:
        raise IllegalAction(f"Order from 1 to {MOST_PER_ORDER} jets at a time.")
    _require_down_payment(state, seat, count)
    state.airlines[seat].on_order += count
    turn.emit(JetsOrdered(seat=seat, count=count))
    turn.charge(state, seat, count * state.rules.down_payment, "down payment")


def buy_options(state: AirportState, seat: Seat, count: int, turn: Turn) -> None:
    airline = state.airlines[seat]
    if not 1 <= count <= airline.in_assembly:
        most = plural(airline.in_assembly, "jet")
        raise IllegalAction(f"You may buy up to {most}, one for each that you have in Assembly, or pass.")
    _require_down_payment(state, seat, count)
    airline.in_assembly += count
    turn.emit(OptionsBought(seat=seat, count=count))
    turn.charge(state, seat, count * state.rules.down_payment, "down payment")


def advance(state: AirportState, seat: Seat, taken: int, turn: Turn) -> None:
    """Deliver `taken` of the jets in Assembly, forfeit the rest, and start on those ordered."""
    airline = state.airlines[seat]
    if not 0 <= taken <= airline.in_assembly:
        raise IllegalAction(f"You have {plural(airline.in_assembly, 'jet')} in Assembly.")
    bank.require_cash(state, seat, taken * state.rules.balance, f"The balance on {plural(taken, 'jet')}")
    if airline.in_assembly or airline.on_order:
        forfeited = airline.in_assembly - taken
        turn.emit(
            FactoryAdvanced(seat=seat, delivered=taken, forfeited=forfeited, assembling=airline.on_order)
        )
    turn.charge(state, seat, taken * state.rules.balance, "balance")
    fleet.put_in_hangar(state, seat, taken)
    airline.in_assembly, airline.on_order = airline.on_order, 0


def _require_down_payment(state: AirportState, seat: Seat, count: int) -> None:
    bank.require_cash(
        state, seat, count * state.rules.down_payment, f"The down payment on {plural(count, 'jet')}"
    )
