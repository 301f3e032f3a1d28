"""How the ace judges Jumbo Jet: by each airline's score, and the fees and bills still to come."""

from collections.abc import Sequence
from math import exp, log, sqrt
from typing import NamedTuple

from games.evaluation import Evaluation, Figure, Option
from games.jumbojet import actions as do
from games.jumbojet import auctions
from games.jumbojet.board import BASE_FEES, CITIES, CITIES_OF, FUEL, SCHEDULES
from games.jumbojet.captain import CASH_PER_FLIGHT, CUSHION, MEAN_FLIGHT, MEAN_THROW, STOPS_PER_FLIGHT, gain
from games.jumbojet.market import MARKET
from games.jumbojet.state import Airline, JumboState
from games.model import Action, Decision, Offer, Seat
from games.offers import MakeOffer

UNIT = 100_000
"""Features count Jumbos in these."""
LONGEST = 12
"""Flights beyond which the end is simply far off."""
PRICE_SHARES = (0.4, 0.5, 0.6, 0.7, 0.79, 0.9, 1.05, 1.26)
ROLL = do.Roll()


class Features(NamedTuple):
    """Sums of money are divided by the spread of luck that is still to come."""

    cash: float
    score_at_the_end: float
    rights_scored: float
    payment: float
    fees_on_these_flights: float
    fees_on_later_flights: float
    fees_ahead: float
    fuel_ahead: float
    later_flights: float
    room_to_build_sets: float
    bank_value: float
    near_bankruptcy: float
    in_clouds: float
    means_to_outlast: float
    fees_to_outlast: float


class JumboEvaluation(Evaluation[JumboState]):
    feature_names = Features._fields
    samples = 8
    throws = (ROLL,)
    figures = (
        Figure("fees", lambda view, seat: view.airlines[seat].fees, 1_000),
        Figure("cash", lambda view, seat: view.airlines[seat].cash, 1_000),
    )

    def features(self, view: JumboState) -> Sequence[Features | None]:
        forecast = _Forecast(view)
        return [forecast.features(seat, a) if a.flying else None for seat, a in enumerate(view.airlines)]

    def options(self, view: JumboState, decision: Decision, choices: Sequence[Action]) -> list[Option]:
        if decision.kind == do.BID:
            auction = auctions.find(view, decision.ref)
            bounds = auctions.bid_bounds(view, decision.seat, auction)
            prices = [auction.reserve, *_prices(view, decision.seat, auction.city)]
            amounts = [price for price in prices if bounds and bounds.least <= price <= bounds.most]
            return [(do.Bid(auction=decision.ref, amount=amount),) for amount in (None, *amounts)]
        if decision.kind == do.DEBT:
            # An auction might raise more, but it would keep everyone waiting.
            choices = [choice for choice in choices if isinstance(choice, do.SellToBank)] or choices
        return super().options(view, decision, choices)

    def trades(self, view: JumboState, decision: Decision) -> list[Action]:
        """Return sales, purchases, and the swaps that would add to a set on both sides."""
        seat, mine = decision.seat, view.for_sale(decision.seat)
        terms: list[tuple[Seat, str | None, str | None, int]] = []
        for rival in view.seats_after(seat):
            wanted = [city for city in view.for_sale(rival) if _adds_to_set(view, seat, city)]
            terms += [
                (rival, own, city, 0) for own in mine for city in wanted if _adds_to_set(view, rival, own)
            ]
            terms += [
                (rival, None, city, price)
                for city in view.for_sale(rival)
                for price in _prices(view, seat, city)
            ]
            terms += [(rival, city, None, price) for city in mine for price in _prices(view, rival, city)]
        offers = [Offer(id=0, sender=seat, recipient=to, give=a, take=b, price=p) for to, a, b, p in terms]
        return [
            *(do.SellToBank(city=city) for city in mine),
            *(
                MakeOffer(to=offer.recipient, give=offer.give, take=offer.take, price=offer.price)
                for offer in offers
                if not MARKET.obstacle(view, offer)
            ),
        ]

    def reveal(self, view: JumboState, seat: Seat) -> None:
        """Have the rivals whose answers are sealed bid afresh."""
        for auction in view.auctions:
            rivals = [s for s in view.seats_after(auction.seller) if s != seat and s not in auction.waiting]
            auction.waiting += rivals
            auction.bids = {s: bid for s, bid in auction.bids.items() if s == seat}


