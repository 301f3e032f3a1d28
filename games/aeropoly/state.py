"""An Aeropoly position. Nothing in it is secret."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from games.aeropoly.box import AIRCRAFT, ALL_ALERTED, CARDS, GO, Aircraft, Colour
from games.aeropoly.house_rules import STANDARD, AeropolyRules
from games.chance import Deck
from games.model import Seat, State

HOLDING_SHORT = -1
"""The space of a plane that needs a 1 to enter."""

Phase = Literal["roll", "jail", "air_force_one", "wild", "die", "chance", "buy", "buy_first"]
"""The kind of decision that the game waits for."""
Throw = Literal["entry", "turn", "doubles", "bought", "jail"]


@dataclass(slots=True, kw_only=True)
class Plane:
    aircraft: str
    space: int = GO
    cash: int = STANDARD.starting_cash
    cards: list[str] = field(default_factory=list)
    """Kept wild and jail cards, face up, oldest first."""
    misses: int = 0
    jailed: bool = False
    corners: list[int] = field(default_factory=list)
    """The corners that have paid on this flight."""
    defaulted: bool = False
    """The next unpaid bill loses the plane: it has been jailed for debt, or a house rule gives no warning."""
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


class SetAside(NamedTuple):
    """The mover's own throw, which waits while a bought one is played. It has no dice if it is to come."""

    throw: Throw
    dice: tuple[int, ...]
    spared: tuple[int, ...] = ()


@dataclass(slots=True, kw_only=True)
class AeropolyState(State):
    rules: AeropolyRules = STANDARD
    quick: bool
    planes: list[Plane]
    blue: Deck[str]
    yellow: Deck[str]
    mover: Seat = 0
    phase: Phase = "roll"
    extra_turns: int = 0
    round: int = 1
    last_round: int | None = None
    """None under rules version 1, which has no limit."""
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
    bought: bool = False
    set_aside: SetAside | None = None
    spared: tuple[int, ...] = ()
    """The airports where the mover has declined to eat on this throw, which makes them full."""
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

    @property
    def owes_turn(self) -> bool:
        """Whether the mover is choosing between sitting out a turn that is owed and playing a wild card."""
        return self.phase == "wild" and not self.delays

    @property
    def may_buy(self) -> bool:
        """Whether the mover could still buy a throw this turn."""
        plane = self.plane
        free = not plane.jailed and plane.space != HOLDING_SHORT
        return free and not self.bought and plane.cash >= self.rules.throw_price

    def aircraft(self, seat: Seat) -> Aircraft:
        """Return the seat's aircraft, as this game's cards treat it."""
        return (ALL_ALERTED if self.rules.alert_for_all else AIRCRAFT)[self.planes[seat].aircraft]

    def ready_wilds(self, seat: Seat) -> list[str]:
        wilds = self.planes[seat].wilds
        return wilds[: max(0, len(wilds) - self.new_wilds)] if seat == self.mover else wilds

    def deck(self, colour: Colour) -> Deck[str]:
        return self.blue if colour == "blue" else self.yellow

    def discard(self, card: str) -> None:
        """Move one of the mover's kept cards to its deck's discards."""
        self.plane.cards.remove(card)
        self.deck(CARDS[card].deck).put_under(card)
