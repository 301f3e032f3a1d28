"""The orders and plans of the players in `benchmarks.days`. A plan uses only what its maker can see."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from games.airport import actions as do
from games.airport import earnings, fleet, pilots
from games.airport.game import AIRPORT
from games.airport.plans import Cruise, NextTurns, Opening, PlannedAction
from games.airport.state import AirportState
from games.chance import Chance
from games.contract import Game
from games.jumbojet.actions import LANDING, KeepRights
from games.jumbojet.game import JUMBO_JET
from games.jumbojet.orders import LandingPlan, nothing_to_plan
from games.jumbojet.state import JumboState
from games.model import Decision, Seat, Turn
from games.orders import ASK, CAPTAIN, Order, Orders


@dataclass(frozen=True)
class PlayStyle:
    game: str
    name: str
    defaults: bool = True
    standing: Mapping[str, str] = field(default_factory=dict)
    plan: Callable[[Any, Seat, Orders], None] | None = None
    """Called at the end of each visit."""
    target: int | None = None
    """Days for the median game."""

    def orders(self, game: Game[Any]) -> Orders:
        answers = self.standing if self.defaults else dict.fromkeys(game.kind, ASK)
        standing = {kind: Order(answer=answer) for kind, answer in answers.items()}
        return Orders(lone_choice=self.defaults, standing=standing)


def plan_landing(view: JumboState, seat: Seat, orders: Orders) -> None:
    if not nothing_to_plan(view, seat):
        decision = Decision(0, seat, LANDING)
        choice = JUMBO_JET.pilots[CAPTAIN](view, decision, JUMBO_JET.choices(view, decision), Random(0))
        keep = isinstance(choice, KeepRights)
        orders.leave(LandingPlan.make(view, seat, keep=keep, sell=choice.sell if keep else None))


def plan_airline(view: AirportState, seat: Seat, orders: Orders, dispatch: bool = False) -> None:
    """The opening or the next turn, and then a cruise. With `dispatch`, a route for each jet on its way."""
    ahead, orders.plans = deepcopy(view), []
    if view.phase == "place":
        if routes := _opening(ahead, seat):
            orders.leave(Opening(routes=routes))
    elif steps := _next_turn(ahead, seat):
        orders.leave(NextTurns.of(view, seat, steps))
    airline, routes = ahead.airlines[seat], []
    for _ in range(dispatch * (airline.hangar + airline.in_assembly + sum(airline.maintenance.values()))):
        if open_routes := fleet.open_routes(ahead):
            routes.append(max(open_routes, key=lambda route: earnings.gain(ahead, seat, None, route)))
            ahead.routes[routes[-1]].append(seat)
    orders.leave(Cruise.of(view, seat, dispatch=routes))


def _opening(ahead: AirportState, seat: Seat) -> list[str]:
    routes = []
    for _ in range(ahead.airlines[seat].to_place):
        routes.append(pilots.best_placement(ahead, seat).route)
        ahead.routes[routes[-1]].append(seat)
    return routes


def _next_turn(ahead: AirportState, seat: Seat) -> list[PlannedAction]:
    """What the player would do before rolling, were it their turn now."""
    ahead.current, ahead.phase, ahead.moved = seat, "turn", False
    decision, steps = Decision(0, seat, "turn"), []
    while True:
        step = AIRPORT.pilots[CAPTAIN](ahead, decision, AIRPORT.choices(ahead, decision), Random(0))
        if isinstance(step, do.Roll) or not isinstance(step, PlannedAction):
            return steps
        AIRPORT.apply(ahead, seat, step, Turn(Chance(b"")))
        steps.append(step)


_ROUTINE_FLYING = {"die": "plain", "wild": "play", "air_force_one": "wild", "jail": "leave"}

PLAY_STYLES = (
    PlayStyle("jumbojet", "No orders", defaults=False),
    PlayStyle("jumbojet", "The defaults", target=4),
    PlayStyle("jumbojet", "Plans and orders", standing={"debt": "lowest_fee"}, plan=plan_landing),
    PlayStyle("aeropoly", "No orders", defaults=False),
    PlayStyle("aeropoly", "The defaults", target=7),
    PlayStyle("aeropoly", "Orders", standing=_ROUTINE_FLYING),
    PlayStyle("airport", "No orders", defaults=False),
    PlayStyle("airport", "The defaults"),
    PlayStyle("airport", "Plans and cruise", plan=plan_airline, target=14),
    PlayStyle(
        "airport", "Plans and cruise, with routes for hangar jets", plan=partial(plan_airline, dispatch=True)
    ),
)
