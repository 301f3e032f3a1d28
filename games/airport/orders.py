"""Airport's kinds of decision, and the fixed answers that a player can leave for each."""

from collections.abc import Sequence

from games.airport import actions as do
from games.airport import pilots, rules
from games.airport.state import AirportState
from games.language import lazy, lazyc
from games.model import Action, Decision
from games.orders import Answer, Kind


def _first(view: AirportState, decision: Decision, choices: Sequence[Action]) -> Action:
    """Take the first choice: announce or else roll, pass, or take every jet that cash covers."""
    return choices[0]


def _place(view: AirportState, decision: Decision, choices: Sequence[Action]) -> Action:
    return pilots.best_placement(view, decision.seat)


def _announce(view: AirportState, decision: Decision, choices: Sequence[Action]) -> Action | None:
    return do.ANNOUNCE if choices[0] == do.ANNOUNCE else None


def _roll_unless_idle(view: AirportState, decision: Decision, choices: Sequence[Action]) -> Action | None:
    idle = choices[0] == do.ROLL and pilots.best_return(view, decision.seat, choices)
    return None if idle else choices[0]


def _return_and_roll(view: AirportState, decision: Decision, choices: Sequence[Action]) -> Action:
    return _announce(view, decision, choices) or pilots.best_return(view, decision.seat, choices) or do.ROLL


def _every_option(view: AirportState, decision: Decision, choices: Sequence[Action]) -> Action:
    """Buy every option, or pass at the target: jets in the factory are worth nothing towards a win."""
    return do.PASS if rules.can_announce(view, decision.seat) else pilots.most_options(choices)


def _pay(view: AirportState, decision: Decision, choices: Sequence[Action]) -> Action | None:
    return do.PAY if choices[0] == do.PAY else None


KINDS = (
    Kind(
        "place",
        lazy("Opening placements"),
        lazyc("follows a name and a comma, or a colon", "your turn to place a jet"),
        (Answer("best", lazy("Place it where it earns most"), _place),),
    ),
    Kind(
        "turn",
        lazy("Your turn"),
        lazyc("follows a name and a comma, or a colon", "your turn to manage your airline and roll"),
        (
            Answer("announce", lazy("Ask me, but announce my win as soon as I can"), _announce),
            Answer(
                "roll_unless_idle",
                lazy("Roll, but ask when a hangar jet could be earning"),
                _roll_unless_idle,
            ),
            Answer("return", lazy("Send a hangar jet where it earns most, then roll"), _return_and_roll),
            Answer("roll", lazy("Just roll, and announce my win"), _first),
        ),
    ),
    Kind(
        "buyout",
        lazy("Buy Out"),
        lazyc("follows a name and a comma, or a colon", "your turn to buy out a rival's jet or pass"),
        (Answer("pass", lazy("Pass"), _first),),
    ),
    Kind(
        "options",
        lazy("Purchase Options"),
        lazyc("follows a name and a comma, or a colon", "your turn to buy more jets for Assembly or pass"),
        (Answer("pass", lazy("Pass"), _first), Answer("all", lazy("Buy as many as I can"), _every_option)),
    ),
    Kind(
        "delivery",
        lazy("Taking delivery"),
        lazyc(
            "follows a name and a comma, or a colon", "your turn to choose how many jets to take delivery of"
        ),
        (
            Answer("borrow", lazy("Take them all, and borrow if I must"), pilots.borrow_for_delivery),
            Answer("cash", lazy("Take what my cash covers"), _first),
        ),
    ),
    Kind(
        "debt",
        lazy("A bill that cash does not cover"),
        lazyc("follows a name and a comma, or a colon", "your turn to raise cash for a bill"),
        (Answer("pay", lazy("Borrow, then sell the jets that earn least"), _pay),),
    ),
)
