"""How the ace judges Airport: by what each airline will be worth when the first of them nears the target.

Routes pay about the same in all however many jets fly them, so the game is a race for a share of the circles.
"""

from collections.abc import Sequence
from heapq import nlargest
from math import sqrt
from typing import NamedTuple

from games.airport import actions as do
from games.airport import earnings, fleet
from games.airport.board import BASES, CIRCLES, HANGAR, ROUTES, TRACK
from games.airport.outlook import AVERAGE_ROLL, LAP, PAYS, UPKEEP
from games.airport.state import Airline, AirportState
from games.evaluation import Evaluation, Figure, Option
from games.model import Action, Decision, Seat
from games.offers import MakeOffer

UNIT = 100_000
"""Features count dollars in these."""
ALL_CIRCLES = CIRCLES * len(ROUTES)
LONGEST = 40
"""Rounds beyond which the end is simply far off."""
LARGEST_ORDER = 7
"""Jets in one lap. No more can enter service before the next arrive."""
NEAR_YEAR = 12
"""The furthest that one roll goes."""
_FARES = {code: (0, *route.fares) for code, route in ROUTES.items()}
_REACHES = [sum(a + b >= far for a in range(1, 7) for b in range(1, 7)) / 36 for far in range(len(TRACK) + 1)]
"""The chance that one roll covers this many squares."""
_GROUNDED = {route for base in BASES.values() for route in base.routes}
_LANDS_ON = [
    [
        sum(TRACK[(square + a + b) % len(TRACK)].name == route for a in range(1, 7) for b in range(1, 7)) / 36
        for route in ROUTES
    ]
    for square in range(len(TRACK))
]
"""From each square, the chance that one roll pays each route."""


class Features(NamedTuple):
    """Sums of money are divided by the spread of luck that is still to come."""

    worth: float
    worth_at_the_end: float
    fares_in_sight: float
    short_of_target: float
    at_target: float
    first_at_target: float
    turns_to_wait: float
    fares_soon: float
    fares_as_they_are: float
    fares_as_routes_fill: float
    fares_on_full_routes: float
    fares_with_new_jets: float
    jets_in_service: float
    routes_started: float
    routes_at_risk: float
    lone_jets_at_risk: float
    jets_idle: float
    jets_in_assembly: float
    jets_on_order: float
    jets_beyond_use: float
    jets_waiting_squared: float
    jets_to_place: float
    leases_due: float
    leases_soon: float
    leases_to_renew: float
    leases_against_fares: float
    leases_to_replace: float
    loans_due: float
    loans_to_carry: float
    money_to_invest: float
    money_short: float
    on_strike: float


def _rivals_fares(view: AirportState, seat: Seat) -> int:
    return sum(earnings.income(view, rival) for rival in view.in_business() if rival != seat)


def _jets(view: AirportState, seat: Seat) -> int:
    return view.fleet(seat) + view.airlines[seat].on_order + view.airlines[seat].in_assembly


def _dues(view: AirportState, seat: Seat) -> int:
    return view.airlines[seat].leases * view.rules.lease_fee + view.airlines[seat].loans * view.rules.interest


class AirportEvaluation(Evaluation[AirportState]):
    feature_names = Features._fields
    samples = 12
    shortlist = 2
    throws = (do.ROLL,)
    figures = (
        Figure("fares", earnings.income, 1_000),
        Figure("jets", _jets, 1),
        Figure("dues", _dues, -1_000),
        Figure("worth", AirportState.worth, 1_000),
        Figure("rivals_fares", _rivals_fares, -1_000),
    )

    def features(self, view: AirportState) -> Sequence[Features | None]:
        forecast = _Forecast(view)
        return [
            forecast.features(seat, airline) if airline.out is None else None
            for seat, airline in enumerate(view.airlines)
        ]

    def needs_futures(self, view: AirportState, seat: Seat) -> bool:
        return len(TRACK) - view.airlines[seat].square <= NEAR_YEAR

    def options(self, view: AirportState, decision: Decision, choices: Sequence[Action]) -> list[Option]:
        if choices[0] == do.ANNOUNCE or decision.kind == "debt":
            return [(choices[0],)]
        if decision.kind == "turn":
            return [
                (do.ROLL,),
                *((*steps, do.ROLL) for steps in _before_rolling(view, decision.seat, choices)),
            ]
        if decision.kind == "delivery":
            airline = view.airlines[decision.seat]
            jets = airline.in_assembly
            short = airline.cash < jets * view.rules.balance
            on_credit = [(do.BORROW, do.TakeDelivery(count=jets))] if short and do.BORROW in choices else []
            return [*((choice,) for choice in choices if isinstance(choice, do.TakeDelivery)), *on_credit]
        return super().options(view, decision, [c for c in choices if not isinstance(c, do.SellJet)])

    def trades(self, view: AirportState, decision: Decision) -> list[Action]:
        seat = decision.seat
        if not view.airlines[seat].hangar or not view.owned(seat):
            return []
        return [
            MakeOffer(to=rival, give=HANGAR, price=price)
            for rival in view.in_business()
            for price in (20_000, 30_000, 40_000)
            if rival != seat and price <= view.airlines[rival].cash
        ]


