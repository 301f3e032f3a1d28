"""Aeropoly's kinds of decision, with the standing orders and plans that answer them."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from games.aeropoly import actions
from games.aeropoly.box import BOARD, FINISH
from games.aeropoly.captain import captain
from games.aeropoly.navigation import landing, playable_dice, winning_dice
from games.aeropoly.state import AeropolyState
from games.formatting import format_money, lazy_money
from games.language import lazy, lazyc, tr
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
    Answer("decline", lazy("Decline a roll that cannot win"), _decline_unless_winning),
    Answer("win", lazy("Buy a roll that could win; decline the rest"), _buy_if_winning),
    _first_of("never", lazy("Never buy one"), actions.END_TURN, actions.CARRY_ON),
)

KINDS = (
    Kind(
        "roll",
        lazy("Rolling"),
        lazyc("follows a name and a comma, or a colon", "your turn to roll"),
        (_first_of("roll", lazy("Roll for me"), actions.ROLL),),
    ),
    Kind(
        "die",
        lazy("Which die"),
        lazyc("follows a name and a comma, or a colon", "your turn to choose a die"),
        (
            Answer("furthest", lazy("Fly furthest, around bills and jail"), _furthest_safe),
            Answer("plain", lazy("Fly furthest, but ask about eating, fees and Chance"), _furthest_if_plain),
        ),
        starting="plain",
    ),
    Kind(
        "wild",
        lazy("Wild cards"),
        lazyc("follows a name and a comma, or a colon", "your turn to play a wild card or accept the delay"),
        (
            _first_of("play", lazy("Play one against any delay"), actions.PLAY_WILD),
            _first_of("keep", lazy("Keep them"), actions.WAIT),
        ),
        starting="play",
    ),
    Kind(
        "air_force_one",
        lazy("Air Force One alert"),
        lazyc("follows a name and a comma, or a colon", "your turn to give way to Air Force One"),
        (
            _first_of("back", lazy("Go back two spaces"), actions.GO_BACK),
            _first_of("wait", lazy("Miss two turns"), actions.WAIT, actions.GO_BACK),
            _first_of("wild", lazy("Play a wild card, or else go back"), actions.PLAY_WILD, actions.GO_BACK),
        ),
    ),
    Kind(
        "chance",
        lazy("Chance"),
        lazyc("follows a name and a comma, or a colon", "your turn to choose a deck for Chance"),
        (
            _first_of("blue", lazy("Draw a Blue card"), actions.DRAW_BLUE),
            _first_of("yellow", lazy("Draw a Yellow card"), actions.DRAW_YELLOW),
        ),
    ),
    Kind(
        "jail",
        lazy("Jail"),
        lazyc("follows a name and a comma, or a colon", "your turn to get out of jail"),
        (
            _first_of(
                "leave",
                lazy("Use a card, or else pay"),
                actions.USE_JAIL_CARD,
                actions.PAY_FINE,
                actions.ROLL,
            ),
            _first_of(
                "free", lazy("Use a card, or else roll for doubles"), actions.USE_JAIL_CARD, actions.ROLL
            ),
        ),
    ),
    Kind(
        "buy",
        lazy("Buying a roll"),
        lazyc("follows a name and a comma, or a colon", "your turn to buy a roll or end your turn"),
        _PURCHASES,
        default="decline",
    ),
    Kind(
        "buy_first",
        lazy("Buying a roll before your own"),
        lazyc("follows a name and a comma, or a colon", "your turn to buy a roll first or carry on"),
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
        return tr(
            "Buy a roll for {throw_price} after my next move. It stops if I"
            " am eaten, jailed or short of cash.",
            throw_price=format_money(view.rules.throw_price),
        )

    def follow(
        self, view: AeropolyState, decision: Decision, choices: Sequence[Action]
    ) -> Action | Halt | None:
        plane = view.planes[decision.seat]
        if not decision.blocks:
            return None
        if plane.eaten > self.eaten or plane.jailed:
            return Halt(
                lazy("You were jailed, so no roll was bought.")
                if plane.jailed
                else lazy("You were eaten, so no roll was bought.")
            )
        if plane.cash < view.rules.throw_price:
            return Halt(lazy("You are down to {cash}, so no roll was bought.", cash=lazy_money(plane.cash)))
        self.spent = decision.kind == "buy" and actions.BUY_THROW in choices
        return actions.BUY_THROW if self.spent else None


class Cruise(Plan):
    """A plan in which the captain flies a stretch of the lap, but asks about any chance to eat."""

    type: Literal["cruise"] = "cruise"
    until: int

    def describe(self, view: AeropolyState) -> str:
        space = BOARD[self.until]
        goal = (
            tr("the finish")
            if self.until == FINISH
            else space.name
            if space.code
            else tr("space {until}", until=self.until)
        )
        return tr(
            "The captain flies until I reach {goal}. I am still asked when I"
            " could eat a rival or buy a winning roll.",
            goal=goal,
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
