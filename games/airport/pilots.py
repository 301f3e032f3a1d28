"""Airport's computer players."""

from collections.abc import Sequence
from random import Random

from games import offers
from games.airport import actions as do
from games.airport import bank, earnings, fleet
from games.airport.board import HANGAR, ROUTES, TRACK
from games.airport.outlook import Outlook
from games.airport.state import AirportState
from games.model import Action, Decision, Seat

RESERVE = 15_000
"""Cash that the captain keeps for the roll."""
WORTHWHILE = 500
"""The least that a move must promise."""
NEAR_YEAR = 7
"""Squares from End of Year at which the captain orders jets and reviews leases."""


def best_placement(view: AirportState, seat: Seat) -> do.PlaceJet:
    """Place a jet where it earns most, favouring a new route because that saves its start-up later."""

    def merit(route: str) -> float:
        own, rivals = earnings.change(view, seat, route, 1)
        return own - rivals / (2 * len(view.airlines)) + fleet.start_up_cost(view, seat, route) / 5

    return do.PlaceJet(route=max(fleet.open_routes(view), key=merit))


def best_return(view: AirportState, seat: Seat, choices: Sequence[Action]) -> do.MoveJet | None:
    """The move that gets most from a jet in the hangar, if any adds to the airline's fares."""
    merits = {
        move: gain - fleet.start_up_cost(view, seat, move.route) / 2
        for move in choices
        if isinstance(move, do.MoveJet) and move.source == HANGAR
        if (gain := earnings.gain(view, seat, None, move.route)) > 0
    }
    return max(merits, key=merits.__getitem__, default=None)


def passive(view: AirportState, decision: Decision, choices: Sequence[Action], rng: Random) -> Action:
    """Places well, and afterwards only returns hangar jets to routes and rolls."""
    if decision.kind == "place":
        return best_placement(view, decision.seat)
    if decision.kind == offers.KIND:
        return offers.DeclineOffer(offer=decision.ref)
    if decision.kind == "turn" and choices[0] == do.ROLL:
        return best_return(view, decision.seat, choices) or do.ROLL
    return choices[0]


def captain(view: AirportState, decision: Decision, choices: Sequence[Action], rng: Random) -> Action:
    seat = decision.seat
    if decision.kind == "place":
        return best_placement(view, seat)
    if decision.kind == "debt" or choices[0] == do.ANNOUNCE:
        return choices[0]
    if decision.kind == "delivery":
        return borrow_for_delivery(view, decision, choices)
    outlook = Outlook(view, seat)
    if decision.kind == offers.KIND:
        return _answer_offer(outlook, decision, choices)
    if decision.kind != "turn" and outlook.headroom < view.rules.buy_out_price + view.rules.start_up:
        return do.PASS
    if decision.kind == "buyout":
        return _buy_out(outlook, choices)
    if decision.kind == "options":
        return most_options(choices, outlook.options())
    return _jet_move(outlook, choices) or _before_year_end(outlook, choices) or _settle_up(outlook, choices)


def most_options(choices: Sequence[Action], limit: int | None = None) -> Action:
    """Return the largest purchase of options on offer, up to `limit`, or else the pass."""
    options = [choice for choice in choices if isinstance(choice, do.BuyOptions)][:limit]
    return options[-1] if options else do.PASS


def borrow_for_delivery(view: AirportState, decision: Decision, choices: Sequence[Action]) -> Action:
    """Borrow rather than forfeit a jet, and take all that the cash then covers."""
    airline = view.airlines[decision.seat]
    short = airline.cash < airline.in_assembly * view.rules.balance
    return do.BORROW if short and do.BORROW in choices else choices[0]


def _answer_offer(outlook: Outlook, decision: Decision, choices: Sequence[Action]) -> Action:
    price = offers.find(outlook.view, decision.ref).price
    # The price also goes to a rival, so a fair one is not enough.
    bargain = price * 1.25 <= outlook.next_jet() and price + RESERVE <= outlook.airline.cash
    return choices[0] if bargain else choices[-1]


def _buy_out(outlook: Outlook, choices: Sequence[Action]) -> Action:
    """Buy out the best jet, from the richest of the rivals who fly one, or else pass."""
    view = outlook.view
    jets = [c for c in choices if isinstance(c, do.BuyOut) and outlook.buy_out(c.route) > WORTHWHILE]

    def merit(jet: do.BuyOut) -> tuple[float, int, int]:
        return (
            outlook.buy_out(jet.route),
            view.worth(jet.rival),
            (outlook.seat - jet.rival) % len(view.airlines),
        )

    return max(jets, key=merit) if jets else do.PASS


def _jet_move(outlook: Outlook, choices: Sequence[Action]) -> Action | None:
    view, airline = outlook.view, outlook.airline
    if not view.may_move(outlook.seat):
        return None
    values: dict[Action, float] = {}
    for choice in choices:
        if isinstance(choice, do.MoveJet):
            # An idle jet has nothing to lose by a move that gains little.
            idle = WORTHWHILE if choice.source == HANGAR else 0
            values[choice] = outlook.move(choice.source, choice.route) + idle
    if not airline.hangar and outlook.headroom >= 2 * view.rules.lease_fee + view.rules.start_up:
        for route in fleet.open_routes(view):
            values[do.LeaseJet(route=route)] = outlook.lease(route)
    best = max(values, key=values.__getitem__, default=None)
    if (
        airline.hangar
        and airline.cash < view.rules.start_up
        and do.BORROW in choices
        and outlook.rounds_left > 5
    ):
        return do.BORROW
    if best is None or values[best] <= WORTHWHILE:
        return None
    if best in choices:
        return best
    return (
        do.BORROW
        if do.BORROW in choices and values[best] > view.rules.lease_fee + view.rules.interest
        else None
    )


def _before_year_end(outlook: Outlook, choices: Sequence[Action]) -> Action | None:
    """Near End of Year, end a lease, borrow or order jets; return None if none is worthwhile.

    An order placed early in the lap arrives no sooner, and a lease costs nothing more until it ends.
    """
    view, seat, airline = outlook.view, outlook.seat, outlook.airline
    distance = len(TRACK) - airline.square
    if distance > 12:
        return None
    if airline.leases and bank.means(view, seat) < airline.leases * view.rules.lease_fee + 2 * RESERVE:
        return do.EndLease(source=earnings.least_missed(view, seat))
    if airline.leases and distance <= NEAR_YEAR:
        spare = earnings.least_missed(view, seat)
        just_sent = view.moved and view.jet_move is not None and view.jet_move.route == spare
        if not just_sent and (outlook.renewal(spare) < 0 or (spare not in ROUTES and airline.hangar > 2)):
            return do.EndLease(source=spare)
    wanted = min(outlook.orders(), max(outlook.headroom, 0) // (view.rules.down_payment + view.rules.balance))
    affordable = (
        max(airline.cash - RESERVE - airline.in_assembly * view.rules.balance // 2, 0)
        // view.rules.down_payment
    )
    if wanted - affordable >= 2 and do.BORROW in choices:
        return do.BORROW
    return do.OrderJets(count=count) if (count := min(wanted, affordable)) else None


def _settle_up(outlook: Outlook, choices: Sequence[Action]) -> Action:
    airline = outlook.airline
    needed = (
        2 * RESERVE + airline.in_assembly * outlook.rules.balance + airline.leases * outlook.rules.lease_fee
    )
    return (
        do.REPAY
        if do.REPAY in choices and airline.cash - outlook.rules.loan - outlook.rules.interest >= needed
        else do.ROLL
    )
