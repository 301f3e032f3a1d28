"""Aeropoly's kinds of decision, with the standing orders and plans that answer them."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from games.aeropoly import actions
from games.aeropoly.box import BOARD, FINISH
from games.aeropoly.captain import captain
from games.aeropoly.navigation import landing, playable_dice, winning_dice
from games.aeropoly.state import AeropolyState
from games.model import Action, Decision
from games.orders import Answer, Halt, Kind, Plan


def _first_of(answer_id: str, label: str, *wanted: Action) -> Answer:
    return Answer(answer_id, label, lambda _, __, choices: next((a for a in wanted if a in choices), None))


def _furthest_safe(view: AeropolyState, decision: Decision, choices: Sequence[Action]) -> Action | None:
    """Play the higher die, unless it alone brings a bill or jail. When both do, hold or else ask."""
    safe = [
        die for die in playable_dice(view) if not BOARD[landing(view, decision.seat, die).space].troublesome
    ]
    if safe:
        return actions.PLAY_DIE[max(safe)]
    return actions.HOLD if actions.HOLD in choices else None


def _furthest_if_plain(view: AeropolyState, decision: Decision, choices: Sequence[Action]) -> Action | None:
    landings = [landing(view, decision.seat, die) for die in playable_dice(view)]
    if any(prey or BOARD[space].fee or BOARD[space].kind == "chance" for space, _, prey in landings):
        return None
    return _furthest_safe(view, decision, choices)


def _decline_unless_winning(
    view: AeropolyState, decision: Decision, choices: Sequence[Action]
) -> Action | None:
    return None if actions.BUY_THROW in choices and winning_dice(view, decision.seat) else choices[-1]


def _buy_if_winning(view: AeropolyState, decision: Decision, choices: Sequence[Action]) -> Action:
    return _decline_unless_winning(view, decision, choices) or actions.BUY_THROW


_PURCHASES = (
    Answer("decline", "Decline a roll that cannot win", _decline_unless_winning),
    Answer("win", "Buy a roll that could win; decline the rest", _buy_if_winning),
    _first_of("never", "Never buy one", actions.END_TURN, actions.CARRY_ON),
)

KINDS = (
    Kind("roll", "Rolling", "roll", (_first_of("roll", "Roll for me", actions.ROLL),)),
    Kind(
        "die",
        "Which die",
        "choose a die",
        (
            Answer("furthest", "Fly furthest, around bills and jail", _furthest_safe),
            Answer("plain", "Fly furthest, but ask about eating, fees and Chance", _furthest_if_plain),
        ),
        starting="plain",
    ),
    Kind(
        "wild",
        "Wild cards",
        "play a wild card or accept the delay",
        (
            _first_of("play", "Play one against any delay", actions.PLAY_WILD),
            _first_of("keep", "Keep them", actions.WAIT),
        ),
        starting="play",
    ),
    Kind(
        "air_force_one",
        "Air Force One alert",
        "give way to Air Force One",
        (
            _first_of("back", "Go back two spaces", actions.GO_BACK),
            _first_of("wait", "Miss two turns", actions.WAIT, actions.GO_BACK),
            _first_of("wild", "Play a wild card, or else go back", actions.PLAY_WILD, actions.GO_BACK),
        ),
    ),
    Kind(
        "chance",
        "Chance",
        "choose a deck for Chance",
        (
            _first_of("blue", "Draw a Blue card", actions.DRAW_BLUE),
            _first_of("yellow", "Draw a Yellow card", actions.DRAW_YELLOW),
        ),
    ),
    Kind(
        "jail",
        "Jail",
        "get out of jail",
        (
            _first_of(
                "leave", "Use a card, or else pay", actions.USE_JAIL_CARD, actions.PAY_FINE, actions.ROLL
            ),
            _first_of("free", "Use a card, or else roll for doubles", actions.USE_JAIL_CARD, actions.ROLL),
        ),
    ),
    Kind("buy", "Buying a roll", "buy a roll or end your turn", _PURCHASES, default="decline"),
    Kind(
        "buy_first",
        "Buying a roll before your own",
        "buy a roll first or carry on",
        _PURCHASES,
        default="decline",
        house_rule="buy_any_time",
    ),
)


class BuyNextThrow(Plan):
    """A plan to buy a throw after the next move, even one that cannot win."""

    type: Literal["buy_next_throw"] = "buy_next_throw"
    eaten: int
    """How often the plane had been eaten when the plan was left."""

    def describe(self, view: AeropolyState) -> str:
        return (
            f"Buy a roll for ${view.rules.throw_price} after my next move. "
            "It stops if I am eaten, jailed or short of cash."
        )

    def follow(
        self, view: AeropolyState, decision: Decision, choices: Sequence[Action]
    ) -> Action | Halt | None:
        plane = view.planes[decision.seat]
        if not decision.blocks:
            return None
        if plane.eaten > self.eaten or plane.jailed:
            return Halt(f"You were {'jailed' if plane.jailed else 'eaten'}, so no roll was bought.")
        if plane.cash < view.rules.throw_price:
            return Halt(f"You are down to ${plane.cash}, so no roll was bought.")
        self.spent = decision.kind == "buy" and actions.BUY_THROW in choices
        return actions.BUY_THROW if self.spent else None


class Cruise(Plan):
    """A plan in which the captain flies a stretch of the lap, but asks about any chance to eat."""

    type: Literal["cruise"] = "cruise"
    until: int

    def describe(self, view: AeropolyState) -> str:
        space = BOARD[self.until]
        goal = "the finish" if self.until == FINISH else space.name if space.code else f"space {self.until}"
        return (
            f"The captain flies until I reach {goal}. "
            "I am still asked when I could eat a rival or buy a winning roll."
        )

    def follow(self, view: AeropolyState, decision: Decision, choices: Sequence[Action]) -> Action | None:
        seat = decision.seat
        self.spent = view.planes[seat].space >= self.until
        if self.spent or not decision.blocks or decision.kind in ("buy", "buy_first"):
            return None
        if decision.kind == "die" and any(landing(view, seat, die).prey for die in playable_dice(view)):
            return None
        return captain(view, decision, choices, Random(decision.id))


PLANS = (BuyNextThrow, Cruise)
