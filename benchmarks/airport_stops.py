"""How often a four-player quick game of Airport stops for a person, with and without plans.

Each player looks in once between 07:00 and 10:00 and once between 18:00 and 23:00, and chooses what the
captain would. A planner also leaves plans on every visit, so every purchase and jet move is still their own.

    python -m benchmarks.airport_stops [GAMES]
"""

import sys
from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import median

from games.airport import actions as do
from games.airport import earnings, fleet
from games.airport.game import AIRPORT
from games.airport.plans import CRUISE_DROP, Cruise, NextTurns, Opening, PlannedAction
from games.airport.state import AirportState
from games.autoplay import Crew, advance, fly
from games.chance import Chance, derive_seed
from games.model import Decision, Seat, Turn
from games.orders import Orders
from games.table import Table

PLAYERS = 4
STYLES = {
    "no plans": None,
    "plans, cruise stopping at any drop": (0, False),
    "plans, default cruise": (CRUISE_DROP, False),
    "plans, cruise with routes for hangar jets": (CRUISE_DROP, True),
}


def visits(rng: Random) -> Iterator[tuple[float, Seat]]:
    for day in count():
        windows = ((7, 10), (18, 23))
        yield from sorted((day + rng.uniform(*w) / 24, seat) for w in windows for seat in range(PLAYERS))


def leave_plans(view: AirportState, seat: Seat, orders: Orders, drop: int, dispatch: bool) -> None:
    orders.plans = [Opening()] if view.phase == "place" else []
    ahead = view.model_copy(deep=True)
    if view.phase != "place" and (steps := next_turn(ahead, seat)):
        orders.leave(NextTurns.of(view, seat, steps))
    airline, routes = ahead.airlines[seat], []
    for _ in range(dispatch * (airline.hangar + airline.in_assembly + sum(airline.maintenance.values()))):
        if open_routes := fleet.open_routes(ahead):
            routes.append(max(open_routes, key=lambda route: earnings.gain(ahead, seat, None, route)))
            ahead.routes[routes[-1]].append(seat)
    orders.leave(Cruise.of(view, seat, drop=drop, dispatch=routes))


def next_turn(ahead: AirportState, seat: Seat) -> list[PlannedAction]:
    """What the player would do before rolling, were it their turn now."""
    ahead.current, ahead.phase, ahead.moved = seat, "turn", False
    decision, steps = Decision(0, seat, "turn"), []
    while True:
        step = AIRPORT.pilots["captain"](ahead, decision, AIRPORT.choices(ahead, decision), Random(0))
        if isinstance(step, do.Roll) or not isinstance(step, PlannedAction):
            return steps
        AIRPORT.apply(ahead, seat, step, Turn(Chance(b"")))
        steps.append(step)


def play(seed: int, style: tuple[int, bool] | None) -> tuple[int, float]:
    """Stops, and days."""
    table, _ = Table.start(AIRPORT, AIRPORT.setup(PLAYERS, "quick"), derive_seed(seed))
    crews, rng, stops = [Crew() for _ in range(PLAYERS)], Random(seed), 0
    for day, seat in visits(rng):
        stops += table.blocking(seat) is not None
        while True:
            while decision := table.blocking(seat):
                table.apply(seat, fly(table, decision, "captain", rng))
                crews[seat].orders.halted = None
            if style and not table.state.over:
                leave_plans(table.state, seat, crews[seat].orders, *style)
            list(advance(table, crews, "async", rng, turns=10_000))
            if not table.blocking(seat):
                break
        if table.state.over:
            return stops, day
    raise AssertionError("visits never end")


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    for name, style in STYLES.items():
        stops, days = zip(*(play(seed, style) for seed in range(games)), strict=True)
        print(f"{name}: median {median(stops):.0f} stops, {median(days):.1f} days")
