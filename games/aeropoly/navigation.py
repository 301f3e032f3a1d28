"""Where a plane would end up. Nothing here changes the position."""

from functools import cache
from itertools import product
from typing import NamedTuple

from games.aeropoly.box import AIRCRAFT, BARRIERS, BOARD, CARDS, CORNERS, FINISH, GO, Barrier
from games.aeropoly.state import AeropolyState, Plane
from games.model import Seat, reused

AIRPORT_CAPACITY = 2
REROUTE_AIRPORTS = 3
GIVE_WAY_SPACES = 2


class Landing(NamedTuple):
    space: int
    passed: tuple[tuple[int, Barrier], ...]
    prey: tuple[Seat, ...]


_landing = reused(Landing)


def traffic(view: AeropolyState, seat: Seat, space: int) -> tuple[Barrier | None, tuple[Seat, ...]]:
    """What keeps the seat's plane from landing on a space, and whom it would eat there."""
    planes = view.planes
    aircraft = planes[seat].aircraft
    if barrier := BARRIERS[aircraft][space]:
        return barrier, ()
    if BOARD[space].kind != "airport":
        return None, ()
    parked = [s for s, plane in enumerate(planes) if plane.space == space and s != seat and not plane.seized]
    if parked and AIRCRAFT[planes[parked[0]].aircraft].heavy != AIRCRAFT[aircraft].heavy:
        return (None, tuple(parked)) if _may_eat(view, seat, space, len(parked)) else ("full", ())
    return "full" if len(parked) >= AIRPORT_CAPACITY else None, ()


def _may_eat(view: AeropolyState, seat: Seat, space: int, planes: int) -> bool:
    if view.rules.eating == "pairs":
        return planes == AIRPORT_CAPACITY and not (seat == view.mover and space in view.spared)
    return view.rules.eating == "always"


def landing(view: AeropolyState, seat: Seat, die: int) -> Landing:
    """Where a die leads, past any airports that turn the plane away."""
    space = min(view.planes[seat].space + die, FINISH)
    passed: tuple[tuple[int, Barrier], ...] = ()
    while True:
        barrier, prey = traffic(view, seat, space)
        if not barrier:
            return _landing(space, passed, prey)
        passed += ((space, barrier),)
        space += 1


def playable_dice(view: AeropolyState) -> tuple[int, ...]:
    """Return the dice that the mover may play, lowest first. A closed airport leaves only the lower."""
    low, high = sorted(view.dice)
    return (low,) if diverted(view) else _playable(view, low, high)


def _playable(view: AeropolyState, low: int, high: int) -> tuple[int, ...]:
    """Return just one die if both lead to the same place, or if the rules bar the one that cannot land."""
    if low == high:
        return (low,)
    lower = landing(view, view.mover, low)
    if view.rules.must_land and bool(lower.passed) != bool(landing(view, view.mover, high).passed):
        return (high,) if lower.passed else (low,)
    return (low,) if lower.space >= min(view.plane.space + high, FINISH) else (low, high)


def sparing_dice(view: AeropolyState) -> list[int]:
    """Return the playable dice that lead to a pair which the mover may decline to eat."""
    if view.rules.eating != "pairs":
        return []
    return [die for die in playable_dice(view) if landing(view, view.mover, die).prey]


def winning_odds(view: AeropolyState) -> float:
    """Return the chance that one more throw takes the mover home."""
    winning = set(winning_dice(view, view.mover))
    throws = [sorted(dice) for dice in product(range(1, 7), repeat=2)]
    return sum(bool(winning & set(_playable(view, *dice))) for dice in throws) / len(throws)


def diverted(view: AeropolyState) -> bool:
    return view.throw == "turn" and CARDS[view.drawn[0]].effect == "divert"


def winning_dice(view: AeropolyState, seat: Seat) -> list[int]:
    if landing(view, seat, 6).space < FINISH:
        return []
    return [die for die in range(1, 7) if landing(view, seat, die).space == FINISH]


@cache
def reroute_target(aircraft: str, space: int) -> int:
    """Return the space three airports back: Class C for a single, Class B for a heavy, or else Go."""
    airspace = "B" if AIRCRAFT[aircraft].heavy else "C"
    behind = [at for at in range(space) if BOARD[at].airspace == airspace]
    return behind[-REROUTE_AIRPORTS] if len(behind) >= REROUTE_AIRPORTS else GO


def retreat(view: AeropolyState, seat: Seat, target: int) -> int:
    """Where going back ends: it never stops at a closed or full airport, or among prey."""
    space = max(target, GO)
    while any(traffic(view, seat, space)):
        space -= 1
    return space


def give_way_space(view: AeropolyState) -> int:
    return retreat(view, view.mover, view.plane.space - GIVE_WAY_SPACES)


def corners_due(plane: Plane, end: int) -> list[int]:
    return [corner for corner in CORNERS if plane.space < corner <= end and corner not in plane.corners]


def cash_on_arrival(view: AeropolyState, plane: Plane, end: int) -> int:
    return plane.cash + view.rules.corner_money * len(corners_due(plane, end))


def would_default(view: AeropolyState, plane: Plane, end: int) -> bool:
    """Return whether flying to that space brings a bill that neither cash nor cards can meet."""
    space = BOARD[end]
    means = cash_on_arrival(view, plane, end) + view.rules.card_value * len(plane.cards)
    return space.kind == "fee" and means < space.fee
