"""The map, the track and the cards."""

import tomllib
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from games.formatting import format_money
from games.language import Translated, lazy, lazyc
from games.model import Frozen

CIRCLES = 8
STARTING_JETS = {2: 8, 3: 6, 4: 5}
TARGETS = {"quick": 600_000, "classic": 1_000_000}
LAST_ROUND = 300

STRIKE_ENDS_AT = 6

HANGAR = "hangar"
Place = str
"""Where a jet outside the factory can be: a route's code, `HANGAR`, or a maintenance base's id."""


@dataclass(frozen=True, slots=True)
class City:
    code: str
    name: str
    latitude: float
    longitude: float


@dataclass(frozen=True, slots=True)
class Route:
    code: Annotated[str, Field(pattern=r"^[A-Z]{3}-[A-Z]{3}$")]
    fares: Annotated[tuple[int, ...], Field(min_length=CIRCLES, max_length=CIRCLES)]

    @property
    def ends(self) -> tuple[str, str]:
        return self.code[:3], self.code[4:]

    def fare(self, jets: int) -> int:
        """What each of this many jets earns."""
        return self.fares[jets - 1] if jets else 0


@dataclass(frozen=True, slots=True)
class Base:
    id: str
    name: Translated
    routes: tuple[str, str]


@dataclass(frozen=True, slots=True)
class Square:
    kind: Literal["year", "route", "card", "cost", "maintenance", "buyout", "options", "strike"]
    name: Translated
    """On a route square, the route's code."""
    flat: int = 0
    per_jet: int = 0
    base: str = ""
    reason: str = ""
    """On a cost square, the id under which its bill is stored."""


@dataclass(frozen=True, slots=True)
class Card:
    """An Airport Card. It pays or costs `cash`, or `per_jet` for each jet in service, or pays a `route`."""

    id: str
    title: Translated
    text: Translated
    cash: int = 0
    per_jet: int = 0
    route: str = ""


class Board(Frozen):
    cities: tuple[City, ...]
    routes: tuple[Route, ...]
    bases: tuple[Base, ...]
    track: tuple[Square, ...]
    cards: tuple[Card, ...]

    @model_validator(mode="after")
    def _refers_only_to_itself(self) -> Self:
        routes = {route.code for route in self.routes}
        named = {code for base in self.bases for code in base.routes}
        named |= {card.route for card in self.cards if card.route}
        checks = {
            "a route ends at an unknown city": {end for route in self.routes for end in route.ends}
            <= {city.code for city in self.cities},
            "a base or card names an unknown route": named <= routes,
            "the route squares and the routes differ": routes
            == {square.name for square in self.track if square.kind == "route"},
            "the maintenance squares and the bases differ": {base.id for base in self.bases}
            == {square.base for square in self.track if square.kind == "maintenance"},
            "the track must start at End of Year": self.track[0].kind == "year",
            "two cards share an id": len({card.id for card in self.cards}) == len(self.cards),
        }
        if faults := [fault for fault, holds in checks.items() if not holds]:
            raise ValueError("; ".join(faults))
        return self


BOARD = Board.model_validate(tomllib.loads((files("games.airport") / "board.toml").read_text("utf-8")))
CITIES = {city.code: city for city in BOARD.cities}
ROUTES = {route.code: route for route in BOARD.routes}
BASES = {base.id: base for base in BOARD.bases}
CARDS = {card.id: card for card in BOARD.cards}
TRACK = BOARD.track
PLACES: tuple[Place, ...] = (HANGAR, *BASES, *ROUTES)


def place_name(place: Place) -> str:
    """Return a place's name, such as "the hangar", "Base A" or "DAL-MIA"."""
    return lazy("the hangar") if place == HANGAR else BASES[place].name if place in BASES else place


def whereabouts(place: Place) -> str:
    """Return where a jet is, such as "in the hangar", "at Base A" or "on DAL-MIA"."""
    if place == HANGAR:
        return lazyc("where a jet is", "in the hangar")
    if place in BASES:
        return lazyc("where a jet is", "at {base}", base=BASES[place].name)
    return lazyc("where a jet is", "on {route}", route=place)


dollars = partial(format_money, short=True)
signed = partial(format_money, short=True, signed=True)
