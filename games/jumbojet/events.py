"""What can happen in Jumbo Jet, offers and changes of cash apart."""

from typing import Literal

from games.jumbojet.state import Bill, Throwing
from games.language import lazyc
from games.model import Event, Seat


class ScheduleTaken(Event):
    type: Literal["schedule_taken"] = "schedule_taken"
    schedule: str
    final = True


class ScheduleDrawn(Event):
    """The next schedule was turned up before keep-or-cash. `ScheduleTaken` follows when its flight begins."""

    type: Literal["schedule_drawn"] = "schedule_drawn"
    schedule: str
    final = True


class Threw(Event):
    type: Literal["threw"] = "threw"
    throwing: Throwing
    dice: tuple[int, ...]
    to: int
    calls: tuple[str, ...] = ()
    """The stopover or destination reached on the way."""
    landed: bool = False


class Charged(Event):
    """A bill arrived. `short` is what the airline lacked at that moment."""

    type: Literal["charged"] = "charged"
    bill: Bill
    short: int = 0


class DebtSettled(Event):
    """A bill that could not be paid at once has been paid."""

    type: Literal["debt_settled"] = "debt_settled"
    bill: Bill
    final = True


class ChanceDrawn(Event):
    type: Literal["chance_drawn"] = "chance_drawn"
    card: str
    final = True


class TurnMissed(Event):
    type: Literal["turn_missed"] = "turn_missed"


class PaymentTaken(Event):
    type: Literal["payment_taken"] = "payment_taken"
    schedule: str
    amount: int
    why: Literal["chosen", "world_trip", "marked"]


class RightsKept(Event):
    """Rights were kept. `held` counts the airline's rights on that continent, this one included."""

    type: Literal["rights_kept"] = "rights_kept"
    city: str
    fee: int
    held: int


class SoldToBank(Event):
    type: Literal["sold_to_bank"] = "sold_to_bank"
    city: str
    price: int


class AuctionOpened(Event):
    type: Literal["auction_opened"] = "auction_opened"
    auction: int
    city: str
    reserve: int
    final = True


class BidSealed(Event):
    """A seat answered an auction. No `amount` is a pass."""

    type: Literal["bid_sealed"] = "bid_sealed"
    auction: int
    city: str
    amount: int | None
    secret = True


class AuctionClosed(Event):
    """An auction ended. `seat` is the seller."""

    type: Literal["auction_closed"] = "auction_closed"
    auction: int
    city: str
    how: Literal["sold", "unsold", "cancelled"]
    buyer: Seat | None = None
    price: int = 0
    final = True


class WentBankrupt(Event):
    type: Literal["bankrupt"] = "bankrupt"
    bill: Bill
    paid: int
    final = True


class LastRoundCalled(Event):
    type: Literal["last_round"] = "last_round"
    flights: int


class GameEnded(Event):
    type: Literal["game_ended"] = "game_ended"
    why: Literal["last_airline", "bankruptcy", "flights", "round_limit"]


CASH_REASONS = {
    "payment": lazyc("what cash is for", "payment"),
    "fee": lazyc("what cash is for", "fee"),
    "fuel": lazyc("what cash is for", "fuel"),
    "chance": lazyc("what cash is for", "chance"),
    "runway": lazyc("what cash is for", "runway"),
    "sale": lazyc("what cash is for", "sale"),
    "purchase": lazyc("what cash is for", "purchase"),
}
