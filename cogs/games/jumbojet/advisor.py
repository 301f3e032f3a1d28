"""The ace's advice on Jumbo Jet, in words."""

from cogs.messages.presenter import Advisor
from games.hints import Reason
from games.jumbojet import actions as do
from games.jumbojet.board import CITIES, jumbos
from games.jumbojet.state import JumboState
from games.language import lazy, tr
from games.model import Action, Names, Seat

_PLAIN = {
    "roll": lazy("Roll."),
    "cash": lazy("Take the payment."),
    "keep": lazy("Keep the rights."),
    "bid": lazy("Pass."),
}


class JumboAdvisor(Advisor[JumboState]):
    def instruct(self, view: JumboState, seat: Seat, action: Action, names: Names) -> str:
        match action:
            case do.KeepRights(sell=str(city)):
                return tr("Keep the rights, and sell {city} to make room.", city=CITIES[city].name)
            case do.SellToBank():
                return tr("Sell {city} to the bank.", city=CITIES[action.city].name)
            case do.OpenAuction():
                return tr("Auction {city}.", city=CITIES[action.city].name)
            case do.Bid(amount=int(amount)):
                return tr("Bid {amount}.", amount=jumbos(amount))
        return str(_PLAIN[action.type])

    def explain(self, reason: Reason) -> str:
        best, other = (jumbos(int(round(amount, -3))) for amount in (reason.after_best, reason.after_other))
        return {
            "fees": tr(
                "Your landing fees then add up to {best}, rather than {other}.", best=best, other=other
            ),
            "cash": tr("It leaves you about {best} in cash, rather than {other}.", best=best, other=other),
        }[reason.figure]
