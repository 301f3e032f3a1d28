"""What a player can do. Each names its card, so that a late tap can never play the next one."""

from typing import Literal

from games.hubs.cards import Code
from games.language import lazyc
from games.model import Action

HUB = "hub"
CARD = "card"


class ChooseHub(Action):
    type: Literal["hub"] = "hub"
    card: Code

    answers = (HUB,)
    past_tense = lazyc("what was played for someone, in a list", "chose a hub")


class AddSpoke(Action):
    type: Literal["spoke"] = "spoke"
    card: Code
    hub: Code

    answers = (CARD,)
    past_tense = lazyc("what was played for someone, in a list", "added a spoke")


class Discard(Action):
    type: Literal["discard"] = "discard"
    card: Code

    answers = (CARD,)
    past_tense = lazyc("what was played for someone, in a list", "discarded")


class AskHint(Action):
    type: Literal["hint"] = "hint"
    past_tense = lazyc("what was played for someone, in a list", "took a hint")


class TakeAdvice(Action):
    """Marks the deal of a player whom the ace has advised."""

    type: Literal["advice"] = "advice"
    past_tense = lazyc("what was played for someone, in a list", "took the ace's advice")


class GiveUp(Action):
    type: Literal["give_up"] = "give_up"
    past_tense = lazyc("what was played for someone, in a list", "gave up")


Play = ChooseHub | AddSpoke | Discard
"""An action that deals with a card."""
