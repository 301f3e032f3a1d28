"""What jets earn, and what one jet more or fewer would change. Strikes are brief, so these ignore them."""

from games.airport import fleet
from games.airport.board import ROUTES, Place
from games.airport.state import AirportState
from games.model import Seat


def income(view: AirportState, seat: Seat) -> int:
    """The airline's fares if every route paid once."""
    return sum([takings(view, seat, route) for route in ROUTES])


def takings(view: AirportState, seat: Seat, route: str) -> int:
    """What one route pays the airline."""
    jets = view.routes[route]
    return jets.count(seat) * ROUTES[route].fare(len(jets))


def change(view: AirportState, seat: Seat, place: Place, by: int) -> tuple[int, int]:
    """How the airline's fares there, and its rivals' together, would change with `by` more of its jets."""
    if place not in ROUTES:
        return 0, 0
    jets = view.routes[place]
    own, now, then = jets.count(seat), ROUTES[place].fare(len(jets)), ROUTES[place].fare(len(jets) + by)
    return (own + by) * then - own * now, (len(jets) - own) * (then - now)


def gain(view: AirportState, seat: Seat, source: Place | None, route: str) -> int:
    """What a jet sent to `route` would add to the airline's `income`."""
    return change(view, seat, route, 1)[0] + (change(view, seat, source, -1)[0] if source else 0)


def least_missed(view: AirportState, seat: Seat) -> Place:
    """Where the airline could best spare a jet. A jet in maintenance goes before one in the hangar."""
    return max(reversed(fleet.places(view, seat)), key=lambda place: change(view, seat, place, -1)[0])
