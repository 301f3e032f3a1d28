"""What a player can do in Airport."""

from typing import ClassVar, Literal

from games.airport.board import Place
from games.airport.house_rules import STANDARD
from games.language import lazyc
from games.model import Action, Seat

MOST_PER_ORDER = 20
"""More jets than this take a second order, so that the choices fit a menu."""


class PlaceJet(Action):
    type: Literal["place"] = "place"
    route: str
    answers = ("place",)
    past_tense = lazyc("what was played for someone, in a list", "placed a jet")


class TurnStep(Action):
    """Something done before the roll."""

    answers: ClassVar[tuple[str, ...]] = ("turn",)
    closes = False


class MoveJet(TurnStep):
    type: Literal["move"] = "move"
    source: Place
    route: str
    past_tense = lazyc("what was played for someone, in a list", "moved a jet")


class LeaseJet(TurnStep):
    type: Literal["lease"] = "lease"
    route: str
    past_tense = lazyc("what was played for someone, in a list", "leased a jet")


class OrderJets(TurnStep):
    type: Literal["order"] = "order"
    count: int
    past_tense = lazyc("what was played for someone, in a list", "ordered jets")


class Borrow(TurnStep):
    type: Literal["borrow"] = "borrow"
    amount: int = STANDARD.loan
    answers = ("turn", "debt", "delivery")
    past_tense = lazyc("what was played for someone, in a list", "borrowed")


class Repay(TurnStep):
    type: Literal["repay"] = "repay"
    amount: int = STANDARD.loan
    past_tense = lazyc("what was played for someone, in a list", "repaid a loan")


class Roll(Action):
    type: Literal["roll"] = "roll"
    anyway: bool = False
    """Needed to roll instead of announcing a win, so that nobody does it by accident."""
    answers = ("turn",)
    past_tense = lazyc("what was played for someone, in a list", "rolled")


class Announce(Action):
    type: Literal["announce"] = "announce"
    answers = ("turn",)
    past_tense = lazyc("what was played for someone, in a list", "announced the win")


class SellJet(Action):
    """Sell a jet to the bank."""

    type: Literal["sell"] = "sell"
    source: Place
    closes = False
    past_tense = lazyc("what was played for someone, in a list", "sold a jet")


class EndLease(Action):
    type: Literal["end_lease"] = "end_lease"
    source: Place
    closes = False
    past_tense = lazyc("what was played for someone, in a list", "ended a lease")


class TakeDelivery(Action):
    type: Literal["deliver"] = "deliver"
    count: int
    answers = ("delivery",)
    past_tense = lazyc("what was played for someone, in a list", "settled a delivery")


class BuyOut(Action):
    type: Literal["buy_out"] = "buy_out"
    route: str
    rival: Seat
    answers = ("buyout",)
    past_tense = lazyc("what was played for someone, in a list", "bought out a jet")


class BuyOptions(Action):
    type: Literal["options"] = "options"
    count: int
    answers = ("options",)
    past_tense = lazyc("what was played for someone, in a list", "bought options")


class Pass(Action):
    type: Literal["pass"] = "pass"
    answers = ("buyout", "options")
    past_tense = lazyc("what was played for someone, in a list", "passed")


class PayBill(Action):
    """Pay the bill, raising what is missing by loans and then by selling the jets that earn least."""

    type: Literal["pay"] = "pay"
    answers = ("debt",)
    past_tense = lazyc("what was played for someone, in a list", "paid a bill")


class Fold(Action):
    """Go out of business, when the bill cannot be met."""

    type: Literal["fold"] = "fold"
    answers = ("debt",)
    past_tense = lazyc("what was played for someone, in a list", "went out of business")


ROLL, ROLL_ANYWAY, ANNOUNCE, PASS = Roll(), Roll(anyway=True), Announce(), Pass()
PAY, FOLD, BORROW, REPAY = PayBill(), Fold(), Borrow(), Repay()
