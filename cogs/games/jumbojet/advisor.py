"""The ace's advice on Jumbo Jet, in words."""

from cogs.messages.presenter import Advisor
from games.hints import Reason
from games.jumbojet import actions as do
from games.jumbojet.board import CITIES, jumbos
from games.jumbojet.state import JumboState
from games.model import Action, Names, Seat

_PLAIN = {"roll": "Roll.", "cash": "Take the payment.", "keep": "Keep the rights.", "bid": "Pass."}
_REASONS = {
    "fees": "Your landing fees then add up to {best}, rather than {other}.",
    "cash": "It leaves you about {best} in cash, rather than {other}.",
}


class JumboAdvisor(Advisor[JumboState]):
    def instruct(self, view: JumboState, seat: Seat, action: Action, names: Names) -> str:
        match action:
            case do.KeepRights(sell=str(city)):
                return f"Keep the rights, and sell {CITIES[city].name} to make room."
            case do.SellToBank():
                return f"Sell {CITIES[action.city].name} to the bank."
            case do.OpenAuction():
                return f"Auction {CITIES[action.city].name}."
            case do.Bid(amount=int(amount)):
                return f"Bid {jumbos(amount)}."
        return _PLAIN[action.type]

    def explain(self, reason: Reason) -> str:
        best, other = (jumbos(int(round(amount, -3))) for amount in (reason.after_best, reason.after_other))
        return _REASONS[reason.figure].format(best=best, other=other)
