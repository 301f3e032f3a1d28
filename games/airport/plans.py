"""Moves that a player chooses ahead: opening placements, next turns, and cruising."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from games.airport import actions as do
from games.airport import earnings, fleet, pilots, rules
from games.airport.board import HANGAR, dollars
from games.airport.state import AirportState
from games.formatting import listed, plural
from games.model import Action, Decision, IllegalAction, Refusal, Seat
from games.orders import Halt, Plan
from games.story import split_turns

MOST_TURNS = 20
CRUISE_TURNS = 5
CRUISE_DROP = 10
"""Per cent. At four players nearly every rival's move shaves something off, and most of that is no news."""

PlannedAction = do.MoveJet | do.LeaseJet | do.OrderJets | do.Borrow | do.Repay | do.Roll


def format_step(action: Action) -> str:
    """Return a planned action in words that `spelling.parse_plan` reads back."""
    match action:
        case do.MoveJet():
            return f"move {action.source} to {action.route}"
        case do.LeaseJet():
            return f"lease on {action.route}"
        case do.OrderJets():
            return f"order {action.count}"
        case do.Borrow():
            return f"borrow {dollars(action.amount)}"
        case do.Repay():
            return f"repay {dollars(action.amount)}"
    return "roll"


def planned_turns(steps: Iterable[Action]) -> list[list[Action]]:
    return split_turns(steps, lambda turn, _: turn[-1] == do.ROLL)


def format_turns(steps: Iterable[Action]) -> list[str]:
    """Return planned actions in words, one text for each turn."""
    return [", ".join(map(format_step, turn)) for turn in planned_turns(steps)]


class Opening(Plan):
    """A plan that places opening jets down a list and round again, or else where each earns most."""

    type: Literal["opening"] = "opening"
    routes: list[str] = Field(default_factory=list)
    """The route whose turn it is comes first."""

    def describe(self, view: AirportState) -> str:
        if not self.routes:
            return "Place each opening jet where it earns most."
        return (
            f"Place opening jets on {', then '.join(self.routes)}, and round again. "
            "Skip a route that is full or where another jet would add nothing, and ask if all are."
        )

    def follow(
        self, view: AirportState, decision: Decision, choices: Sequence[Action]
    ) -> Action | Halt | None:
        seat = decision.seat
        if decision.kind != "place":
            self.spent = True
            return None
        self.spent = view.airlines[seat].to_place == 1
        if not self.routes:
            return pilots.best_placement(view, seat)
        for index, route in enumerate(self.routes, start=1):
            if route in fleet.open_routes(view) and earnings.gain(view, seat, None, route) > 0:
                self.routes = self.routes[index:] + self.routes[:index]
                return do.PlaceJet(route=route)
        return Halt(
            "Every route on your opening list is full, or too crowded for another jet to add anything."
        )


class Cruise(Plan):
    """A plan that just rolls, until something happens that is worth a look."""

    type: Literal["cruise"] = "cruise"
    fallback = True

    turns: int = CRUISE_TURNS
    drop: int = CRUISE_DROP
    """The fall in fares, in per cent, that ends it. At 0 any fall does, and at 100 none."""
    dispatch: list[str] = Field(default_factory=list)
    """Where the next jets in the hangar go, one a route, instead of ending the cruise."""
    income: int
    """The best that the airline's fares have been since it began."""
    arrivals: int
    """Jets that had reached the hangar before it began."""
    parked: bool = False
    """The player could have moved a hangar jet and cruised instead, so those already there may stay."""

    @classmethod
    def of(
        cls,
        view: AirportState,
        seat: Seat,
        turns: int = CRUISE_TURNS,
        drop: int = CRUISE_DROP,
        dispatch: Sequence[str] = (),
    ) -> Self:
        if not 1 <= turns <= MOST_TURNS:
            raise Refusal(f"Cruise for 1 to {MOST_TURNS} turns.")
        return cls(
            turns=turns,
            drop=drop,
            dispatch=list(dispatch),
            # Fares only fall as the opening fills the routes, so they are first read when it is over.
            income=0 if view.phase == "place" else earnings.income(view, seat),
            arrivals=view.airlines[seat].arrivals,
            parked=view.current == seat and view.phase == "turn" and view.may_move(seat),
        )

    def describe(self, view: AirportState) -> str:
        stops = ["a jet with no route waits in your hangar" if self.dispatch else "a jet reaches your hangar"]
        if self.drop < 100:
            stops.append(f"your fares drop by {self.drop}%" if self.drop else "your fares drop")
        stops.append(f"{plural(self.turns, 'more turn')} {'passes' if self.turns == 1 else 'pass'}")
        sending = f" Send hangar jets to {', then '.join(self.dispatch)}." if self.dispatch else ""
        return f"Cruise: roll until {listed(stops, 'or')}.{sending}"

    def follow(
        self, view: AirportState, decision: Decision, choices: Sequence[Action]
    ) -> Action | Halt | None:
        if decision.kind != "turn":
            return None
        if do.ANNOUNCE in choices:
            return do.ANNOUNCE
        # With no jet move to make this turn, there is nothing to stop for yet.
        if view.may_move(decision.seat) and (instead := self._look_out(view, decision.seat, choices)):
            return instead
        self.turns -= 1
        self.spent = not self.turns
        return do.ROLL

    def _look_out(self, view: AirportState, seat: Seat, choices: Sequence[Action]) -> Action | Halt | None:
        airline, income = view.airlines[seat], earnings.income(view, seat)
        if self.drop < 100 and income < self.income and income * 100 <= self.income * (100 - self.drop):
            return Halt(
                f"Your fares, over all routes, fell from {dollars(self.income)} to {dollars(income)}."
            )
        self.income = max(self.income, income)
        if airline.hangar and self.dispatch:
            move = do.MoveJet(source=HANGAR, route=self.dispatch[0])
            if move not in choices:
                return Halt(f"You planned to {format_step(move)}. {_why_not(view, seat, move)}")
            if earnings.gain(view, seat, None, move.route) <= 0:
                return Halt(
                    f"You planned to {format_step(move)}, but another jet there would now add nothing."
                )
            self.dispatch = self.dispatch[1:]
            return move
        if airline.hangar and airline.arrivals > self.arrivals:
            return Halt("A jet has reached your hangar.")
        if not self.parked and pilots.best_return(view, seat, choices):
            return Halt("A jet is still waiting in your hangar.")
        return None


