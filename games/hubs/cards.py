"""The deck of fifty airports."""

import csv
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from games.language import lazy
from games.reading import parse_name

Code = str
Region = Literal["East", "Central", "West", "International"]
REGION_NAMES: dict[Region, str] = {
    "East": lazy("East"),
    "Central": lazy("Central"),
    "West": lazy("West"),
    "International": lazy("International"),
}

DECK_SIZE = 50
MOST_GATES = 5


@dataclass(frozen=True, slots=True)
class Card:
    code: Annotated[Code, Field(pattern=r"^[A-Z]{3}$")]
    name: Annotated[str, Field(min_length=1)]
    region: Region
    # With two gates or more at each hub, the opening three can never end a deal.
    gates: Annotated[int, Field(ge=2, le=MOST_GATES)]
    revenue: Annotated[int, Field(ge=1, le=5)]

    def points_in(self, region: Region) -> int:
        """Its revenue, doubled at a hub of its own region."""
        return self.revenue * 2 if region == self.region else self.revenue


def parse_deck(text: str) -> dict[Code, Card]:
    cards = TypeAdapter(list[Card]).validate_python(csv.DictReader(text.splitlines()), extra="forbid")
    deck = {card.code: card for card in cards}
    if not len(cards) == len(deck) == DECK_SIZE:
        raise ValueError(f"The deck needs {DECK_SIZE} different cards, not {len(deck)} in {len(cards)} rows")
    return deck


CARDS = parse_deck(files(__package__).joinpath("deck.csv").read_text(encoding="utf-8"))
"""Chance picks from the undrawn cards in this order, so reordering the file changes every deal."""


@cache
def points(card: Code, hub: Code) -> int:
    """What a card scores in a hub's pile."""
    return CARDS[card].points_in(CARDS[hub].region)


@cache
def doubles(card: Code, hub: Code) -> bool:
    return CARDS[card].region == CARDS[hub].region


def parse_card(text: str, among: list[Code], what: str) -> Code:
    """The one of `among` that a typed code or airport name means. Details after a "·" are passed over."""
    spellings = {code: (code, CARDS[code].name, f"{code} {CARDS[code].name}") for code in among}
    return parse_name(text.partition("·")[0], spellings, what)
