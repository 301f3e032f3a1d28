"""What happens in a deal. Whatever names a card or a score is secret until the game is over."""

from typing import Literal

from games.hubs.cards import Code
from games.model import Event


class Began(Event):
    type: Literal["began"] = "began"
    players: int


class Drew(Event):
    type: Literal["drew"] = "drew"
    cards: tuple[Code, ...]

    secret = True


class Played(Event):
    """A card was dealt with, for good."""

    card: Code

    secret = True
    final = True


class HubChosen(Played):
    type: Literal["hub_chosen"] = "hub_chosen"
    points: int


class SpokeAdded(Played):
    type: Literal["spoke_added"] = "spoke_added"
    hub: Code
    points: int
    doubled: bool
    filled: bool


class Discarded(Played):
    type: Literal["discarded"] = "discarded"


class Hinted(Event):
    type: Literal["hinted"] = "hinted"

    secret = True
    final = True


class Finished(Event):
    type: Literal["finished"] = "finished"
    score: int

    secret = True


class GaveUp(Event):
    type: Literal["gave_up"] = "gave_up"

    secret = True
    final = True
