"""A position: one deal for each seat, all of the same cards."""

from dataclasses import dataclass, field
from typing import Literal

from games.chance import Deck
from games.hubs.cards import CARDS, Code, Region, points
from games.model import State, reused

HUBS = 2
OPENING_HAND = 5

Status = Literal["playing", "finished", "gave_up"]


@dataclass(slots=True, kw_only=True)
class Hub:
    card: Code
    spokes: list[Code] = field(default_factory=list)

    @property
    def region(self) -> Region:
        return CARDS[self.card].region

    @property
    def open_gates(self) -> int:
        return CARDS[self.card].gates - len(self.spokes)

    @property
    def pile(self) -> list[Code]:
        return [self.card, *self.spokes]

    @property
    def points(self) -> int:
        return sum(points(card, self.card) for card in self.pile)


@dataclass(slots=True, kw_only=True)
class Deal:
    """One player's cards."""

    deck: Deck[Code]
    hand: list[Code] = field(default_factory=list)
    hubs: list[Hub] = field(default_factory=list)
    discards: list[Code] = field(default_factory=list)
    played: list[Code] = field(default_factory=list)
    """The cards dealt with, in the order that the player took them."""
    status: Status = "playing"
    hinted: bool = False
    hint_showing: bool = False
    """A hint was asked for since the last card was played."""

    @property
    def choosing_hubs(self) -> bool:
        return len(self.hubs) < HUBS

    @property
    def open_gates(self) -> int:
        return sum([hub.open_gates for hub in self.hubs])

    def hub_of(self, card: Code) -> Hub | None:
        """The hub whose pile holds this card."""
        return next((hub for hub in self.hubs if card in hub.pile), None)


@dataclass(slots=True, frozen=True)
class Progress:
    """All that others may know of a deal."""

    cards_played: int
    status: Status


@dataclass(slots=True, kw_only=True)
class HubsState(State):
    """A position in Hubs and Spokes. `turn` counts the cards dealt with, by all seats together."""

    mode: Literal["table", "solo", "daily"]
    deals: list[Deal | Progress]
    """By seat. Only a view has `Progress` in the place of a deal."""

    def deal(self, seat: int) -> Deal:
        deal = self.deals[seat]
        if isinstance(deal, Progress):
            raise LookupError(f"Seat {seat}'s cards are not in this view")
        return deal


_progress = reused(Progress)


def progress(deal: Deal | Progress) -> Progress:
    return deal if isinstance(deal, Progress) else _progress(len(deal.played), deal.status)
