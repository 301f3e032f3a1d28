"""The end of a flight plan that only rolls, and hands the turn back when something is worth a look."""

from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel, Field

from games.airport import actions as do
from games.airport import earnings, pilots
from games.airport.board import HANGAR
from games.airport.plan_lines import MOST_TURNS, describe_step, why_not
from games.airport.state import AirportState
from games.formatting import lazy_money, listed
from games.language import lazy, tr, trn
from games.model import Action, Refusal, Seat
from games.orders import Halt

CRUISE_TURNS = 5
CRUISE_DROP = 10
"""Per cent. At four players nearly every rival's move shaves something off, and most of that is no news."""


class Cruise(BaseModel):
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
            raise Refusal(tr("Cruise for 1 to {most_turns} turns.", most_turns=MOST_TURNS))
        return cls(
            turns=turns,
            drop=drop,
            dispatch=list(dispatch),
            # Fares only fall as the opening fills the routes, so they are first read when it is over.
            income=0 if view.phase == "place" else earnings.income(view, seat),
            arrivals=view.airlines[seat].arrivals,
            parked=view.current == seat and view.phase == "turn" and view.may_move(seat),
        )

    def describe(self) -> str:
        stops = [
            tr("a jet with no route waits in your hangar")
            if self.dispatch
            else tr("a jet reaches your hangar")
        ]
        if self.drop < 100:
            stops.append(
                tr("your fares drop by {drop}%", drop=self.drop) if self.drop else tr("your fares drop")
            )
        stops.append(trn("{count} more turn passes", "{count} more turns pass", self.turns))
        said = [tr("Cruise: roll until {stops}.", stops=listed(stops, "or"))]
        if self.dispatch:
            routes = tr(", then ").join(self.dispatch)
            said.append(tr("Send hangar jets to {routes}.", routes=routes))
        return " ".join(said)

    def next_step(self, view: AirportState, seat: Seat, choices: Sequence[Action]) -> Action | Halt:
        # With no jet move to make this turn, there is nothing to stop for yet.
        if view.may_move(seat) and (instead := self._look_out(view, seat, choices)):
            return instead
        self.turns -= 1
        return do.ROLL

    def _look_out(self, view: AirportState, seat: Seat, choices: Sequence[Action]) -> Action | Halt | None:
        airline, income = view.airlines[seat], earnings.income(view, seat)
        if self.drop < 100 and income < self.income and income * 100 <= self.income * (100 - self.drop):
            return Halt(
                lazy(
                    "Your fares, over all routes, fell from {before} to {now}.",
                    before=lazy_money(self.income, short=True),
                    now=lazy_money(income, short=True),
                )
            )
        self.income = max(self.income, income)
        if airline.hangar and self.dispatch:
            move = do.MoveJet(source=HANGAR, route=self.dispatch[0])
            if move not in choices:
                return Halt(
                    lazy(
                        "You planned to {describe_step}. {why_not}",
                        describe_step=describe_step(move),
                        why_not=why_not(view, seat, move),
                    )
                )
            if earnings.gain(view, seat, None, move.route) <= 0:
                return Halt(
                    lazy(
                        "You planned to {describe_step}, but another jet there would now add nothing.",
                        describe_step=describe_step(move),
                    )
                )
            self.dispatch = self.dispatch[1:]
            return move
        if airline.hangar and airline.arrivals > self.arrivals:
            return Halt(lazy("A jet has reached your hangar."))
        if not self.parked and pilots.best_return(view, seat, choices):
            return Halt(lazy("A jet is still waiting in your hangar."))
        return None
