"""What a player can do in Airport."""

from typing import ClassVar, Literal

from games.airport.board import Place
from games.airport.house_rules import STANDARD
from games.model import Action, Seat

MOST_PER_ORDER = 20
"""More jets than this take a second order, so that the choices fit a menu."""


class PlaceJet(Action):
    type: Literal["place"] = "place"
    route: str
    answers = ("place",)
    past_tense = "placed a jet"


class TurnStep(Action):
    """Something done before the roll."""

    answers: ClassVar[tuple[str, ...]] = ("turn",)
    closes = False


class MoveJet(TurnStep):
    type: Literal["move"] = "move"
    source: Place
    route: str
    past_tense = "moved a jet"


class LeaseJet(TurnStep):
    type: Literal["lease"] = "lease"
    route: str
    past_tense = "leased a jet"


class OrderJets(TurnStep):
    type: Literal["order"] = "order"
    count: int
    past_tense = "ordered jets"


class Borrow(TurnStep):
    type: Literal["borrow"] = "borrow"
    amount: int = STANDARD.loan
    answers = ("turn", "debt", "delivery")
    past_tense = "borrowed"


class Repay(TurnStep):
    type: Literal["repay"] = "repay"
    amount: int = STANDARD.loan
    past_tense = "repaid a loan"


class Roll(Action):
    type: Literal["roll"] = "roll"
    anyway: bool = False
    """Needed to roll instead of announcing a win, so that nobody does it by accident."""
    answers = ("turn",)
    past_tense = "rolled"


class Announce(Action):
    type: Literal["announce"] = "announce"
    answers = ("turn",)
    past_tense = "announced the win"


class SellJet(Action):
    """Sell a jet to the bank."""

    type: Literal["sell"] = "sell"
    source: Place
    closes = False
    past_tense = "sold a jet"


class EndLease(Action):
    type: Literal["end_lease"] = "end_lease"
    source: Place
    closes = False
    past_tense = "ended a lease"


class TakeDelivery(Action):
    type: Literal["deliver"] = "deliver"
    count: int
    answers = ("delivery",)
    past_tense = "settled a delivery"


class BuyOut(Action):
    type: Literal["buy_out"] = "buy_out"
    route: str
    rival: Seat
    answers = ("buyout",)
    past_tense = "bought out a jet"


class BuyOptions(Action):
    type: Literal["options"] = "options"
    count: int
    answers = ("options",)
    past_tense = "bought options"


class Pass(Action):
    type: Literal["pass"] = "pass"
    answers = ("buyout", "options")
    past_tense = "passed"


class PayBill(Action):
    """Pay the bill, raising what is missing by loans and then by selling the jets that earn least."""

    type: Literal["pay"] = "pay"
    answers = ("debt",)
    past_tense = "paid a bill"


class Fold(Action):
    """Go out of business, when the bill cannot be met."""

    type: Literal["fold"] = "fold"
    answers = ("debt",)
    past_tense = "went out of business"


ROLL, ROLL_ANYWAY, ANNOUNCE, PASS = Roll(), Roll(anyway=True), Announce(), Pass()
PAY, FOLD, BORROW, REPAY = PayBill(), Fold(), Borrow(), Repay()