def _adds_to_set(view: JumboState, seat: Seat, city: str) -> bool:
    return bool(view.airlines[seat].rights_on(CITIES[city].continent))


def _prices(view: JumboState, buyer: Seat, city: str) -> list[int]:
    """Return prices around what the captain thinks a city is worth to the buyer, in round thousands."""
    worth = gain(view, buyer, get=city)
    return [int(worth * share) // 1_000 * 1_000 for share in PRICE_SHARES]


class _Forecast:
    """What all airlines' features share: the flights that are left, and who will pay whom on this one."""

    def __init__(self, view: JumboState) -> None:
        self.view, airlines = view, view.airlines
        self.tolls = {
            CITIES[city].space: (seat, airline.fee(city), city)
            for seat, airline in enumerate(airlines)
            for city in airline.rights
        }
        self.ahead = [airline.route_ahead if airline.flying else () for airline in airlines]
        self.means = [airline.cash + sum(map(airline.bank_price, airline.rights)) for airline in airlines]
        self.flights = self._flights_left()
        self.steps = steps = int(self.flights * MEAN_FLIGHT) + 4
        self.later = [max(steps - len(path), 0) / MEAN_FLIGHT if path else 0 for path in self.ahead]
        self.paid, self.collected, self.fuel = [0] * len(airlines), [0] * len(airlines), [0] * len(airlines)
        for seat, path in enumerate(self.ahead):
            for space in path[2:steps]:
                if space in FUEL:
                    self.fuel[seat] += FUEL[space]
                elif space in self.tolls and self.tolls[space][0] != seat:
                    owner, fee, _ = self.tolls[space]
                    self.paid[seat] += fee
                    self.collected[owner] += fee

    def _flights_left(self) -> float:
        view = self.view
        means = sorted(self.means[seat] for seat, airline in enumerate(view.airlines) if airline.flying)
        left = min(0.5 + means[-2 if view.length == "classic" else 0] / CASH_PER_FLIGHT / 1.5, LONGEST)
        if view.flights_to_finish is not None:
            for airline, path in zip(view.airlines, self.ahead, strict=True):
                left = min(left, view.flights_to_finish - airline.flights - 1 + len(path) / MEAN_FLIGHT)
        return max(left, 0)

    def features(self, seat: Seat, airline: Airline) -> Features:
        view = self.view
        weight = 1 / sqrt(self.flights + 0.3)
        money = weight / UNIT
        owed = view.debt.amount if view.debt and view.mover == seat else 0
        cash, means = airline.cash - owed, max(self.means[seat] - owed, 0)
        own = [(fee, city) for owner, fee, city in self.tolls.values() if owner == seat]
        fees, rate = sum([fee for fee, _ in own]), sum([fee * STOPS_PER_FLIGHT[city] for fee, city in own])
        payment = SCHEDULES[airline.schedule].payment if airline.schedule else 0
        classic = view.length == "classic"
        scored = 0 if classic else money
        room = sum([self._room(CITIES[city].continent) for _, city in own])
        return Features(
            cash=cash * money,
            score_at_the_end=(cash + fees + payment) * scored * weight,
            rights_scored=fees * scored,
            payment=payment * money,
            fees_on_these_flights=self.collected[seat] / MEAN_THROW * money,
            fees_on_later_flights=rate * (sum(self.later) - self.later[seat]) * money,
            fees_ahead=self.paid[seat] / MEAN_THROW * money,
            fuel_ahead=self.fuel[seat] * money,
            later_flights=self.later[seat] * weight,
            room_to_build_sets=room * min(self.flights, 4) / len(CITIES) * money,
            bank_value=(self.means[seat] - airline.cash) * money * max(1 - cash / CUSHION, 0),
            near_bankruptcy=exp(-means / CUSHION * 2) * min(self.flights, 1),
            in_clouds=airline.in_clouds * weight,
            means_to_outlast=log(means / UNIT + 0.2) * classic,
            fees_to_outlast=rate / UNIT * classic,
        )

    def _room(self, continent: str) -> int:
        """Return the continent's fee for each of its cities that nobody owns."""
        free = [city for city in CITIES_OF[continent] if CITIES[city].space not in self.tolls]
        return BASE_FEES[continent] * len(free)


EVALUATION = JumboEvaluation()
