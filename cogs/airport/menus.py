"""The menus of jets, routes and counts. Autocomplete offers the same lines."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from cogs.airport import consequences as then
from cogs.controls import MENU_SIZE, Button, Control, Item, Page
from cogs.presenter import Cockpit
from games.airport import actions as do
from games.airport import earnings
from games.airport.board import INTEREST, LOAN, Place, dollars
from games.airport.state import AirportState
from games.model import Action
from games.reading import plural
from images.kit.theme import livery

A = TypeVar("A", bound=Action)
AirportCockpit = Cockpit[AirportState]


def legal(cockpit: AirportCockpit, kind: type[A]) -> list[A]:
    return [action for action in cockpit.legal if isinstance(action, kind)]


def best_first(cockpit: AirportCockpit, routes: Iterable[str]) -> list[str]:
    return sorted(routes, key=lambda route: -earnings.gain(cockpit.view, cockpit.seat, None, route))


def placements(cockpit: AirportCockpit) -> list[Item]:
    return [
        Item(route, do.PlaceJet(route=route), then.sending(cockpit.view, cockpit.seat, None, route))
        for route in best_first(cockpit, (action.route for action in legal(cockpit, do.PlaceJet)))
    ]


def sources(cockpit: AirportCockpit) -> list[Item]:
    return [
        Item(then.title(place), Page(f"move/{place}"), then.leaving(cockpit.view, cockpit.seat, place))
        for place in dict.fromkeys(move.source for move in legal(cockpit, do.MoveJet))
    ]


def destinations(cockpit: AirportCockpit, source: Place) -> list[Item]:
    routes = (move.route for move in legal(cockpit, do.MoveJet) if move.source == source)
    return [
        Item(
            route,
            do.MoveJet(source=source, route=route),
            then.sending(cockpit.view, cockpit.seat, source, route),
        )
        for route in best_first(cockpit, routes)
    ]


def leases(cockpit: AirportCockpit) -> list[Item]:
    return [
        Item(route, do.LeaseJet(route=route), then.sending(cockpit.view, cockpit.seat, None, route))
        for route in best_first(cockpit, (action.route for action in legal(cockpit, do.LeaseJet)))
    ]


def orders(cockpit: AirportCockpit) -> list[Item]:
    return [Item(plural(a.count, "jet"), a, then.order(a.count)) for a in legal(cockpit, do.OrderJets)]


def options(cockpit: AirportCockpit) -> list[Item]:
    return _fit(
        [Item(plural(a.count, "jet"), a, then.options(a.count)) for a in legal(cockpit, do.BuyOptions)]
    )


def deliveries(cockpit: AirportCockpit) -> list[Item]:
    return _fit(
        [
            Item(plural(action.count, "jet"), action, then.delivery(cockpit.view, cockpit.seat, action.count))
            for action in legal(cockpit, do.TakeDelivery)
        ]
    )


def jets(cockpit: AirportCockpit, kind: type[do.SellJet] | type[do.EndLease]) -> list[Item]:
    return [
        Item(then.title(action.source), action, then.leaving(cockpit.view, cockpit.seat, action.source))
        for action in cockpit.legal
        if isinstance(action, kind)
    ]


def buy_outs(cockpit: AirportCockpit) -> list[Item]:
    view = cockpit.view
    return [
        Item(
            f"{action.route} from {cockpit.labels[action.rival]}",
            action,
            then.buy_out(view, cockpit.seat, action.route),
            livery(action.rival).emoji,
        )
        for action in sorted(legal(cockpit, do.BuyOut), key=lambda action: -view.fare(action.route))
    ]


def loan_buttons(cockpit: AirportCockpit) -> list[Control]:
    borrowing = [(f"Borrow {dollars(a.amount)}", a) for a in legal(cockpit, do.Borrow)]
    repaying = [
        (f"Repay {dollars(a.amount)} + {dollars(a.amount // LOAN * INTEREST)} interest", a)
        for a in legal(cockpit, do.Repay)
    ]
    return [Button(label, action, emoji="🏦") for label, action in (*borrowing, *repaying)]


def _fit(items: Sequence[Item]) -> list[Item]:
    """A count left out of a very long menu can still be typed."""
    return [*items[: MENU_SIZE - 1], items[-1]] if len(items) > MENU_SIZE else list(items)