def _before_rolling(view: AirportState, seat: Seat, choices: Sequence[Action]) -> list[Option]:
    airline = view.airlines[seat]
    priced: list[tuple[Action, int]] = _jet_moves(view, seat) if view.may_move(seat) else []
    found: list[Option] = []
    # An order placed early in the lap arrives no sooner, and leases and loans cost nothing until it ends.
    if len(TRACK) - airline.square <= NEAR_YEAR:
        sizes = range(1, LARGEST_ORDER + 1 - airline.on_order)
        priced += [(do.OrderJets(count=count), count * view.rules.down_payment) for count in sizes]
        if airline.leases:
            found.append((do.EndLease(source=earnings.least_missed(view, seat)),))
        # With less, it might repay what it had just borrowed.
        if do.REPAY in choices and airline.cash >= view.rules.loan + LARGEST_ORDER * view.rules.down_payment:
            found.append((do.REPAY,))
    for step, price in priced:
        if price <= airline.cash:
            found.append((step,))
        elif do.BORROW in choices and price <= airline.cash + view.rules.loan:
            found.append((do.BORROW, step))
    return found


def _jet_moves(view: AirportState, seat: Seat) -> list[tuple[Action, int]]:
    """Return the few moves and leases that gain most on the rivals, each with its price."""
    seats = view.in_business()
    payouts = dict(zip(ROUTES, _payouts_in_sight(view, seats), strict=True))

    def lead(route: str, by: int) -> float:
        own, theirs = earnings.change(view, seat, route, by)
        return own - theirs / (len(seats) - 1)

    start_up = {route: fleet.start_up_cost(view, seat, route) for route in fleet.open_routes(view)}
    gains = {route: lead(route, 1) for route in start_up}
    best = sorted(gains, key=lambda route: start_up[route] / 2 - gains[route] * (2 + payouts[route]))[:3]
    if view.airlines[seat].hangar:
        return [(do.MoveJet(source=HANGAR, route=route), start_up[route]) for route in best]
    found: list[tuple[Action, int]] = [
        (do.LeaseJet(route=route), view.rules.lease_fee + start_up[route]) for route in best[:2]
    ]
    losses = {route: lead(route, -1) for route, jets in view.routes.items() if seat in jets}
    pairs = [(source, route) for source in losses for route in gains if source != route]
    moves: dict[tuple[str, str], float] = {}
    # The best for the next roll or so, and the best for a long stay.
    for later in (0.25, 2):
        merits = {
            (a, b): losses[a] * (later + payouts[a]) + gains[b] * (later + payouts[b]) - start_up[b]
            for a, b in pairs
        }
        moves |= {
            pair: merits[pair] for pair in nlargest(2, merits, key=merits.__getitem__) if merits[pair] > 0
        }
    return found + [(do.MoveJet(source=source, route=route), start_up[route]) for source, route in moves]


def _payouts_in_sight(view: AirportState, seats: Sequence[Seat]) -> list[float]:
    """Return how often each route should pay in the next round, from where the tokens stand."""
    return list(map(sum, zip(*[_LANDS_ON[view.airlines[seat].square] for seat in seats], strict=True)))


