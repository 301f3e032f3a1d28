"""Jumbo Jet's kinds of decision with their standing orders, and the plan for the flight in the air."""

from collections.abc import Sequence
from typing import Literal, Self

from games.jumbojet.actions import BID, DEBT, LANDING, ROLL, Bid, KeepRights, SellToBank, TakePayment
from games.jumbojet.board import CITIES, MOST_RIGHTS, SCHEDULES, jumbos
from games.jumbojet.flying import runway_fee, schedule_of
from games.jumbojet.rights import check_for_sale
from games.jumbojet.state import JumboState
from games.model import Action, Decision, IllegalAction, Seat
from games.orders import Answer, Halt, Kind, Plan


def _keep(view: JumboState, decision: Decision, choices: Sequence[Action]) -> Action | None:
    """Keep the rights, unless that needs a sale to make room or to pay the runway fee."""
    airline = view.airlines[decision.seat]
    return KeepRights() if KeepRights() in choices and airline.cash >= runway_fee(airline) else None


def _keep_bargains(view: JumboState, decision: Decision, choices: Sequence[Action]) -> Action | None:
    airline = view.airlines[decision.seat]
    schedule = schedule_of(airline)
    if airline.with_rights(schedule.id).fees - airline.fees < schedule.payment:
        return TakePayment()
    return _keep(view, decision, choices)


def _sell_lowest_fee(view: JumboState, decision: Decision, choices: Sequence[Action]) -> Action | None:
    airline = view.airlines[decision.seat]
    sales = [choice for choice in choices if isinstance(choice, SellToBank)]
    return min(sales, key=lambda sale: (airline.fee(sale.city), -airline.bank_price(sale.city)), default=None)


KINDS = (
    Kind(ROLL, "Rolling", "roll", (Answer("roll", "Roll for me", lambda _, __, only: only[0]),)),
    Kind(
        LANDING,
        "Keep or cash",
        "keep the landing rights or take the payment",
        (
            Answer("cash", "Always take the payment", lambda *_: TakePayment()),
            Answer("keep", "Keep, unless I would have to sell", _keep),
            Answer("bargains", "Keep if my fees rise by the payment or more", _keep_bargains),
        ),
    ),
    Kind(
        DEBT,
        "Forced sales",
        "sell landing rights to pay your debt",
        (Answer("lowest_fee", "Sell the lowest fee to the bank", _sell_lowest_fee),),
    ),
    Kind(
        BID,
        "Auctions",
        "bid or pass",
        (Answer("pass", "Pass", lambda _, decision, __: Bid(auction=decision.ref)),),
    ),
)


class LandingPlan(Plan):
    """Keep-or-cash, settled before the plane lands, with the position in which it was settled."""

    type: Literal["landing"] = "landing"
    keep: bool
    sell: str | None = None
    schedule: str
    flights: int
    """Flights completed before this one."""
    neighbours: list[str]
    """The airline's rights on the destination's continent."""
    cash: int

    @classmethod
    def make(cls, view: JumboState, seat: Seat, *, keep: bool, sell: str | None = None) -> Self:
        if reason := nothing_to_plan(view, seat):
            raise IllegalAction(reason)
        airline = view.airlines[seat]
        schedule, must_sell = schedule_of(airline), keep and len(airline.rights) >= MOST_RIGHTS
        if sell is not None:
            if not must_sell:
                raise IllegalAction("Name a right to sell only to make room for another.")
            check_for_sale(view, seat, sell)
        elif must_sell:
            raise IllegalAction(
                f"You hold {MOST_RIGHTS} landing rights, the limit. Name the one to sell when you land."
            )
        return cls(
            keep=keep,
            sell=sell,
            schedule=schedule.id,
            flights=airline.flights,
            neighbours=airline.rights_on(CITIES[schedule.destination].continent),
            cash=airline.cash,
        )

    def describe(self, view: JumboState) -> str:
        schedule = SCHEDULES[self.schedule]
        city = CITIES[schedule.destination]
        changed = f"your rights in {city.continent} have changed"
        if not self.keep:
            return f"Take {jumbos(schedule.payment)} for {city.name} when you land. I ask if {changed}."
        sale = f", selling {CITIES[self.sell].name}" if self.sell else ""
        return (
            f"Keep the rights to {city.name} when you land{sale}. I ask if {changed}, "
            f"your cash is below {jumbos(self.cash // 2)}, or keeping would force another sale."
        )

    def is_for(self, view: JumboState, seat: Seat) -> bool:
        """Return whether it was left for the flight that the seat is flying or has just landed."""
        airline = view.airlines[seat]
        flights = self.flights + 1 if view.has_landed(seat) else self.flights
        return airline.schedule == self.schedule and airline.flights == flights

    def follow(self, view: JumboState, decision: Decision, choices: Sequence[Action]) -> Action | Halt | None:
        if not self.is_for(view, decision.seat):
            # A rival marked the city first, so that flight could only be cashed.
            self.spent = True
            return None
        if decision.kind != LANDING:
            return None
        if change := self._what_changed(view, decision.seat, choices):
            return Halt(change)
        self.spent = True
        return KeepRights(sell=self.sell) if self.keep else TakePayment()

    def _what_changed(self, view: JumboState, seat: Seat, choices: Sequence[Action]) -> str | None:
        airline = view.airlines[seat]
        city = CITIES[SCHEDULES[self.schedule].destination]
        if airline.rights_on(city.continent) != self.neighbours:
            return f"Your rights in {city.continent} have changed since you planned for {city.name}."
        if not self.keep:
            return None
        if KeepRights(sell=self.sell) not in choices:
            return f"The rights you hold have changed since you planned to keep {city.name}."
        if airline.cash < self.cash // 2:
            was, now = jumbos(self.cash), jumbos(airline.cash)
            return f"Your cash has fallen from {was} to {now} since you planned to keep {city.name}."
        if airline.cash + (airline.bank_price(self.sell) if self.sell else 0) < runway_fee(airline):
            return f"If you keep {city.name}, you must sell a right to pay for your next schedule."
        return None


def nothing_to_plan(view: JumboState, seat: Seat) -> str | None:
    """Why the seat has no keep-or-cash to settle ahead."""
    airline = view.airlines[seat]
    if view.over or airline.schedule is None:
        return "You have no flight in the air."
    schedule = SCHEDULES[airline.schedule]
    if view.has_landed(seat):
        return "You have already landed: keep the rights or take the payment now."
    if schedule.world_trip:
        return "A World Trip pays money only, so there is nothing to plan."
    if view.owner(schedule.destination) is not None:
        return f"{CITIES[schedule.destination].name} is already marked, so this flight pays money only."
    return None
