"""The board, the flight schedules and the chance cards, read from `board.toml`.

Spaces are numbered round the loop, then along the landing runway, then along the take-off runway.
"""

import tomllib
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from games.formatting import JUMBOS, format_money, listed
from games.language import Translated, tr
from games.model import Frozen

RUNWAY_FEE = 10_000
MOST_RIGHTS = 8
BASE_PAYMENT = 10_000
PAYMENT_PER_STEP = 1_000

SpaceKind = Literal["home", "arrows", "city", "red", "fuel", "clouds", "tailwind", "blue", "white"]


class Place(Frozen):
    name: Translated
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)


class City(Place):
    space: int
    continent: Translated


class ChanceCard(Frozen):
    amount: int
    text: Translated


class BoardFile(Frozen):
    loop: PositiveInt
    arrows: int
    red: list[int]
    clouds: list[int]
    tailwind: list[int]
    blue: list[int]
    landing_runway: list[Literal["white", "blue"]]
    takeoff_runway: PositiveInt
    home: Place
    stopovers: list[tuple[str, str]]
    world_trips: list[tuple[str, str]]
    fuel: dict[int, PositiveInt]
    continents: dict[Translated, PositiveInt]
    cities: dict[str, City]
    chance: dict[str, ChanceCard]

    def loop_spaces(self) -> list[tuple[int, SpaceKind]]:
        numbers: dict[SpaceKind, list[int]] = {
            "home": [0],
            "arrows": [self.arrows],
            "city": [city.space for city in self.cities.values()],
            "red": self.red,
            "fuel": list(self.fuel),
            "clouds": self.clouds,
            "tailwind": self.tailwind,
            "blue": self.blue,
        }
        return sorted((number, kind) for kind in numbers for number in numbers[kind])

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if [number for number, _ in self.loop_spaces()] != list(range(self.loop)):
            raise ValueError("every space of the loop must be listed exactly once")
        if unknown := {city.continent for city in self.cities.values()} - set(self.continents):
            raise ValueError(f"unknown continents: {sorted(unknown)}")
        if unknown := {code for pair in self.stopovers + self.world_trips for code in pair} - set(
            self.cities
        ):
            raise ValueError(f"unknown cities: {sorted(unknown)}")
        return self


@dataclass(frozen=True, slots=True)
class Schedule:
    id: str
    stopover: str | None
    destination: str
    world_trip: bool
    payment: int
    path: tuple[int, ...]
    """Every space from the head of the landing runway, by way of take-off and the route, back home."""
    calls: tuple[tuple[int, str], ...]
    """(index in `path`, city) for the stopover and the destination."""

    @property
    def bank_price(self) -> int:
        return self.payment // 2

    @property
    def route(self) -> str:
        cities = [CITIES[code].name for _, code in self.calls]
        if self.world_trip:
            return tr("the World Trip via {cities}", cities=listed(cities))
        if self.stopover:
            return tr("{city} via {stopover}", city=cities[1], stopover=cities[0])
        return str(cities[0])


_FILE = BoardFile.model_validate(tomllib.loads((files(__package__) / "board.toml").read_text("utf-8")))

LOOP = _FILE.loop
HOME = _FILE.home
CITIES = _FILE.cities
BASE_FEES = _FILE.continents
FUEL = _FILE.fuel
CHANCE_CARDS = _FILE.chance
CITY_AT = {city.space: code for code, city in CITIES.items()}
CITIES_OF = {name: tuple(c for c in CITIES if CITIES[c].continent == name) for name in BASE_FEES}

LANDING_RUNWAY = range(LOOP, LOOP + len(_FILE.landing_runway))
TAKEOFF_RUNWAY = range(LANDING_RUNWAY.stop, LANDING_RUNWAY.stop + _FILE.takeoff_runway)
GROUND = (*LANDING_RUNWAY, *TAKEOFF_RUNWAY, 0)
"""How every schedule's path begins."""
FIRST_STEP = GROUND.index(TAKEOFF_RUNWAY[0])
FREE_STEPS = frozenset(step for step, colour in enumerate(_FILE.landing_runway) if colour == "blue")
"""Where a landing earns a free schedule."""

_TAKEOFF_KIND: SpaceKind = "blue"
KINDS: tuple[SpaceKind, ...] = (
    *(kind for _, kind in _FILE.loop_spaces()),
    *_FILE.landing_runway,
    *(_TAKEOFF_KIND for _ in TAKEOFF_RUNWAY),
)


def shortest_way(start: int, end: int) -> list[int]:
    """The spaces after `start`, up to `end`. Equal ways go eastward."""
    east, west = (end - start) % LOOP, (start - end) % LOOP
    heading = 1 if east <= west else -1
    return [(start + heading * step) % LOOP for step in range(1, min(east, west) + 1)]


def _schedule(*cities: str, world_trip: bool = False) -> Schedule:
    path, arrivals = list(GROUND), []
    for start, end in pairwise((0, *(CITIES[code].space for code in cities), 0)):
        path += shortest_way(start, end)
        arrivals.append(len(path) - 1)
    return Schedule(
        id="-".join(cities),
        stopover=cities[0] if len(cities) > 1 else None,
        destination=cities[-1],
        world_trip=world_trip,
        payment=BASE_PAYMENT + PAYMENT_PER_STEP * (len(path) - len(GROUND)),
        path=tuple(path),
        calls=tuple(zip(arrivals, cities, strict=False)),
    )


SCHEDULES = {
    schedule.id: schedule
    for schedule in (
        *(_schedule(code) for code in CITIES),
        *(_schedule(*pair) for pair in _FILE.stopovers),
        *(_schedule(*pair, world_trip=True) for pair in _FILE.world_trips),
    )
}


jumbos = partial(format_money, currency=JUMBOS)
