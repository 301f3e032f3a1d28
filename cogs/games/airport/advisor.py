"""The ace's advice on Airport, in words."""

from cogs.messages.presenter import Advisor
from games.airport import actions as do
from games.airport.board import place_name, whereabouts
from games.airport.state import AirportState
from games.formatting import format_money, plural
from games.hints import Reason
from games.model import Action, Names, Seat

_PLAIN = {
    "roll": "Roll.",
    "announce": "Announce your win.",
    "pass": "Pass.",
    "pay": "Pay the bill.",
    "fold": "Go out of business.",
}
_MONEY_REASONS = {
    "fares": "If every route paid once, you would collect {best} rather than {other}.",
    "rivals_fares": "If every route paid once, your rivals would collect {best} rather than {other}.",
    "dues": "Leases and interest would cost you {best} at End of Year, rather than {other}.",
    "worth": "It leaves you worth {best} rather than {other}; the extra spending would not pay back in time.",
}


class AirportAdvisor(Advisor[AirportState]):
    def instruct(self, view: AirportState, seat: Seat, action: Action, names: Names) -> str:
        match action:
            case do.PlaceJet():
                return f"Place a jet on {action.route}."
            case do.MoveJet():
                return f"Move a jet from {place_name(action.source)} to {action.route}."
            case do.LeaseJet():
                return f"Lease a jet for {action.route}."
            case do.OrderJets():
                return f"Order {plural(action.count, 'jet')}."
            case do.Borrow():
                return f"Borrow {format_money(action.amount)}."
            case do.Repay():
                return f"Repay {format_money(action.amount)}."
            case do.SellJet():
                return f"Sell a jet {whereabouts(action.source)} to the bank."
            case do.EndLease():
                return f"End the lease of a jet {whereabouts(action.source)}."
            case do.TakeDelivery():
                return f"Take delivery of {plural(action.count, 'jet')}."
            case do.BuyOut():
                return f"Buy out the jet that {names[action.rival]} has on {action.route}."
            case do.BuyOptions():
                return f"Buy options on {plural(action.count, 'jet')}."
        return _PLAIN[action.type]

    def explain(self, reason: Reason) -> str:
        if reason.figure == "jets":
            best, other = round(reason.after_best), round(reason.after_other)
            return (
                f"There is still time for new jets to pay: you would have {best} in all, rather than {other}."
            )
        figures = (format_money(int(round(amount, -3))) for amount in (reason.after_best, reason.after_other))
        return _MONEY_REASONS[reason.figure].format(best=next(figures), other=next(figures))
