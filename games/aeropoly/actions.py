"""What an Aeropoly player can do."""

from typing import Literal

from games.aeropoly.box import Colour
from games.language import lazyc
from games.model import Action


class Roll(Action):
    """Start a turn. In jail, throw for doubles."""

    type: Literal["roll"] = "roll"
    answers = ("roll", "jail")
    past_tense = lazyc("what was played for someone, in a list", "rolled")


class PlayDie(Action):
    type: Literal["fly"] = "fly"
    die: int
    answers = ("die",)
    past_tense = lazyc("what was played for someone, in a list", "flew")


class Hold(Action):
    """Play neither die."""

    type: Literal["hold"] = "hold"
    answers = ("die",)
    past_tense = lazyc("what was played for someone, in a list", "held")


class Spare(Action):
    """Decline to eat the pair that a die leads to. Their airport is then full for this throw."""

    type: Literal["spare"] = "spare"
    die: int
    answers = ("die",)
    past_tense = lazyc("what was played for someone, in a list", "declined to eat")


class PlayWild(Action):
    """Cancel the longest delay in view, or else one turn that is owed."""

    type: Literal["wild"] = "wild"
    answers = ("wild", "air_force_one")
    past_tense = lazyc("what was played for someone, in a list", "played a wild card")


class Wait(Action):
    """Accept the missed turns."""

    type: Literal["wait"] = "wait"
    answers = ("wild", "air_force_one")
    past_tense = lazyc("what was played for someone, in a list", "accepted a delay")


class GoBack(Action):
    """Give way to Air Force One by two spaces."""

    type: Literal["go_back"] = "go_back"
    answers = ("air_force_one",)
    past_tense = lazyc("what was played for someone, in a list", "went back")


class DrawChance(Action):
    type: Literal["chance"] = "chance"
    deck: Colour
    answers = ("chance",)
    past_tense = lazyc("what was played for someone, in a list", "drew a Chance card")


class PayFine(Action):
    type: Literal["pay_fine"] = "pay_fine"
    answers = ("jail",)
    past_tense = lazyc("what was played for someone, in a list", "paid the fine")


class UseJailCard(Action):
    type: Literal["jail_card"] = "jail_card"
    answers = ("jail",)
    past_tense = lazyc("what was played for someone, in a list", "used a jail card")


class BuyThrow(Action):
    type: Literal["buy_throw"] = "buy_throw"
    answers = ("buy", "buy_first", "die")
    past_tense = lazyc("what was played for someone, in a list", "bought a roll")


class EndTurn(Action):
    """Decline to buy a throw."""

    type: Literal["end_turn"] = "end_turn"
    answers = ("buy",)
    past_tense = lazyc("what was played for someone, in a list", "ended the turn")


class CarryOn(Action):
    """Decline to buy a throw before one's own."""

    type: Literal["carry_on"] = "carry_on"
    answers = ("buy_first",)
    past_tense = lazyc("what was played for someone, in a list", "carried on")


HOLD, CARRY_ON = Hold(), CarryOn()
ROLL, PLAY_WILD, WAIT, GO_BACK = Roll(), PlayWild(), Wait(), GoBack()
PAY_FINE, USE_JAIL_CARD, BUY_THROW, END_TURN = PayFine(), UseJailCard(), BuyThrow(), EndTurn()
DRAW_BLUE, DRAW_YELLOW = DrawChance(deck="blue"), DrawChance(deck="yellow")
PLAY_DIE = {die: PlayDie(die=die) for die in range(1, 7)}
