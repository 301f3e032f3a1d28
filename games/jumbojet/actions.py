"""What a player can do in Jumbo Jet, offers apart."""

from typing import Literal

from games.language import lazyc
from games.model import Action

ROLL = "roll"
LANDING = "landing"
DEBT = "debt"
BID = "bid"


class Roll(Action):
    type: Literal["roll"] = "roll"
    answers = (ROLL,)
    past_tense = lazyc("what was played for someone, in a list", "rolled")


class TakePayment(Action):
    type: Literal["cash"] = "cash"
    answers = (LANDING,)
    past_tense = lazyc("what was played for someone, in a list", "took the payment")


class KeepRights(Action):
    """Keep the landing rights. An airline that holds eight names the one to `sell` to the bank."""

    type: Literal["keep"] = "keep"
    sell: str | None = None
    answers = (LANDING,)
    past_tense = lazyc("what was played for someone, in a list", "kept the rights")


class SellToBank(Action):
    type: Literal["sell"] = "sell"
    city: str
    closes = False
    past_tense = lazyc("what was played for someone, in a list", "sold rights to the bank")


class OpenAuction(Action):
    type: Literal["auction"] = "auction"
    city: str
    closes = False
    past_tense = lazyc("what was played for someone, in a list", "opened an auction")


class Bid(Action):
    """Answer an auction. No `amount` is a pass, so that not even the type gives the answer away."""

    type: Literal["bid"] = "bid"
    auction: int
    amount: int | None = None
    answers = (BID,)
    past_tense = lazyc("what was played for someone, in a list", "answered an auction")

    @property
    def ref(self) -> int:
        return self.auction
