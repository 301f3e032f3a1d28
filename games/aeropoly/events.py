"""What happens in Aeropoly."""

from typing import Literal

from games.aeropoly.box import Barrier
from games.aeropoly.state import Throw
from games.language import lazyc
from games.model import Event


class Boarded(Event):
    type: Literal["boarded"] = "boarded"
    aircraft: str


class Threw(Event):
    type: Literal["threw"] = "threw"
    dice: tuple[int, ...]
    why: Throw
    cards: tuple[str, ...] = ()
    """The Yellow and the Blue card that came with a turn's first throw."""


class DrewChance(Event):
    type: Literal["drew_chance"] = "drew_chance"
    card: str


class Delayed(Event):
    """`owed` counts the turns still to be missed, apart from this one."""

    type: Literal["delayed"] = "delayed"
    cards: tuple[str, ...]
    owed: int


class SatOut(Event):
    type: Literal["sat_out"] = "sat_out"


class PlayedWild(Event):
    type: Literal["played_wild"] = "played_wild"
    against: str


class SavedTurn(Event):
    """A wild card cancelled a turn that was owed."""

    type: Literal["saved_turn"] = "saved_turn"


class Held(Event):
    type: Literal["held"] = "held"


class Spared(Event):
    type: Literal["spared"] = "spared"
    space: int


class Flew(Event):
    type: Literal["flew"] = "flew"
    die: int
    start: int
    end: int
    passed: tuple[tuple[int, Barrier], ...] = ()
    """The airports that turned the plane away, from the one that the die reached."""
    ate: tuple[int, ...] = ()


class WentBack(Event):
    type: Literal["went_back"] = "went_back"
    card: str
    start: int
    end: int


class Eaten(Event):
    type: Literal["eaten"] = "eaten"
    by: int
    space: int


class Forfeited(Event):
    """The player could not pay a military airport, and misses the next turn."""

    type: Literal["forfeited"] = "forfeited"


class GaveUpCards(Event):
    """The FAA took kept cards towards a bill."""

    type: Literal["gave_up_cards"] = "gave_up_cards"
    cards: tuple[str, ...]


class Jailed(Event):
    type: Literal["jailed"] = "jailed"
    why: Literal["card", "space", "debt"]


class Freed(Event):
    type: Literal["freed"] = "freed"
    how: Literal["card", "fine", "doubles", "served"]


class Seized(Event):
    type: Literal["seized"] = "seized"


class Won(Event):
    type: Literal["won"] = "won"
    how: Literal["lap", "last_plane"]


class RoundsRanOut(Event):
    type: Literal["rounds_ran_out"] = "rounds_ran_out"
    round: int


CASH_REASONS = {
    "corner": lazyc("what cash is for", "corner"),
    "fee": lazyc("what cash is for", "fee"),
    "servicing": lazyc("what cash is for", "servicing"),
    "fine": lazyc("what cash is for", "fine"),
    "bought_roll": lazyc("what cash is for", "bought roll"),
    "trade": lazyc("what cash is for", "trade"),
}
