"""Airport's implementation of `Game`."""

from collections.abc import Sequence
from types import MappingProxyType

from games.airport import actions as do
from games.airport import choices, narration, pilots, rules
from games.airport import events as ev
from games.airport.board import LAST_ROUND, TARGETS
from games.airport.evaluation import EVALUATION
from games.airport.former_plans import FORMER_PLANS
from games.airport.house_rules import HOUSE_RULES, AirportRules
from games.airport.market import MARKET
from games.airport.orders import KINDS
from games.airport.plans import FlightPlan
from games.airport.state import AirportState
from games.contract import TIME_LIMIT, Game, Option, Statistic, random_pilot, stored_types
from games.formatting import format_money
from games.house_rules import Changes
from games.language import lazy, tr, trn
from games.model import Action, Ask, Decision, Event, Names, Seat, Setup, Standing, Turn, cached_ask, ranks
from games.orders import Orders
from games.story import Highlight, Line
from games.time_units import DAY


def _goal(target: int) -> str:
    return tr("First to {target}", target=format_money(target))


class Airport(Game[AirportState]):
    id = "airport"
    title = "Airport"
    tagline = lazy("Run an airline: pick routes, lease and buy jets, and get rich first.")
    version = 1
    players = range(2, 5)
    lengths = MappingProxyType({length: _goal(target) for length, target in TARGETS.items()})
    options = (
        Option(rules.ROUNDS, lazy("Round limit"), "count", 1, LAST_ROUND),
        Option(TIME_LIMIT, lazy("Time limit"), "seconds", 5 * 60, 90 * DAY),
    )
    house_rules = HOUSE_RULES
    names_seats = True
    statistics = (
        Statistic("worth", lazy("Richest airline"), "most", format_money),
        Statistic("fares", lazy("Biggest payout from one route"), "most", format_money),
        Statistic(
            "fleet", lazy("Largest fleet"), "most", lambda count: trn("{count} jet", "{count} jets", count)
        ),
        Statistic(
            "rounds",
            lazy("Fastest to the target"),
            "least",
            lambda count: trn("{count} round", "{count} rounds", count),
        ),
    )

    state_type = AirportState
    actions = stored_types(do, Action)
    events = stored_types(ev, Event)
    cash_reasons = ev.CASH_REASONS
    plans = (FlightPlan, *FORMER_PLANS)
    has_flight_plans = True
    kinds = KINDS
    pilots = MappingProxyType({"random": random_pilot, "passive": pilots.passive, "captain": pilots.captain})
    evaluation = EVALUATION
    market = MARKET

    def start(self, setup: Setup, turn: Turn) -> AirportState:
        return rules.start(setup, turn)

    def describe_length(self, length: str, house_rules: Changes) -> str:
        return _goal(AirportRules.model_validate(house_rules).target or TARGETS[length])

    def asks(self, state: AirportState) -> Sequence[Ask]:
        return (cached_ask(state.current, state.phase),)

    def choices(self, view: AirportState, decision: Decision) -> Sequence[Action]:
        return choices.answers(view, decision.seat)

    def anytime(self, view: AirportState, seat: Seat) -> Sequence[Action]:
        return choices.anytime(view, seat)

    def apply(self, state: AirportState, seat: Seat, action: Action, turn: Turn) -> None:
        rules.apply(state, seat, action, turn)

    def call_time(self, state: AirportState, turn: Turn) -> None:
        rules.call_time(state, turn)

    def top_up(self, view: AirportState, seat: Seat, orders: Orders) -> None:
        orders.leave(FlightPlan.filed_in(orders).topped_up(view, seat))

    def in_play(self, view: AirportState, seat: Seat) -> bool:
        return view.airlines[seat].out is None

    def standings(self, view: AirportState) -> Sequence[Standing]:
        keys = [
            (seat == view.winner, airline.out is None, airline.out or 0, view.worth(seat), airline.cash)
            for seat, airline in enumerate(view.airlines)
        ]
        return [self._standing(view, seat, rank) for seat, rank in enumerate(ranks(keys))]

    def story(self, events: Sequence[Event], view: AirportState, names: Names) -> list[Line]:
        return narration.narrate(events, view, names)

    def highlights(self, events: Sequence[Event], view: AirportState, names: Names) -> list[Highlight]:
        return narration.highlights(events, view, names)

    def _standing(self, view: AirportState, seat: Seat, rank: int) -> Standing:
        airline, worth = view.airlines[seat], view.worth(seat)
        stats = {"worth": worth, "fares": airline.best_fares, "fleet": airline.most_jets}
        if seat == view.winner and worth >= view.target:
            stats["rounds"] = view.round
        text = tr("worth {worth}", worth=self.money(worth)) if airline.out is None else tr("out of business")
        if seat == view.winner and any(view.worth(other) > worth for other in view.in_business()):
            text = tr("worth {worth}, and announced it first", worth=self.money(worth))
        return Standing(rank=rank, score=worth, text=text, stats=stats)


AIRPORT = Airport()
