"""The menus of jets, routes and counts. Autocomplete offers the same lines."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from cogs.games.airport import consequences as then
from cogs.ui.controls import MENU_SIZE, Button, Control, Item, Menu, Page, Target
from cogs.ui.seat_view import SeatView
from cogs.ui.text import badge
from games.airport import actions as do
from games.airport import earnings
from games.airport.board import Place, dollars
from games.airport.state import AirportState
from games.language import lazyn, tr
from games.model import Action

A = TypeVar("A", bound=Action)
Counted = do.OrderJets | do.BuyOptions | do.TakeDelivery
AirportView = SeatView[AirportState]


def legal(seat_view: AirportView, kind: type[A]) -> list[A]:
    return [action for action in seat_view.legal if isinstance(action, kind)]


def best_first(seat_view: AirportView, routes: Iterable[str]) -> list[str]:
    return sorted(routes, key=lambda route: -earnings.gain(seat_view.state, seat_view.seat, None, route))


def routes(seat_view: AirportView, targets: Mapping[str, Target], source: Place | None = None) -> list[Item]:
    """Return a line for each route in `targets`, best first, with what a jet from `source` would earn."""
    return [
        Item(route, targets[route], then.sending(seat_view.state, seat_view.seat, source, route))
        for route in best_first(seat_view, targets)
    ]


def places(seat_view: AirportView, targets: Mapping[Place, Target]) -> list[Item]:
    """Return a line for each place in `targets`, with what taking a jet from there would lose."""
    return [
        Item(then.title(place), target, then.leaving(seat_view.state, seat_view.seat, place))
        for place, target in targets.items()
    ]


def placements(seat_view: AirportView) -> list[Item]:
    return routes(seat_view, {action.route: action for action in legal(seat_view, do.PlaceJet)})


def leases(seat_view: AirportView) -> list[Item]:
    return routes(seat_view, {action.route: action for action in legal(seat_view, do.LeaseJet)})


def destinations(seat_view: AirportView, source: Place) -> list[Item]:
    moves = {move.route: move for move in legal(seat_view, do.MoveJet) if move.source == source}
    return routes(seat_view, moves, source)


def sources(seat_view: AirportView) -> list[Item]:
    return places(seat_view, {m.source: Page(f"move/{m.source}") for m in legal(seat_view, do.MoveJet)})


def jets(seat_view: AirportView, kind: type[do.SellJet] | type[do.EndLease]) -> list[Item]:
    return places(seat_view, {a.source: a for a in seat_view.legal if isinstance(a, kind)})


def orders(seat_view: AirportView) -> list[Item]:
    return _counts(legal(seat_view, do.OrderJets), partial(then.order, seat_view.state))


def options(seat_view: AirportView) -> list[Item]:
    return _counts(legal(seat_view, do.BuyOptions), partial(then.options, seat_view.state))


def deliveries(seat_view: AirportView) -> list[Item]:
    return _counts(legal(seat_view, do.TakeDelivery), partial(then.delivery, seat_view.state, seat_view.seat))


def buy_outs(seat_view: AirportView) -> list[Item]:
    view, seat, labels = seat_view.state, seat_view.seat, seat_view.labels
    return [
        Item(
            # Translators: a jet on that route, to be bought from that player.
            tr("{route} from {player}", route=a.route, player=labels[a.rival]),
            a,
            then.buy_out(view, seat, a.route),
            badge(seat_view.session, a.rival),
        )
        for a in sorted(legal(seat_view, do.BuyOut), key=lambda action: -view.fare(action.route))
    ]


def bank_sales(seat_view: AirportView) -> Menu:
    return Menu(
        tr("Sell the bank a jet for {jet_value}…", jet_value=dollars(seat_view.state.rules.jet_value)),
        jets(seat_view, do.SellJet),
    )


def loan_buttons(seat_view: AirportView) -> list[Control]:
    """Return buttons for the two smallest loans and repayments. A larger one takes several presses."""
    rules = seat_view.state.rules
    borrowing = [
        (tr("Borrow {amount}", amount=dollars(a.amount)), a) for a in legal(seat_view, do.Borrow)[:2]
    ]
    repaying = [
        (
            tr(
                "Repay {amount} + {interest} interest",
                amount=dollars(a.amount),
                interest=dollars(a.amount // rules.loan * rules.interest),
            ),
            a,
        )
        for a in legal(seat_view, do.Repay)[:2]
    ]
    return [Button(label, action, emoji="🏦") for label, action in (*borrowing, *repaying)]


def _counts(actions: Sequence[Counted], describe: Callable[[int], str]) -> list[Item]:
    """Return a line for each number of jets. One that is left out of a very long menu can still be typed."""
    items = [
        Item(lazyn("{count} jet", "{count} jets", action.count), action, describe(action.count))
        for action in actions
    ]
    return [*items[: MENU_SIZE - 1], items[-1]] if len(items) > MENU_SIZE else items
