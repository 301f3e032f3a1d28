"""What can happen in Airport."""

from typing import Literal

from games.airport.board import Place
from games.language import lazyc
from games.model import Event, Seat


class JetPlaced(Event):
    type: Literal["placed"] = "placed"
    route: str


class PlayBegan(Event):
    """Every opening jet is placed, and `seat` has the first turn."""

    type: Literal["play_began"] = "play_began"


class JetMoved(Event):
    type: Literal["moved"] = "moved"
    source: Place
    route: str
    start_up: int


class JetLeased(Event):
    type: Literal["leased"] = "leased"
    route: str
    start_up: int


class LeaseEnded(Event):
    type: Literal["lease_ended"] = "lease_ended"
    source: Place


class JetSold(Event):
    """A jet was sold to the bank."""

    type: Literal["sold"] = "sold"
    source: Place


class JetsOrdered(Event):
    type: Literal["ordered"] = "ordered"
    count: int


class Borrowed(Event):
    type: Literal["borrowed"] = "borrowed"
    amount: int


class Repaid(Event):
    type: Literal["repaid"] = "repaid"
    amount: int
    interest: int


class Rolled(Event):
    type: Literal["rolled"] = "rolled"
    dice: tuple[int, int]
    square: int | None
    """None when a strike goes on."""
    ended_strike: bool = False


class BillPaid(Event):
    type: Literal["bill_paid"] = "bill_paid"
    amount: int
    reason: str


class FellShort(Event):
    type: Literal["fell_short"] = "fell_short"
    amount: int
    reason: str


class FactoryAdvanced(Event):
    type: Literal["factory"] = "factory"
    delivered: int
    forfeited: int
    assembling: int


class JetsReleased(Event):
    type: Literal["released"] = "released"
    base: str
    count: int


class JetsGrounded(Event):
    type: Literal["grounded"] = "grounded"
    base: str
    routes: tuple[str, ...]


class FaresPaid(Event):
    """A route paid out on the roll of `seat`. `shares` is what each airline on it collected."""

    type: Literal["fares"] = "fares"
    route: str
    shares: tuple[tuple[Seat, int], ...]


class CardDrawn(Event):
    type: Literal["card"] = "card"
    card: str
    amount: int


class StrikeBegan(Event):
    type: Literal["strike"] = "strike"


class BoughtOut(Event):
    type: Literal["bought_out"] = "bought_out"
    route: str
    rival: Seat
    start_up: int
    final = True


class JetLost(Event):
    """`seat` lost a jet to a Buy Out."""

    type: Literal["jet_lost"] = "jet_lost"
    route: str
    buyer: Seat
    lease_ended: bool


class OptionsBought(Event):
    type: Literal["options_bought"] = "options_bought"
    count: int


class Passed(Event):
    type: Literal["passed"] = "passed"


class Folded(Event):
    type: Literal["folded"] = "folded"
    final = True


class TimeCalled(Event):
    type: Literal["time_called"] = "time_called"
    round: int


class GameEnded(Event):
    """The game ended. `seat` won, or is `NOBODY` when a limit leaves the order to the standings."""

    type: Literal["ended"] = "ended"
    how: Literal["announced", "outlasted", "limit"]
    worth: int = 0
    final = True


CASH_REASONS = {
    "fares": lazyc("what cash is for", "fares"),
    "card": lazyc("what cash is for", "card"),
    "loan": lazyc("what cash is for", "loan"),
    "sale": lazyc("what cash is for", "sale"),
    "purchase": lazyc("what cash is for", "purchase"),
    "repayment": lazyc("what cash is for", "repayment"),
    "lease": lazyc("what cash is for", "lease"),
    "start-up": lazyc("what cash is for", "start-up"),
    "down payment": lazyc("what cash is for", "down payment"),
    "balance": lazyc("what cash is for", "balance"),
    "buy-out": lazyc("what cash is for", "buy-out"),
    "lost lease": lazyc("what cash is for", "lost lease"),
    "bankruptcy": lazyc("what cash is for", "bankruptcy"),
    "interest": lazyc("what cash is for", "interest"),
    "leases": lazyc("what cash is for", "leases"),
    "fuel": lazyc("what cash is for", "fuel"),
    "landing fees": lazyc("what cash is for", "landing fees"),
    "taxes": lazyc("what cash is for", "taxes"),
    "the card": lazyc("what cash is for", "the card"),
    "the union": lazyc("what cash is for", "the union"),
}
"""Stored id to wording. A bill's reason is one of these too."""
