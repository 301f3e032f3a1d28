"""The three plans that 1.0 stored. Each is read as a part of the seat's flight plan."""

from collections.abc import Sequence
from typing import Literal

from games.airport.cruise import Cruise
from games.airport.plan_lines import PlannedStep, split_lines
from games.airport.plans import FlightPlan
from games.orders import FormerPlan, Plan


class StoredOpening(FormerPlan):
    type: Literal["opening"] = "opening"
    routes: list[str]

    def merged_into(self, plans: Sequence[Plan]) -> FlightPlan:
        return _flight_plan(plans).but(opening=self.routes)


class StoredTurns(FormerPlan):
    type: Literal["turns"] = "turns"
    legs: list[PlannedStep]
    then: Cruise | None = None

    def merged_into(self, plans: Sequence[Plan]) -> FlightPlan:
        return _flight_plan(plans).but(lines=split_lines(self.legs), cruise=self.then)


class StoredCruise(FormerPlan, Cruise):
    type: Literal["cruise"] = "cruise"

    def merged_into(self, plans: Sequence[Plan]) -> FlightPlan:
        plan = _flight_plan(plans)
        return plan.but(cruise=plan.cruise or Cruise.model_validate(self.model_dump()))


FORMER_PLANS = (StoredOpening, StoredTurns, StoredCruise)


def _flight_plan(plans: Sequence[Plan]) -> FlightPlan:
    return next((plan for plan in plans if isinstance(plan, FlightPlan)), FlightPlan(halts=True))
