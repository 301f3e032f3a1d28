"""An Aeropoly position. Nothing in it is secret."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from games.aeropoly.box import CARDS, GO, Colour
from games.chance import Deck
from games.model import Seat, State

STARTING_CASH = 500
CORNER_MONEY = 50
JAIL_FINE = 50
THROW_PRICE = 500
CARD_VALUE = 50
"""What the FAA allows for a kept card."""

HOLDING_SHORT = -1
"""The space of a plane that needs a 1 to enter."""

Phase = Literal["roll", "jail", "air_force_one", "wild", "die", "chance", "buy"]
"""The kind of decision that the game waits for."""
Throw = Literal["entry", "turn", "doubles", "bought", "jail"]


@dataclass(slots=True, kw_only=True)
class Plane:
    aircraft: str
    space: int = GO
    cash: int = STARTING_CASH
    cards: list[str] = field(default_factory=list)
    """Kept wild and jail cards, face up, oldest first."""
    misses: int = 0
    jailed: bool = False
    corners: list[int] = field(default_factory=list)
    """The corners that have paid on this flight."""
    defaulted: bool = False
    """It has been jailed for debt, so the next unpaid bill is the last."""
    seized: int = 0
    """1 for the first plane that the FAA seized, 2 for the next; 0 while it flies."""
    turns: int = 0
    meals: int = 0
    eaten: int = 0
    jailings: int = 0

    @property
    def wilds(self) -> list[str]:
        return [card for card in self.cards if CARDS[card].effect == "wild"]


class Leg(NamedTuple):
    seat: Seat
    start: int
    end: int
    how: Literal["flew", "back", "jailed", "eaten"]


@dataclass(slots=True, kw_only=True)
class AeropolyState(State):
    quick: bool
    planes: list[Plane]
    blue: Deck[str]
    yellow: Deck[str]
    mover: Seat = 0
    phase: Phase = "roll"
    extra_turns: int = 0
    ramp_check_misses: int = 0
    """The turns that a ramp check drawn on Chance costs. It depends on the rules version."""

    # The turn in progress. Until the mover throws, these are left from the last turn, for the picture.
    thrower: Seat | None = None
    throw: Throw = "turn"
    dice: tuple[int, ...] = ()
    drawn: tuple[str, ...] = ()
    """The Yellow and the Blue card, then any drawn on Chance."""
    delays: tuple[str, ...] = ()
    """The cards whose missed turns have yet to be accepted or cancelled."""
    moved: bool = False
    """A die has been played this turn."""
    sent_back: bool = False
    """Going back has replaced this turn's move."""
    new_wilds: int = 0
    """Wild cards drawn this turn, which cannot be played or traded until it ends."""

    trail: tuple[Leg, ...] = ()
    """Every movement in `trail_turn`, the latest turn that had any."""
    trail_turn: int = 0

    @property
    def accounts(self) -> list[Plane]:
        return self.planes

    @property
    def plane(self) -> Plane:
        return self.planes[self.mover]

    @property
    def move_to_come(self) -> bool:
        """Whether the mover has yet to fly, or be sent back, this turn."""
        return not (self.moved or self.sent_back)

    def ready_wilds(self, seat: Seat) -> list[str]:
        wilds = self.planes[seat].wilds
        return wilds[: max(0, len(wilds) - self.new_wilds)] if seat == self.mover else wilds

    def deck(self, colour: Colour) -> Deck[str]:
        return self.blue if colour == "blue" else self.yellow

    def discard(self, card: str) -> None:
        """Move one of the mover's kept cards to its deck's discards."""
        self.plane.cards.remove(card)
        self.deck(CARDS[card].deck).put_under(card)
