"""Bills, forced sales and bankruptcy. Only the airline whose turn it is can ever owe."""

from games.jumbojet import auctions, rights
from games.jumbojet.events import Charged, DebtSettled, WentBankrupt
from games.jumbojet.state import Bill, JumboState
from games.model import Turn


def charge(state: JumboState, bill: Bill, turn: Turn) -> None:
    short = max(bill.amount - state.airlines[state.mover].cash, 0)
    turn.emit(Charged(seat=state.mover, bill=bill, short=short))
    if short:
        state.debt = bill
    else:
        _pay(state, bill, bill.amount, turn)


def review(state: JumboState, bill: Bill, turn: Turn) -> None:
    """Pay the debt if the cash is there, or declare bankruptcy if the bank's prices cannot cover it."""
    airline = state.airlines[state.mover]
    if airline.cash >= bill.amount:
        state.debt = None
        airline.unsold.clear()
        turn.emit(DebtSettled(seat=state.mover, bill=bill))
        _pay(state, bill, bill.amount, turn)
    elif airline.cash + sum(map(airline.bank_price, airline.rights)) < bill.amount:
        _go_bankrupt(state, bill, turn)


def _pay(state: JumboState, bill: Bill, amount: int, turn: Turn) -> None:
    turn.charge(state, state.mover, amount, bill.reason)
    if bill.creditor is not None:
        turn.credit(state, bill.creditor, amount, bill.reason)
        state.airlines[bill.creditor].fees_collected += amount


def _go_bankrupt(state: JumboState, bill: Bill, turn: Turn) -> None:
    seat = state.mover
    airline = state.airlines[seat]
    auctions.drop_out(state, seat, turn)
    for city in list(airline.rights):
        rights.sell_to_bank(state, seat, city, turn)
    turn.emit(WentBankrupt(seat=seat, bill=bill, paid=airline.cash))
    _pay(state, bill, airline.cash, turn)
    if card := airline.schedule or state.next_schedule:
        state.schedules.put_under(card)
    state.next_schedule = None
    airline.schedule, airline.bankrupt_on = None, state.turn
    state.debt, state.stage, state.throwing = None, "resolved", None
