"""What differs between a game played in turns, a simultaneous match and a solo deal."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Format:
    has_channel: bool = False
    """It has a lobby, posts and deadlines. Otherwise it lives in one user's panel."""
    rated: bool = False
    reveals_seed: bool = False
    """The seed is shown at the end. A deal's may be shared with others who have yet to play it."""
    shows_play: bool = False
    """Every turn is posted. Otherwise each seat plays out of sight, and a replay follows one of them."""
    shared_deadline: bool = False
    """One deadline covers all of everyone's decisions."""
    takes_orders: bool = False
    """Standing orders and plans are allowed. A game played in one go has no stops for them to save."""
    captain_covers: bool = False
    """The captain flies for an absent user. In a deal it would make the whole score, in their name."""


TURNS = Format(
    has_channel=True, rated=True, reveals_seed=True, shows_play=True, takes_orders=True, captain_covers=True
)
MATCH = Format(has_channel=True, rated=True, reveals_seed=True, shared_deadline=True)
SOLO = Format()
