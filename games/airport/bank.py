"""Cash and loans."""

from collections.abc import Callable

from games.airport.events import Borrowed, Repaid
from games.airport.house_rules import AirportRules
from games.airport.state import AirportState
from games.formatting import format_money, lazy_money
from games.language import lazy
from games.model import IllegalAction, Seat, Turn


def require_cash(state: AirportState, seat: Seat, cost: int, what: Callable[[], str]) -> None:
    """Refuse what the seat cannot pay for. `what` names it, such as "A lease"."""
    airline = state.airlines[seat]
    if airline.cash < cost:
        may_borrow = airline.loans < state.rules.most_loans and state.phase in ("turn", "delivery")
        remedy = (
            lazy("Borrow or sell a jet first.")
            if may_borrow
            else lazy("Selling a jet raises {amount}.", amount=lazy_money(state.rules.jet_value))
        )
        raise IllegalAction(
            lazy(
                "{what} costs {cost} and you have {cash}. {remedy}",
                what=what(),
                cost=lazy_money(cost),
                cash=lazy_money(airline.cash),
                remedy=remedy,
            )
        )


def means(state: AirportState, seat: Seat) -> int:
    """Return the most cash that the airline could have after borrowing and selling to the bank."""
    airline = state.airlines[seat]
    return (
        airline.cash
        + (state.rules.most_loans - airline.loans) * state.rules.loan
        + state.owned(seat) * state.rules.jet_value
    )


def borrow(state: AirportState, seat: Seat, amount: int, turn: Turn) -> None:
    airline, loans = state.airlines[seat], loans_in(state.rules, amount)
    if airline.loans + loans > state.rules.most_loans:
        if not state.rules.loan_limit:
            raise IllegalAction(lazy("The bank does not lend in this game."))
        limit, owed = format_money(state.rules.loan_limit), format_money(airline.loans * state.rules.loan)
        raise IllegalAction(
            lazy("The bank lends {limit} at most, and you owe {owed}.", limit=limit, owed=owed)
        )
    airline.loans += loans
    turn.emit(Borrowed(seat=seat, amount=amount))
    turn.credit(state, seat, amount, "loan")


def repay(state: AirportState, seat: Seat, amount: int, turn: Turn) -> None:
    airline, loans = state.airlines[seat], loans_in(state.rules, amount)
    if loans > airline.loans:
        debt = airline.loans * state.rules.loan
        raise IllegalAction(
            lazy("You owe the bank only {debt}.", debt=lazy_money(debt))
            if debt
            else lazy("You owe the bank nothing.")
        )
    interest = loans * state.rules.interest
    require_cash(
        state,
        seat,
        amount + interest,
        lambda: lazy("With interest, repaying {amount}", amount=lazy_money(amount)),
    )
    airline.loans -= loans
    turn.emit(Repaid(seat=seat, amount=amount, interest=interest))
    turn.charge(state, seat, amount + interest, "repayment")


def loans_in(rules: AirportRules, amount: int) -> int:
    """Return how many loans make up a sum, or refuse one that no number of them does."""
    if amount < rules.loan or amount % rules.loan:
        raise IllegalAction(
            lazy("Loans are taken and repaid in steps of {loan}.", loan=lazy_money(rules.loan))
        )
    return amount // rules.loan
