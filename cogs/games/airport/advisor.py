"""The ace's advice on Airport, in words."""

from cogs.messages.presenter import Advisor
from games.airport import actions as do
from games.airport.board import place_name, whereabouts
from games.airport.state import AirportState
from games.formatting import format_money
from games.hints import Reason
from games.language import lazy, tr, trn
from games.model import Action, Names, Seat

_PLAIN = {
    "roll": lazy("Roll."),
    "announce": lazy("Announce your win."),
    "pass": lazy("Pass."),
    "pay": lazy("Pay the bill."),
    "fold": lazy("Go out of business."),
}


class AirportAdvisor(Advisor[AirportState]):
    def instruct(self, view: AirportState, seat: Seat, action: Action, names: Names) -> str:
        match action:
            case do.PlaceJet():
                return tr("Place a jet on {route}.", route=action.route)
            case do.MoveJet():
                # Translators: {place} is "the hangar" or a route, such as DAL-MIA.
                return tr(
                    "Move a jet from {place} to {route}.", place=place_name(action.source), route=action.route
                )
            case do.LeaseJet():
                return tr("Lease a jet for {route}.", route=action.route)
            case do.OrderJets():
                return trn("Order {count} jet.", "Order {count} jets.", action.count)
            case do.Borrow():
                return tr("Borrow {amount}.", amount=format_money(action.amount))
            case do.Repay():
                return tr("Repay {amount}.", amount=format_money(action.amount))
            case do.SellJet():
                # Translators: {where} is "in the hangar", "at Base A" or "on DAL-MIA".
                return tr("Sell a jet {where} to the bank.", where=whereabouts(action.source))
            case do.EndLease():
                # Translators: {where} is "in the hangar", "at Base A" or "on DAL-MIA".
                return tr("End the lease of a jet {where}.", where=whereabouts(action.source))
            case do.TakeDelivery():
                return trn("Take delivery of {count} jet.", "Take delivery of {count} jets.", action.count)
            case do.BuyOut():
                return tr(
                    "Buy out the jet that {player} has on {route}.",
                    player=names[action.rival],
                    route=action.route,
                )
            case do.BuyOptions():
                return trn("Buy options on {count} jet.", "Buy options on {count} jets.", action.count)
        return str(_PLAIN[action.type])

    def explain(self, reason: Reason) -> str:
        if reason.figure == "jets":
            best, other = round(reason.after_best), round(reason.after_other)
            return tr(
                "There is still time for new jets to pay: you would have {best} in all, rather than {other}.",
                best=best,
                other=other,
            )
        with_best, with_other = (
            format_money(int(round(amount, -3))) for amount in (reason.after_best, reason.after_other)
        )
        return {
            "fares": tr(
                "If every route paid once, you would collect {best} rather than {other}.",
                best=with_best,
                other=with_other,
            ),
            "rivals_fares": tr(
                "If every route paid once, your rivals would collect {best} rather than {other}.",
                best=with_best,
                other=with_other,
            ),
            "dues": tr(
                "Leases and interest would cost you {best} at End of Year, rather than {other}.",
                best=with_best,
                other=with_other,
            ),
            "worth": tr(
                "It leaves you worth {best} rather than {other}; the extra spending would not pay back "
                "in time.",
                best=with_best,
                other=with_other,
            ),
        }[reason.figure]