class _Forecast:
    """What all airlines' features share: today's fares, the jets to come, and the rounds that are left."""

    def __init__(self, view: AirportState) -> None:
        self.view, airlines = view, view.airlines
        self.seats = seats = view.in_business()
        self.payouts = PAYS * len(seats) / UNIT
        count = len(airlines)
        self.jets, self.started = jets, started = [0] * count, [0] * count
        self.now, self.filling, self.full = now, filling, full = [0] * count, [0] * count, [0] * count
        self.in_sight, self.at_risk, self.lone_at_risk = [0.0] * count, [0] * count, [0] * count
        for (code, owners), payouts in zip(view.routes.items(), _payouts_in_sight(view, seats), strict=True):
            fares, flying = _FARES[code], len(owners)
            fare, later = fares[flying], fares[min(max(flying + 1, fares[1] // 8_000), CIRCLES)]
            for seat in set(owners):
                own = owners.count(seat)
                jets[seat] += own
                started[seat] += 1
                now[seat] += own * fare
                filling[seat] += own * later
                full[seat] += own * fares[CIRCLES]
                self.in_sight[seat] += own * fare * (payouts - PAYS * len(seats))
                if code in _GROUNDED:
                    self.at_risk[seat] += 1
                    self.lone_at_risk[seat] += own == 1
        self.flying = sum(jets)
        self.idle = [a.hangar + sum(a.maintenance.values()) for a in airlines]
        self.to_year = [(len(TRACK) - a.square) / AVERAGE_ROLL + 0.5 for a in airlines]
        self.worth = [view.worth(seat) for seat in range(count)]
        self.pot = max(sum(now), 340_000)
        self.rounds = self._rounds_left()
        self.earned, self.used = self._fares_with_new_jets()

    def _rounds_left(self) -> float:
        view, even = self.view, self.pot / len(self.seats)
        shortest = float(min(LONGEST, view.last_round - view.round + 0.5))
        for seat in self.seats:
            fares = (2 * self.now[seat] + even) / 3 if view.round else even
            rate = max(fares * self.payouts * UNIT * 0.9 - UPKEEP * self.jets[seat], 5_000)
            shortest = min(shortest, (view.target - self.worth[seat]) / rate)
        return max(shortest, 0)

    def _fares_with_new_jets(self) -> tuple[list[float], list[float]]:
        """Return each seat's fares to the end as jets enter service, and how many find a circle in time."""
        airlines, free = self.view.airlines, ALL_CIRCLES - self.flying
        earned, entered = [0.0] * len(airlines), [0.0] * len(airlines)
        fare = self.pot / max(self.flying, 20)
        for part in (1 / 6, 1 / 2, 5 / 6):
            then = self.rounds * part
            for seat in self.seats:
                airline, since = airlines[seat], then - self.to_year[seat]
                # One jet a turn can enter service.
                built = min(max(since - LAP, 0), airline.on_order) + airline.in_assembly
                entered[seat] = airline.to_place + min(then + 1, self.idle[seat] + min(max(since, 0), built))
            wanted = sum(entered)
            room = min(free / wanted, 1) if wanted else 1
            shares = [now + new * room * fare for now, new in zip(self.now, entered, strict=True)]
            scale = self.pot / max(sum(shares), 1) * self.rounds / 3
            for seat in self.seats:
                earned[seat] += shares[seat] * scale
        return earned, [new * room for new in entered]

    def features(self, seat: Seat, airline: Airline) -> Features:
        view, rounds, idle, to_year = self.view, self.rounds, self.idle[seat], self.to_year[seat]
        weight = 1 / sqrt(rounds + 1)
        money, fares = weight / UNIT, weight * self.payouts
        jet = weight / 10
        after_year = max(rounds - to_year, 0) / LAP
        worth, leases = self.worth[seat], airline.leases
        building = airline.in_assembly + airline.on_order
        waiting = idle + building
        wait = (seat - view.current) % len(view.airlines)
        due = _REACHES[len(TRACK) - airline.square]
        free = 1 - self.flying / ALL_CIRCLES
        spare = (
            airline.cash
            + (view.rules.most_loans - airline.loans) * view.rules.loan
            - building * view.rules.balance
            - leases * view.rules.lease_fee
        )
        reached = worth >= view.target
        return Features(
            worth=worth * money,
            worth_at_the_end=worth * money * weight,
            fares_in_sight=self.in_sight[seat] * money * (1 + weight),
            short_of_target=min(max(view.target - worth, 0) / UNIT, 0.5),
            at_target=reached,
            first_at_target=reached and self._first_at_target() == seat,
            turns_to_wait=wait / len(view.airlines) * weight * weight,
            fares_soon=self.now[seat] * min(rounds + 0.5, 3) * fares,
            fares_as_they_are=self.now[seat] * rounds * fares,
            fares_as_routes_fill=self.filling[seat] * rounds * fares,
            fares_on_full_routes=self.full[seat] * rounds * fares,
            fares_with_new_jets=self.earned[seat] * fares,
            jets_in_service=self.jets[seat] * rounds / LAP * jet,
            routes_started=self.started[seat] * free * min(rounds / 10, 1) * jet,
            routes_at_risk=self.at_risk[seat] * rounds / LAP * jet,
            lone_jets_at_risk=self.lone_at_risk[seat] * rounds / LAP * jet,
            jets_idle=idle * free * rounds / LAP * jet,
            jets_in_assembly=airline.in_assembly * free * after_year * jet,
            jets_on_order=airline.on_order * free * max(after_year - 1, 0) * jet,
            jets_beyond_use=max(waiting - self.used[seat], 0) * min(after_year, 1) * jet,
            jets_waiting_squared=waiting * waiting / 10 * after_year * jet,
            jets_to_place=airline.to_place * rounds / LAP * jet,
            leases_due=leases * due * jet if not wait else 0,
            leases_soon=leases * min(after_year, 1) * jet,
            leases_to_renew=leases * after_year * jet,
            leases_against_fares=leases * after_year * free * jet,
            leases_to_replace=min(leases, waiting) * max(after_year - 1, 0) * jet,
            loans_due=airline.loans * due * jet if not wait else 0,
            loans_to_carry=airline.loans * min(after_year, 2) * jet,
            money_to_invest=min(spare, UNIT) * free * rounds / LAP * money,
            money_short=max(30_000 - spare, 0) * money,
            on_strike=airline.on_strike * weight,
        )

    def _first_at_target(self) -> Seat:
        view = self.view
        reached = [seat for seat in self.seats if self.worth[seat] >= view.target]
        return min(
            reached, key=lambda seat: (seat - view.current - (view.phase != "turn")) % len(view.airlines)
        )


EVALUATION = AirportEvaluation()