class Leg(BaseModel):
    action: Annotated[PlannedAction, Field(discriminator="type")]
    rivals: int | None = None
    """The premise of a move or lease: how many rival jets were on its route."""

    @classmethod
    def of(cls, view: AirportState, seat: Seat, action: PlannedAction) -> Self:
        # Until the opening is over there is no position to rely on.
        if isinstance(action, do.MoveJet | do.LeaseJet) and view.phase != "place":
            return cls(action=action, rivals=_rivals(view, seat, action.route))
        return cls(action=action)


class NextTurns(Plan):
    """Steps and rolls, in order. It waits out a strike, and announces a win instead of playing on."""

    type: Literal["turns"] = "turns"
    legs: list[Leg]
    then: Cruise | None = None

    @classmethod
    def of(
        cls, view: AirportState, seat: Seat, actions: Sequence[PlannedAction], cruise: int | None = None
    ) -> Self:
        """Check a plan and note its premises. Its last turn ends with a roll, even if `actions` do not."""
        steps = list(actions) if actions and actions[-1] == do.ROLL else [*actions, do.ROLL]
        if steps.count(do.ROLL) > MOST_TURNS:
            raise Refusal(f"Plan {MOST_TURNS} turns at most.")
        for turn in planned_turns(steps):
            moves = [step for step in turn if isinstance(step, do.MoveJet | do.LeaseJet)]
            if len(moves) > 1:
                raise Refusal(
                    f"A turn has one move or lease, so put `roll` before `{format_step(moves[1])}`."
                )
        legs = [Leg.of(view, seat, step) for step in steps]
        then = Cruise.of(view, seat, cruise).model_copy(update={"parked": False}) if cruise else None
        return cls(legs=legs, then=then)

    def describe(self, view: AirportState) -> str:
        afterwards = self.then.describe(view) if self.then else ""
        if not self.legs:
            return afterwards
        turns = format_turns(leg.action for leg in self.legs)
        return (
            f"Next {plural(len(turns), 'turn')}: {'; '.join(turns)}. "
            f"Stop and ask if a step cannot be played, or a rival adds a jet to its route first. {afterwards}"
        ).strip()

    def follow(
        self, view: AirportState, decision: Decision, choices: Sequence[Action]
    ) -> Action | Halt | None:
        if decision.kind != "turn":
            return None
        if do.ANNOUNCE in choices:
            return do.ANNOUNCE
        if self.then and not self.legs:
            cruising = self.then.follow(view, decision, choices)
            self.spent = self.then.spent
            return cruising
        seat, leg = decision.seat, self.legs[0]
        if isinstance(leg.action, do.MoveJet | do.LeaseJet):
            if view.airlines[seat].on_strike:
                return do.ROLL
            if leg.rivals is not None and _rivals(view, seat, leg.action.route) > leg.rivals:
                return Halt(
                    f"You planned to {format_step(leg.action)}, but a rival has added a jet there since."
                )
        if leg.action not in choices:
            return Halt(f"You planned to {format_step(leg.action)}. {_why_not(view, seat, leg.action)}")
        self.legs = self.legs[1:]
        self.spent = not (self.legs or self.then)
        return leg.action


PLANS = (Opening, NextTurns, Cruise)


def _rivals(view: AirportState, seat: Seat, route: str) -> int:
    return len(view.routes[route]) - view.jets_at(seat, route)


def _why_not(view: AirportState, seat: Seat, action: Action) -> str:
    try:
        rules.rehearse(view, seat, action)
    except IllegalAction as error:
        return str(error)
    return "That cannot be played now."
