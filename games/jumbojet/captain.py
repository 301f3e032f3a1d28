"""The computer player. It prices a right by the fees it should still earn and what it is worth at the end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean

from games import offers
from games.jumbojet import auctions
from games.jumbojet.actions import BID, DEBT, LANDING, Bid, KeepRights, SellToBank
from games.jumbojet.board import BASE_FEES, CITIES, SCHEDULES
from games.jumbojet.flying import runway_fee, schedule_of
from games.jumbojet.state import JumboState
from games.model import Action, Decision, Seat

MEAN_THROW = 7
_VISITS = Counter(space for schedule in SCHEDULES.values() for space in schedule.path)
STOPS_PER_FLIGHT = {code: _VISITS[city.space] / len(SCHEDULES) / MEAN_THROW for code, city in CITIES.items()}
MEAN_FLIGHT = fmean(len(schedule.path) for schedule in SCHEDULES.values())

CASH_PER_FLIGHT = 22_000
"""How much of its cash an airline is reckoned to lose in a flight, to guess how long the game has to run."""
CUSHION = 100_000
"""About the largest fuel bill. With less than this, cash is worth more than its face."""
TRADING_MARGIN = 1.25


def flights_left(view: JumboState, seat: Seat) -> float:
    """How many more flights the seat's rivals will fly between them."""
    airlines = [airline for airline in view.airlines if airline.flying]
    rivals = view.seats_after(seat)
    if view.length == "classic":
        richest_rival = max(view.airlines[rival].cash for rival in rivals)
        horizon = min(view.airlines[seat].cash, richest_rival)
    else:
        horizon = min(airline.cash for airline in airlines)
    each = 1 + horizon / CASH_PER_FLIGHT
    if view.flights_to_finish is not None:
        lead = max(a.flights + 1 - min(len(a.route_ahead) / MEAN_FLIGHT, 1) for a in airlines)
        each = min(each, max(view.flights_to_finish - lead, 0))
    return each * len(rivals)


def worth(view: JumboState, seat: Seat, cities: Iterable[str]) -> float:
    """What holding exactly these rights would bring the seat, in fees and in the final score."""
    cities = list(cities)
    held = Counter(CITIES[city].continent for city in cities)
    rivals = len(view.seats_after(seat))
    # A fee also sets back the rival who pays it.
    traffic = flights_left(view, seat) * (1 + 1 / rivals)
    scored = view.length == "quick" or (view.length == "short" and rivals > 1)
    return sum(
        BASE_FEES[CITIES[city].continent]
        * held[CITIES[city].continent]
        * (traffic * STOPS_PER_FLIGHT[city] + (1 if scored else 0))
        for city in cities
    )


def gain(view: JumboState, seat: Seat, get: str | None = None, lose: str | None = None) -> float:
    now = view.airlines[seat].rights
    then = [*(city for city in now if city != lose), *([get] if get else [])]
    return worth(view, seat, then) - worth(view, seat, now)


def cash_premium(cash: int) -> float:
    """What one Jumbo is worth to an airline that has this many."""
    return 1 + 2 * max(CUSHION - cash, 0) / CUSHION


def least_missed(view: JumboState, seat: Seat, choices: Sequence[Action]) -> Action | None:
    """The sale to the bank that gives up least for each Jumbo of the debt that it raises."""
    airline = view.airlines[seat]
    short = view.debt.amount - airline.cash if view.debt else 1
    return min(
        (choice for choice in choices if isinstance(choice, SellToBank)),
        key=lambda sale: -gain(view, seat, lose=sale.city) / min(airline.bank_price(sale.city), short),
        default=None,
    )


def captain(view: JumboState, decision: Decision, choices: Sequence[Action], rng: Random) -> Action:
    seat = decision.seat
    if len(choices) == 1:
        return choices[0]
    if decision.kind == LANDING:
        return max(choices, key=lambda choice: _landing_value(view, seat, choice))
    if decision.kind == DEBT:
        # An auction might raise more, but it would keep everyone waiting.
        return least_missed(view, seat, choices) or choices[0]
    if decision.kind == BID:
        return _bid(view, seat, decision.ref, rng)
    accept, decline = choices
    return accept if _good_offer(view, seat, decision.ref) else decline


def _landing_value(view: JumboState, seat: Seat, choice: Action) -> float:
    airline = view.airlines[seat]
    schedule = schedule_of(airline)
    premium = 1 if view.last_round else cash_premium(airline.cash - runway_fee(airline))
    if not isinstance(choice, KeepRights):
        return schedule.payment * premium
    proceeds = airline.bank_price(choice.sell) if choice.sell else 0
    # A kept card can still be sold when a bill comes.
    resale = (schedule.bank_price - proceeds) * (premium - 1 if view.length == "quick" else premium)
    return gain(view, seat, schedule.destination, choice.sell) + proceeds * premium + resale


def _bid(view: JumboState, seat: Seat, number: int, rng: Random) -> Action:
    reserve, cash = auctions.find(view, number).reserve, view.airlines[seat].cash
    value = max(gain(view, seat, get=auctions.find(view, number).city), reserve)
    # Shaded by a varying amount, so that rivals cannot work out the bid and top it by one.
    amount = int(min(value * rng.uniform(0.6, 0.8), cash - CUSHION)) // 1_000 * 1_000
    return Bid(auction=number, amount=amount) if amount >= reserve else Bid(auction=number)


def _good_offer(view: JumboState, seat: Seat, number: int) -> bool:
    offer, airline = offers.find(view, number), view.airlines[seat]
    if offer.give and view.in_debt(seat):
        return False
    mine = gain(view, seat, get=offer.give, lose=offer.take)
    theirs = gain(view, offer.sender, get=offer.take, lose=offer.give)
    if offer.take is None:
        return mine >= offer.price * TRADING_MARGIN * cash_premium(airline.cash - offer.price)
    if offer.give:
        return mine > max(theirs, 0)
    # Never cheaply to a rival who would make far more of it.
    return offer.price >= TRADING_MARGIN * max(-mine, (theirs - mine) / 2, airline.bank_price(offer.take))
