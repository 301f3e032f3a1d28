"""Where a plane would end up. Nothing here changes the position."""

from typing import NamedTuple

from games.aeropoly.box import AIRCRAFT, BARRIERS, BOARD, CARDS, CORNERS, FINISH, GO, Barrier
from games.aeropoly.state import CARD_VALUE, CORNER_MONEY, AeropolyState, Plane
from games.model import Seat

AIRPORT_CAPACITY = 2
REROUTE_AIRPORTS = 3
GIVE_WAY_SPACES = 2


class Landing(NamedTuple):
    space: int
    passed: tuple[tuple[int, Barrier], ...]
    prey: tuple[Seat, ...]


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
        return None, tuple(parked)
    return "full" if len(parked) >= AIRPORT_CAPACITY else None, ()


def landing(view: AeropolyState, seat: Seat, die: int) -> Landing:
    """Where a die leads, past any airports that turn the plane away."""
    space = min(view.planes[seat].space + die, FINISH)
    passed: tuple[tuple[int, Barrier], ...] = ()
    while True:
        barrier, prey = traffic(view, seat, space)
        if not barrier:
            return Landing(space, passed, prey)
        passed += ((space, barrier),)
        space += 1


def playable_dice(view: AeropolyState) -> tuple[int, ...]:
    """The mover's dice, lowest first: just one if an airport is closed or both lead to the same place."""
    low, high = sorted(view.dice)
    if (
        low == high
        or diverted(view)
        or landing(view, view.mover, low).space >= min(view.plane.space + high, FINISH)
    ):
        return (low,)
    return (low, high)


def diverted(view: AeropolyState) -> bool:
    return view.throw == "turn" and CARDS[view.drawn[0]].effect == "divert"


def winning_dice(view: AeropolyState, seat: Seat) -> list[int]:
    if landing(view, seat, 6).space < FINISH:
        return []
    return [die for die in range(1, 7) if landing(view, seat, die).space == FINISH]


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


def cash_on_arrival(plane: Plane, end: int) -> int:
    return plane.cash + CORNER_MONEY * len(corners_due(plane, end))


def would_default(plane: Plane, end: int) -> bool:
    """Return whether flying to that space brings a bill that neither cash nor cards can meet."""
    space = BOARD[end]
    return space.kind == "fee" and cash_on_arrival(plane, end) + CARD_VALUE * len(plane.cards) < space.fee
