"""The menus of jets, routes and counts. Autocomplete offers the same lines."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from cogs.games.airport import consequences as then
from cogs.messages.presenter import SeatView
from cogs.ui.controls import MENU_SIZE, Button, Control, Item, Page
from games.airport import actions as do
from games.airport import earnings
from games.airport.board import INTEREST, LOAN, Place, dollars
from games.airport.state import AirportState
from games.formatting import plural
from games.model import Action
from images.kit.theme import livery

A = TypeVar("A", bound=Action)
AirportView = SeatView[AirportState]


def legal(seat_view: AirportView, kind: type[A]) -> list[A]:
    return [action for action in seat_view.legal if isinstance(action, kind)]


def best_first(seat_view: AirportView, routes: Iterable[str]) -> list[str]:
    return sorted(routes, key=lambda route: -earnings.gain(seat_view.state, seat_view.seat, None, route))


def placements(seat_view: AirportView) -> list[Item]:
    return [
        Item(route, do.PlaceJet(route=route), then.sending(seat_view.state, seat_view.seat, None, route))
        for route in best_first(seat_view, (action.route for action in legal(seat_view, do.PlaceJet)))
    ]


def sources(seat_view: AirportView) -> list[Item]:
    return [
        Item(then.title(place), Page(f"move/{place}"), then.leaving(seat_view.state, seat_view.seat, place))
        for place in dict.fromkeys(move.source for move in legal(seat_view, do.MoveJet))
    ]


def destinations(seat_view: AirportView, source: Place) -> list[Item]:
    routes = (move.route for move in legal(seat_view, do.MoveJet) if move.source == source)
    return [
        Item(
            route,
            do.MoveJet(source=source, route=route),
            then.sending(seat_view.state, seat_view.seat, source, route),
        )
        for route in best_first(seat_view, routes)
    ]


def leases(seat_view: AirportView) -> list[Item]:
    return [
        Item(route, do.LeaseJet(route=route), then.sending(seat_view.state, seat_view.seat, None, route))
        for route in best_first(seat_view, (action.route for action in legal(seat_view, do.LeaseJet)))
    ]


def orders(seat_view: AirportView) -> list[Item]:
    return [Item(plural(a.count, "jet"), a, then.order(a.count)) for a in legal(seat_view, do.OrderJets)]


def options(seat_view: AirportView) -> list[Item]:
    return _fit(
        [Item(plural(a.count, "jet"), a, then.options(a.count)) for a in legal(seat_view, do.BuyOptions)]
    )


def deliveries(seat_view: AirportView) -> list[Item]:
    return _fit(
        [
            Item(
                plural(action.count, "jet"),
                action,
                then.delivery(seat_view.state, seat_view.seat, action.count),
            )
            for action in legal(seat_view, do.TakeDelivery)
        ]
    )


def jets(seat_view: AirportView, kind: type[do.SellJet] | type[do.EndLease]) -> list[Item]:
    return [
        Item(then.title(action.source), action, then.leaving(seat_view.state, seat_view.seat, action.source))
        for action in seat_view.legal
        if isinstance(action, kind)
    ]


def buy_outs(seat_view: AirportView) -> list[Item]:
    view = seat_view.state
    return [
        Item(
            f"{action.route} from {seat_view.labels[action.rival]}",
            action,
            then.buy_out(view, seat_view.seat, action.route),
            livery(action.rival).emoji,
        )
        for action in sorted(legal(seat_view, do.BuyOut), key=lambda action: -view.fare(action.route))
    ]


def loan_buttons(seat_view: AirportView) -> list[Control]:
    borrowing = [(f"Borrow {dollars(a.amount)}", a) for a in legal(seat_view, do.Borrow)]
    repaying = [
        (f"Repay {dollars(a.amount)} + {dollars(a.amount // LOAN * INTEREST)} interest", a)
        for a in legal(seat_view, do.Repay)
    ]
    return [Button(label, action, emoji="🏦") for label, action in (*borrowing, *repaying)]


def _fit(items: Sequence[Item]) -> list[Item]:
    """A count left out of a very long menu can still be typed."""
    return [*items[: MENU_SIZE - 1], items[-1]] if len(items) > MENU_SIZE else list(items)
