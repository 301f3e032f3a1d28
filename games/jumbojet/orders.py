"""Jumbo Jet's kinds of decision with their standing orders, and the plan for the flight in the air."""

from collections.abc import Sequence
from typing import Literal, Self

from games.formatting import JUMBOS, lazy_money
from games.jumbojet.actions import BID, DEBT, LANDING, ROLL, Bid, KeepRights, SellToBank, TakePayment
from games.jumbojet.board import CITIES, MOST_RIGHTS, SCHEDULES, jumbos
from games.jumbojet.flying import runway_fee, schedule_of
from games.jumbojet.rights import check_for_sale
from games.jumbojet.state import JumboState
from games.language import lazy, lazyc, tr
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
    Kind(
        ROLL,
        lazy("Rolling"),
        lazyc("follows a name and a comma, or a colon", "your turn to roll"),
        (Answer("roll", lazy("Roll for me"), lambda _, __, only: only[0]),),
    ),
    Kind(
        LANDING,
        lazy("Keep or cash"),
        lazyc(
            "follows a name and a comma, or a colon",
            "your turn to keep the landing rights or take the payment",
        ),
        (
            Answer("cash", lazy("Always take the payment"), lambda *_: TakePayment()),
            Answer("keep", lazy("Keep, unless I would have to sell"), _keep),
            Answer("bargains", lazy("Keep if my fees rise by the payment or more"), _keep_bargains),
        ),
    ),
    Kind(
        DEBT,
        lazy("Forced sales"),
        lazyc("follows a name and a comma, or a colon", "your turn to sell landing rights to pay your debt"),
        (Answer("lowest_fee", lazy("Sell the lowest fee to the bank"), _sell_lowest_fee),),
    ),
    Kind(
        BID,
        lazy("Auctions"),
        lazyc("follows a name and a comma, or a colon", "please bid or pass"),
        (Answer("pass", lazy("Pass"), lambda _, decision, __: Bid(auction=decision.ref)),),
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
                raise IllegalAction(tr("Name a right to sell only to make room for another."))
            check_for_sale(view, seat, sell)
        elif must_sell:
            raise IllegalAction(
                tr(
                    "You hold {most_rights} landing rights, the limit. Name the one to sell when you land.",
                    most_rights=MOST_RIGHTS,
                )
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
        if not self.keep:
            return tr(
                "Take {payment} for {city} when you land. I ask if your rights in {continent} have changed.",
                payment=jumbos(schedule.payment),
                city=city.name,
                continent=city.continent,
            )
        if self.sell:
            sold = CITIES[self.sell].name
            plan = tr("Keep the rights to {city} when you land, selling {sold}.", city=city.name, sold=sold)
        else:
            plan = tr("Keep the rights to {city} when you land.", city=city.name)
        return f"{plan} " + tr(
            "I ask if your rights in {continent} have changed, your cash is below"
            " {cash}, or keeping would force another sale.",
            continent=city.continent,
            cash=jumbos(self.cash // 2),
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
            return lazy(
                "Your rights in {continent} have changed since you planned for {city}.",
                continent=city.continent,
                city=city.name,
            )
        if not self.keep:
            return None
        if KeepRights(sell=self.sell) not in choices:
            return lazy("The rights you hold have changed since you planned to keep {city}.", city=city.name)
        if airline.cash < self.cash // 2:
            was, now = lazy_money(self.cash, JUMBOS), lazy_money(airline.cash, JUMBOS)
            return lazy(
                "Your cash has fallen from {was} to {now} since you planned to keep {city}.",
                was=was,
                now=now,
                city=city.name,
            )
        if airline.cash + (airline.bank_price(self.sell) if self.sell else 0) < runway_fee(airline):
            return lazy(
                "If you keep {city}, you must sell a right to pay for your next schedule.", city=city.name
            )
        return None


def nothing_to_plan(view: JumboState, seat: Seat) -> str | None:
    """Why the seat has no keep-or-cash to settle ahead."""
    airline = view.airlines[seat]
    if view.over or airline.schedule is None:
        return tr("You have no flight in the air.")
    schedule = SCHEDULES[airline.schedule]
    if view.has_landed(seat):
        return tr("You have already landed: keep the rights or take the payment now.")
    if schedule.world_trip:
        return tr("A World Trip pays money only, so there is nothing to plan.")
    if view.owner(schedule.destination) is not None:
        return tr(
            "{city} is already marked, so this flight pays money only.",
            city=CITIES[schedule.destination].name,
        )
    return None
