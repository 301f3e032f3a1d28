"""Cash and loans."""

from games.airport.events import Borrowed, Repaid
from games.airport.prices import INTEREST, JET_VALUE, LOAN, MOST_LOANS
from games.airport.state import AirportState
from games.formatting import format_money
from games.model import IllegalAction, Seat, Turn


def require_cash(state: AirportState, seat: Seat, cost: int, what: str) -> None:
    airline = state.airlines[seat]
    if airline.cash < cost:
        may_borrow = airline.loans < MOST_LOANS and state.phase in ("turn", "delivery")
        remedy = "Borrow or sell a jet first." if may_borrow else "Selling a jet raises $10,000."
        raise IllegalAction(
            f"{what} costs {format_money(cost)} and you have {format_money(airline.cash)}. {remedy}"
        )


def means(state: AirportState, seat: Seat) -> int:
    """Return the most cash that the airline could have after borrowing and selling to the bank."""
    airline = state.airlines[seat]
    return airline.cash + (MOST_LOANS - airline.loans) * LOAN + state.owned(seat) * JET_VALUE


def borrow(state: AirportState, seat: Seat, amount: int, turn: Turn) -> None:
    airline, loans = state.airlines[seat], _loans_in(amount)
    if airline.loans + loans > MOST_LOANS:
        raise IllegalAction(
            f"The bank lends $100,000 at most, and you owe {format_money(airline.loans * LOAN)}."
        )
    airline.loans += loans
    turn.emit(Borrowed(seat=seat, amount=amount))
    turn.credit(state, seat, amount, "loan")


def repay(state: AirportState, seat: Seat, amount: int, turn: Turn) -> None:
    airline, loans = state.airlines[seat], _loans_in(amount)
    if loans > airline.loans:
        owed = f"only {format_money(airline.loans * LOAN)}" if airline.loans else "nothing"
        raise IllegalAction(f"You owe the bank {owed}.")
    interest = loans * INTEREST
    require_cash(state, seat, amount + interest, f"With interest, repaying {format_money(amount)}")
    airline.loans -= loans
    turn.emit(Repaid(seat=seat, amount=amount, interest=interest))
    turn.charge(state, seat, amount + interest, "repayment")


def _loans_in(amount: int) -> int:
    if amount not in (LOAN, MOST_LOANS * LOAN):
        raise IllegalAction("Loans are taken and repaid in sums of $50,000 or $100,000.")
    return amount // LOAN
