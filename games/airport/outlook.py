"""What a jet is likely to be worth to an airline before the game ends."""

from functools import cached_property

from games.airport import earnings, fleet
from games.airport.board import CARDS, CIRCLES, ROUTES, TRACK, Place
from games.airport.state import AirportState
from games.model import Seat

AVERAGE_ROLL = 7
LAP = len(TRACK) / AVERAGE_ROLL
"""Rounds from one End of Year to the next."""
PAYS = sum(square.kind == "route" for square in TRACK) / len(ROUTES) / len(TRACK)
"""The chance that one roll lands on a given route."""
UPKEEP = (
    sum(square.per_jet for square in TRACK)
    - sum(card.per_jet for card in CARDS.values()) * sum(s.kind == "card" for s in TRACK) / len(CARDS)
) / len(TRACK)
"""What a jet in service costs a round."""
WORST_CARD = -min(card.cash for card in CARDS.values())

# Found by playing captains against each other and against the other pilots.
FORESIGHT = 14
"""Rounds for which today's routes are trusted to stay as they are."""
LEASE_WAR = 7_000
"""What a lease loses for each rival after the first, as they crowd in behind it."""
RIVALRY = 0.7
"""The share of rivals' waiting jets that will take a circle first."""
BATCH = 5
"""The most jets worth buying at once: about as many as can enter service in a lap."""


class Outlook:
    """One seat's estimates. A value is in dollars of lead over the average rival."""

    def __init__(self, view: AirportState, seat: Seat) -> None:
        self.view, self.seat, self.airline = view, seat, view.airlines[seat]
        self.rules = view.rules
        seats = view.in_business()
        self._payouts = PAYS * len(seats)
        self._lease_war = LEASE_WAR * (len(seats) - 2)
        self._spite = 1 / max(len(seats) - 1, 1)
        to_target = min(
            (view.target - view.worth(other)) / max(earnings.income(view, other) * self._payouts, 5_000)
            for other in seats
        )
        self.rounds_left = max(min(to_target, view.last_round - view.round + 0.5), 0.5)
        self._trusted = min(self.rounds_left, FORESIGHT)
        self._to_year = (len(TRACK) - self.airline.square) / AVERAGE_ROLL + 0.5

    @property
    def headroom(self) -> int:
        """What the airline could spend and still meet End of Year and the worst card, without a sale."""
        airline, most_loans = self.airline, self.rules.most_loans
        balances = (airline.in_assembly + airline.on_order) * self.rules.balance
        dues = most_loans * self.rules.interest + airline.leases * self.rules.lease_fee + balances
        return airline.cash + (most_loans - airline.loans) * self.rules.loan - dues - WORST_CARD

    def per_round(self, place: Place, by: int) -> float:
        own, rivals = earnings.change(self.view, self.seat, place, by)
        return (own - self._spite * rivals) * self._payouts - (by * UPKEEP if place in ROUTES else 0)

    def move(self, source: Place, route: str) -> float:
        rate = self.per_round(source, -1) + self.per_round(route, 1)
        return rate * self._trusted - self._start_up(route)

    def lease(self, route: str) -> float:
        """Value a lease that is kept to the next End of Year, and renewed for as long as that pays."""
        rate, first = self.per_round(route, 1), min(self._to_year, self._trusted)
        renewals = max(rate - self.rules.lease_fee / LAP, 0) * (self._trusted - first)
        return rate * first + renewals - self.rules.lease_fee - self._start_up(route) - self._lease_war

    def renewal(self, place: Place) -> float:
        """Value keeping a leased jet for another lap."""
        rate = -self.per_round(place, -1) if place in ROUTES else self._openings[0][0]
        return rate * min(LAP + 1, self.rounds_left) - self.rules.lease_fee

    def buy_out(self, route: str) -> float:
        fare = ROUTES[route].fare(len(self.view.routes[route]))
        swing = (fare * self._payouts - UPKEEP) * self.rounds_left - (
            self.rules.buy_out_price - self.rules.jet_value
        )
        return swing * (1 + self._spite) - self._start_up(route)

    def orders(self) -> int:
        """How many jets are worth ordering now. One order a lap is enough."""
        return 0 if self.airline.on_order else self._worth_buying(self._to_year + LAP)

    def options(self) -> int:
        return self._worth_buying(self._to_year)

    def next_jet(self) -> float:
        """Value one more jet in the hangar, with its resale."""
        return self.rules.jet_value + max(self._extra_jet(self.airline.hangar, self.airline.hangar), 0)

    def _worth_buying(self, wait: float) -> int:
        idle = {seat: self._waiting(seat) for seat in self.view.in_business()}
        own = idle.pop(self.seat)
        # Rivals' jets will fill circles too, but only one a turn can enter service.
        count = 0
        while count < BATCH:
            ahead = own + count + round(RIVALRY * sum(min(jets, own + count + 2) for jets in idle.values()))
            if (
                self._extra_jet(ahead, wait + count)
                <= self.rules.down_payment + self.rules.balance - self.rules.jet_value
            ):
                break
            count += 1
        return count

    def _waiting(self, seat: Seat) -> int:
        """Jets that the airline will want a circle for."""
        airline = self.view.airlines[seat]
        return self.view.fleet(seat) - self.view.in_service(seat) + airline.on_order + airline.in_assembly

    def _extra_jet(self, ahead: int, wait: float) -> float:
        """The fares of a jet that enters service in `wait` rounds, behind `ahead` others."""
        rate, start_up = self._openings[min(ahead, len(self._openings) - 1)]
        return rate * max(self.rounds_left - wait, 0) - start_up

    @cached_property
    def _openings(self) -> list[tuple[float, int]]:
        """(Value a round, start-up) of every open circle, best first, and then of no circle at all."""
        circles = [(0.0, 0)]
        for route, jets in self.view.routes.items():
            for more in range(CIRCLES - len(jets)):
                rate = self.per_round(route, more + 1) - self.per_round(route, more)
                circles.append((max(rate, 0), 0 if more or self.seat in jets else self.rules.start_up))
        return sorted(circles, key=lambda circle: circle[1] - circle[0] * self._trusted)

    def _start_up(self, route: str) -> int:
        return fleet.start_up_cost(self.view, self.seat, route)
