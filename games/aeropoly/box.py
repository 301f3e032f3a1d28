"""What is in the box: the board, the nine White Cards, and the Blue and Yellow decks."""

import csv
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Annotated, Literal, TypeVar

from pydantic import Field, TypeAdapter

from games.language import Translated, from_data, lazy, lazyc

Colour = Literal["blue", "yellow"]
Barrier = Literal["class", "runway", "full"]
"""Why a plane may not land at an airport."""

GO, JAIL, FINISH = 0, 10, 40
"""The finish is Go again, a lap later."""
CORNERS = (10, 20, 30, FINISH)
SECTORS = (lazy("Northwest"), lazy("Northeast"), lazy("Southeast"), lazy("Southwest"))
CLOUD_TOPS = 20_000
DECK_SIZE = 100


@dataclass(frozen=True, slots=True)
class Space:
    kind: Literal["go", "jail", "free", "go_to_jail", "chance", "fee", "airport"]
    name: str
    fee: int = 0
    code: str = ""
    state: str = ""
    airspace: Literal["", "A", "B", "C", "D", "E", "M"] = ""
    """An airport's class. M is military, and every E on this board is grass."""
    runway: int = 0
    lat: float = 0
    lon: float = 0

    @property
    def troublesome(self) -> bool:
        """Whether landing here brings a bill or jail."""
        return self.kind in ("fee", "go_to_jail")


@dataclass(frozen=True, slots=True)
class Aircraft:
    id: str
    name: str
    short: str
    year: int
    role: Translated
    horsepower: int
    ceiling: int
    takeoff: int
    landing: int
    classes: Annotated[str, Field(pattern="^[A-EM]+$")]
    heavy: bool
    instruments: bool
    ignores_own_alert: bool = True
    """It matters to Air Force One alone."""

    @property
    def runway(self) -> int:
        """The shortest runway that it can both land on and leave."""
        return max(self.takeoff, self.landing)

    @property
    def called(self) -> str:
        """Its name inside a sentence."""
        return (
            self.short
            if self.id == AIR_FORCE_ONE
            else lazyc("an aircraft, in a sentence", "the {aircraft}", aircraft=self.short)
        )

    @property
    def called_in_full(self) -> str:
        return (
            self.name
            if self.id == AIR_FORCE_ONE
            else lazyc("an aircraft, in a sentence", "the {aircraft}", aircraft=self.name)
        )

    def barrier(self, space: Space) -> Barrier | None:
        if space.kind != "airport":
            return None
        if space.airspace not in self.classes:
            return "class"
        return "runway" if space.runway < self.runway else None


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    deck: Colour
    copies: int
    title: Translated
    effect: Literal[
        "proceed",
        "delay",
        "instruments",
        "cloud_tops",
        "air_force_one",
        "divert",
        "reroute",
        "extra_turn",
        "jail",
        "jail_card",
        "wild",
    ]
    turns: int = 0

    def delay(self, aircraft: Aircraft) -> int:
        """The turns that this card costs that aircraft."""
        exempt = (
            (self.effect == "instruments" and aircraft.instruments)
            or (self.effect == "cloud_tops" and aircraft.ceiling > CLOUD_TOPS)
            or (
                self.effect == "air_force_one" and aircraft.id == AIR_FORCE_ONE and aircraft.ignores_own_alert
            )
        )
        return 0 if exempt else self.turns


Row = TypeVar("Row")


def _load_rows(name: str, model: type[Row]) -> tuple[Row, ...]:
    lines = (files(__package__) / "data" / name).read_text(encoding="utf-8").splitlines()
    rows = ({column: cell for column, cell in row.items() if cell} for row in csv.DictReader(lines))
    check = TypeAdapter(model).validate_python
    return tuple(check(row, extra="forbid") for row in rows)


_LOOP = tuple(
    space if space.code else replace(space, name=from_data(space.name))
    for space in _load_rows("board.csv", Space)
)
BOARD = (*_LOOP, _LOOP[GO])
AIRCRAFT = {aircraft.id: aircraft for aircraft in _load_rows("aircraft.csv", Aircraft)}
AIR_FORCE_ONE = "af1"
ALL_ALERTED = {key: replace(aircraft, ignores_own_alert=False) for key, aircraft in AIRCRAFT.items()}
CARDS = {card.id: card for card in _load_rows("cards.csv", Card)}
DECKS = {
    colour: tuple(card.id for card in CARDS.values() if card.deck == colour for _ in range(card.copies))
    for colour in ("blue", "yellow")
}
RAMP_CHECK = "ramp"
JAIL_CARD = "paws"

BARRIERS = {aircraft.id: tuple(map(aircraft.barrier, BOARD)) for aircraft in AIRCRAFT.values()}
DELAYS = {
    aircraft.id: {card.id: card.delay(aircraft) for card in CARDS.values()} for aircraft in AIRCRAFT.values()
}

if len(_LOOP) != FINISH or BOARD[JAIL].kind != "jail":
    raise ValueError(f"board.csv must have {FINISH} spaces, with Jail on space {JAIL}")
if any(len(deck) != DECK_SIZE for deck in DECKS.values()):
    raise ValueError(f"each deck in cards.csv must have {DECK_SIZE} cards")
