"""Jets go from Order to Assembly to the hangar, one step at each End of Year."""

from games.airport import bank, fleet
from games.airport.actions import MOST_PER_ORDER
from games.airport.events import FactoryAdvanced, JetsOrdered, OptionsBought
from games.airport.state import AirportState
from games.language import lazy, lazyn
from games.model import IllegalAction, Seat, Turn


def order(state: AirportState, seat: Seat, count: int, turn: Turn) -> None:
    if not 1 <= count <= MOST_PER_ORDER:
        raise IllegalAction(
            lazy("Order from 1 to {most_per_order} jets at a time.", most_per_order=MOST_PER_ORDER)
        )
    _require_down_payment(state, seat, count)
    state.airlines[seat].on_order += count
    turn.emit(JetsOrdered(seat=seat, count=count))
    turn.charge(state, seat, count * state.rules.down_payment, "down payment")


def buy_options(state: AirportState, seat: Seat, count: int, turn: Turn) -> None:
    airline = state.airlines[seat]
    if not 1 <= count <= airline.in_assembly:
        raise IllegalAction(
            lazyn(
                "You may buy up to {count} jet, one for each that you have in Assembly, or pass.",
                "You may buy up to {count} jets, one for each that you have in Assembly, or pass.",
                airline.in_assembly,
            )
        )
    _require_down_payment(state, seat, count)
    airline.in_assembly += count
    turn.emit(OptionsBought(seat=seat, count=count))
    turn.charge(state, seat, count * state.rules.down_payment, "down payment")


def advance(state: AirportState, seat: Seat, taken: int, turn: Turn) -> None:
    """Deliver `taken` of the jets in Assembly, forfeit the rest, and start on those ordered."""
    airline = state.airlines[seat]
    if not 0 <= taken <= airline.in_assembly:
        raise IllegalAction(
            lazyn(
                "You have {count} jet in Assembly.", "You have {count} jets in Assembly.", airline.in_assembly
            )
        )
    bank.require_cash(
        state,
        seat,
        taken * state.rules.balance,
        lambda: lazyn("The balance on {count} jet", "The balance on {count} jets", taken),
    )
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
        state,
        seat,
        count * state.rules.down_payment,
        lambda: lazyn("The down payment on {count} jet", "The down payment on {count} jets", count),
    )
