"""A position in Airport. Nothing in it is secret."""

from dataclasses import dataclass, field
from itertools import chain
from operator import countOf
from typing import Literal

from pydantic import with_config

from games.airport.board import BASES, HANGAR, ROUTES, TRACK, Place
from games.airport.house_rules import STANDARD, AirportRules
from games.chance import Deck
from games.language import tr
from games.model import Frozen, Seat, State

Phase = Literal["place", "turn", "debt", "delivery", "buyout", "options"]
"""Also the kind of the open decision."""


@dataclass(slots=True, kw_only=True)
class Airline:
    cash: int
    to_place: int
    """Jets of the opening fleet that are not on a route yet."""
    square: int = 0
    hangar: int = 0
    maintenance: dict[str, int]
    """Jets at each base, by its id."""
    on_order: int = 0
    in_assembly: int = 0
    leases: int = 0
    loans: int = 0
    """How many loans are outstanding."""
    on_strike: bool = False
    out: int | None = None
    """The turn on which it went out of business."""
    arrivals: int = 0
    """Jets that have ever reached the hangar."""
    best_fares: int = 0
    most_jets: int = 0


@with_config(extra="forbid")
@dataclass(frozen=True, slots=True, kw_only=True)
class Chore:
    """A part of a roll that is still to be resolved. Its sum was fixed when the dice fell."""

    do: Literal["pay", "factory", "release", "land"]
    amount: int = 0
    """For `pay` the sum; for `land` the jets that were in service."""
    what: str = ""
    """For `pay` the reason; for `release` the base."""


class JetMove(Frozen):
    seat: Seat
    source: Place | None
    """None for an opening placement, a lease or a Buy Out."""
    route: str


@dataclass(slots=True, kw_only=True)
class AirportState(State):
    rules: AirportRules = STANDARD
    airlines: list[Airline]
    routes: dict[str, list[Seat]]
    """Whose jet is on each circle, by the route's code."""
    deck: Deck[str]
    target: int
    last_round: int
    round: int = 0
    """0 during the opening placements."""
    current: Seat
    phase: Phase = "place"
    moved: bool = False
    """This turn's jet move has been used."""
    chores: list[Chore] = field(default_factory=list)
    winner: Seat | None = None
    """Who announced, or outlasted the rest. None when a limit ended the game."""

    # The latest roll and jet move, for the picture.
    roller: Seat | None = None
    dice: tuple[int, int] | None = None
    path: tuple[int, ...] = ()
    """The squares that the token crossed, from the one it left to the one it reached."""
    card: str | None = None
    paid: str | None = None
    """The route that paid its fares."""
    jet_move: JetMove | None = None

    @property
    def accounts(self) -> list[Airline]:
        return self.airlines

    def jets_at(self, seat: Seat, place: Place) -> int:
        if place == HANGAR:
            return self.airlines[seat].hangar
        if place in BASES:
            return self.airlines[seat].maintenance[place]
        return self.routes[place].count(seat)

    def in_service(self, seat: Seat) -> int:
        return countOf(chain.from_iterable(self.routes.values()), seat)

    def fleet(self, seat: Seat) -> int:
        """Jets outside the factory, owned or leased."""
        airline = self.airlines[seat]
        return self.in_service(seat) + airline.hangar + sum(airline.maintenance.values()) + airline.to_place

    def owned(self, seat: Seat) -> int:
        return self.fleet(seat) - self.airlines[seat].leases

    def debt(self, seat: Seat) -> int:
        """Return what repaying the airline's loans would cost."""
        return (self.rules.loan + self.rules.interest) * self.airlines[seat].loans

    def worth(self, seat: Seat) -> int:
        return self.airlines[seat].cash + self.rules.jet_value * self.owned(seat) - self.debt(seat)

    def flying(self, route: str) -> list[Seat]:
        """The route's jets that earn, which leaves out strikers'."""
        return [seat for seat in self.routes[route] if not self.airlines[seat].on_strike]

    def fare(self, route: str) -> int:
        """What each jet that is flying the route would earn now."""
        return ROUTES[route].fare(len(self.flying(route)))

    def may_move(self, seat: Seat) -> bool:
        """Return whether the seat whose turn it is may still move or lease a jet."""
        return not (self.moved or self.airlines[seat].on_strike)

    def is_blank(self, square: int) -> bool:
        """Return whether a house rule has switched this square off."""
        in_use = {"strike": self.rules.strikes, "buyout": self.rules.buy_out}
        return not in_use.get(TRACK[square].kind, True)

    def square_name(self, square: int) -> str:
        return tr("a blank square") if self.is_blank(square) else TRACK[square].name

    def in_business(self) -> list[Seat]:
        return [seat for seat, airline in enumerate(self.airlines) if airline.out is None]
