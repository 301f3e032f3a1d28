"""The flight plan: all that a player has chosen ahead in Airport."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from games.airport import actions as do
from games.airport import earnings, fleet, pilots, rules
from games.airport.board import HANGAR, TRACK
from games.airport.cruise import Cruise
from games.airport.plan_lines import JetMove, Line, PlannedStep, describe_line, describe_step, why_not
from games.airport.state import AirportState
from games.language import lazy, tr, trn
from games.model import Action, Decision, Seat
from games.orders import ASK, Halt, Orders, Plan, Skip

LINES = 3
"""The turns that a visit files."""
LONGEST_ROLL = 12
PASS = "pass"


class FlightPlan(Plan):
    """The opening, the next turns, and the answers to what those turns may bring."""

    type: Literal["flight"] = "flight"
    former_types = ("opening", "turns", "cruise")

    opening: list[str] | None = None
    """Ranked routes, the next one first. With none, jets go where they earn most; None asks the player."""
    lines: list[Line] = Field(default_factory=list)
    cruise: Cruise | None = None
    """What follows the last line."""
    hangar: list[str] = Field(default_factory=list)
    """Ranked routes for jets in the hangar. Where none fits, a jet goes where it earns most."""
    order: int = 0
    """Jets to order on the first line from which the token could pass End of Year."""
    buy_out: str = PASS
    """`PASS`, `ASK` or a route."""
    options: int | None = 0
    """The most Purchase Options to buy; None asks the player."""
    own_answers: bool = False
    """The player has set `buy_out` or `options`, so a top-up leaves them alone."""
    halts: bool = False
    """It was left under 1.0, which promised to play only its steps, and to ask rather than skip one."""
    rolled_on: int | None = None
    """The turn that its latest line played. Only that turn's questions are answered ahead."""

    @classmethod
    def filed_in(cls, orders: Orders) -> Self:
        """Return a seat's plan, or an empty one. Standing orders come before answers that it did not set."""
        plan = next((plan for plan in orders.plans if isinstance(plan, cls)), None) or cls()
        if plan.own_answers:
            return plan
        ordered = {kind for kind, order in orders.standing.items() if order.answer != ASK}
        return plan.but(
            buy_out=ASK if "buyout" in ordered else plan.buy_out,
            options=None if "options" in ordered else plan.options,
        )

    def with_suggested_answers(self, buy_out: str, options: int | None) -> Self:
        """Return the plan with these answers, except where it asks."""
        return self.but(
            buy_out=ASK if self.buy_out == ASK else buy_out,
            options=None if self.options is None else options,
            own_answers=False,
        )

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def with_turns(self, lines: list[Line], cruise: Cruise | None = None) -> Self:
        return self.but(lines=lines, cruise=cruise, halts=False)

    def topped_up(self, view: AirportState, seat: Seat) -> Self:
        """Return the plan with an opening, or after that with `LINES` lines. A cruise becomes plain rolls."""
        plan = self
        if cruise := self.cruise:
            plan = self.with_turns([*self.lines, *([] for _ in range(cruise.turns))])
            plan.hangar = cruise.dispatch or self.hangar
        if view.phase == "place":
            return plan.but(opening=self.opening or [])
        return plan.with_turns([*plan.lines, *([] for _ in range(LINES - len(plan.lines)))])

    def has_moves(self, view: AirportState) -> bool:
        return bool(self.lines or self.cruise or (self.opening is not None and view.phase == "place"))

    def describe(self, view: AirportState) -> str:
        parts = []
        if self.opening is not None and view.phase == "place":
            parts.append(self.describe_opening())
        if self.lines:
            turns = "; ".join(map(describe_line, self.lines))
            parts.append(
                trn(
                    "Next {count} turn: {turns}.",
                    "Next {count} turns: {turns}.",
                    len(self.lines),
                    turns=turns,
                )
            )
            if self.halts:
                parts.append(tr("Stop and ask if a step cannot be played, or a rival takes its route first."))
            else:
                parts += self.describe_answers()
        if self.cruise:
            parts.append(self.cruise.describe())
        return " ".join(parts) or tr("Your flight plan has no turns left.")

    def describe_opening(self) -> str:
        if not self.opening:
            return tr("Place each opening jet where it earns most.")
        routes = tr(", then ").join(self.opening)
        return tr("Place opening jets on {routes}.", routes=routes)

    def describe_answers(self) -> list[str]:
        order = [self.describe_order()] if self.order else []
        return [*order, self.describe_hangar(), self.describe_buy_out(), self.describe_options()]

    def describe_order(self) -> str:
        if not self.order:
            return tr("Order no jets, unless a turn says so.")
        return trn(
            "Order {count} jet before End of Year.", "Order {count} jets before End of Year.", self.order
        )

    def describe_hangar(self) -> str:
        if not self.hangar:
            return tr("Hangar jets go where they earn most.")
        routes = tr(", or else ").join(self.hangar)
        return tr("Hangar jets go to {routes}.", routes=routes)

    def describe_buy_out(self) -> str:
        fixed = {PASS: tr("Pass on Buy Out."), ASK: tr("Ask me on Buy Out.")}
        return fixed.get(
            self.buy_out, tr("Buy out the richest rival's jet on {buy_out}.", buy_out=self.buy_out)
        )

    def describe_options(self) -> str:
        if self.options is None:
            return tr("Ask me on Purchase Options.")
        if not self.options:
            return tr("Pass on Purchase Options.")
        return trn(
            "Buy up to {count} jet on Purchase Options.",
            "Buy up to {count} jets on Purchase Options.",
            self.options,
        )

    def follow(
        self, view: AirportState, decision: Decision, choices: Sequence[Action]
    ) -> Action | Halt | Skip | None:
        seat = decision.seat
        if decision.kind == "place":
            return self._place(view, seat)
        if decision.kind == "turn":
            return self._play_turn(view, seat, choices)
        if view.turn != self.rolled_on:
            return None
        match decision.kind:
            case "buyout":
                return self._buy_out(view, seat, choices)
            case "options":
                return self._buy_options(view, seat, choices)
            case "debt":
                return do.PAY if _with_loans(view, seat) >= rules.bill(view) else None
            case "delivery" if (
                _with_loans(view, seat) >= view.airlines[seat].in_assembly * view.rules.balance
            ):
                return pilots.borrow_for_delivery(view, decision, choices)
        return None

    def placement(self, view: AirportState, seat: Seat) -> do.PlaceJet | None:
        """Return the first placement on the opening list that adds to the fares, and move down the list."""
        ranked = self.opening or []
        for index, route in enumerate(ranked, start=1):
            if route in fleet.open_routes(view) and earnings.gain(view, seat, None, route) > 0:
                self.opening = ranked[index:] + ranked[:index]
                return do.PlaceJet(route=route)
        return None

    def _place(self, view: AirportState, seat: Seat) -> Action | Halt | None:
        if self.opening is None:
            return None
        if placement := self.placement(view, seat):
            return placement
        if self.halts and self.opening:
            return Halt(
                lazy(
                    "Every route on your opening list is full, or too crowded"
                    " for another jet to add anything."
                )
            )
        return pilots.best_placement(view, seat)

    def _play_turn(
        self, view: AirportState, seat: Seat, choices: Sequence[Action]
    ) -> Action | Halt | Skip | None:
        self.opening = self.rolled_on = None
        if not self.lines and not self.cruise:
            # Answers that the player has changed are kept for their next plan.
            kept = self if self.own_answers else self.with_suggested_answers(PASS, 0)
            self.spent = self.halts or kept == FlightPlan()
            return None
        if do.ANNOUNCE in choices:
            return do.ANNOUNCE
        if self.cruise and not self.lines:
            cruising = self.cruise.next_step(view, seat, choices)
            self.cruise = self.cruise if self.cruise.turns else None
            return cruising
        line, striking = self.lines[0], view.airlines[seat].on_strike
        for index, step in enumerate(line):
            if not (striking and isinstance(step.action, JetMove)):
                del line[index]
                return self._checked(view, seat, step, choices)
        if not self.halts:
            if extra := self._send_hangar_jet(view, seat, choices) or self._order(view, seat, choices):
                return extra
            self.rolled_on = view.turn
        # A move that a strike held back keeps its line for another turn.
        if not line:
            del self.lines[0]
        return do.ROLL

    def _checked(
        self, view: AirportState, seat: Seat, step: PlannedStep, choices: Sequence[Action]
    ) -> Action | Halt | Skip:
        action, planned = step.action, describe_step(step.action)
        if isinstance(action, do.OrderJets):
            self.order = 0
        forestalled = step.forestalled(view, seat)
        if forestalled and self.halts:
            return Halt(
                lazy("You planned to {planned}, but a rival has added a jet there since.", planned=planned)
            )
        if action not in choices and not _may_end_lease(view, seat, action):
            why = why_not(view, seat, action)
            return (
                Halt(lazy("You planned to {planned}. {why}", planned=planned, why=why))
                if self.halts
                else _skip(view, planned, why)
            )
        if forestalled and isinstance(action, JetMove):
            source = action.source if isinstance(action, do.MoveJet) else None
            if earnings.gain(view, seat, source, action.route) <= 0:
                return _skip(
                    view, planned, lazy("A rival got there first, so it would add nothing to your fares.")
                )
        return action

    def _send_hangar_jet(self, view: AirportState, seat: Seat, choices: Sequence[Action]) -> Action | None:
        for route in self.hangar:
            move = do.MoveJet(source=HANGAR, route=route)
            if move in choices and earnings.gain(view, seat, None, route) > 0:
                return move
        return pilots.best_return(view, seat, choices)

    def _order(
        self, view: AirportState, seat: Seat, choices: Sequence[Action]
    ) -> Action | Halt | Skip | None:
        has_a_line = any(isinstance(step.action, do.OrderJets) for line in self.lines for step in line)
        if not self.order or has_a_line or len(TRACK) - view.airlines[seat].square > LONGEST_ROLL:
            return None
        return self._checked(view, seat, PlannedStep(action=do.OrderJets(count=self.order)), choices)

    def _buy_out(self, view: AirportState, seat: Seat, choices: Sequence[Action]) -> Action | None:
        if self.buy_out == ASK:
            return None
        jets = [jet for jet in choices if isinstance(jet, do.BuyOut) and jet.route == self.buy_out]
        if not jets or rules.can_announce(view, seat):
            return do.PASS
        return max(jets, key=lambda jet: view.worth(jet.rival))

    def _buy_options(self, view: AirportState, seat: Seat, choices: Sequence[Action]) -> Action | None:
        if self.options is None:
            return None
        wanted = [buy for buy in choices if isinstance(buy, do.BuyOptions) and buy.count <= self.options]
        return wanted[-1] if wanted and not rules.can_announce(view, seat) else do.PASS


def _skip(view: AirportState, planned: str, why: str) -> Skip:
    return Skip(
        lazy(
            "In round {round} your plan skipped “{planned}”. {why}",
            round=view.round,
            planned=planned,
            why=why,
        ),
        view.turn,
    )


def _may_end_lease(view: AirportState, seat: Seat, action: Action) -> bool:
    """Return whether the action is a legal end of a lease, which a turn's choices leave out."""
    if not isinstance(action, do.EndLease):
        return False
    return bool(view.airlines[seat].leases and view.jets_at(seat, action.source))


def _with_loans(view: AirportState, seat: Seat) -> int:
    airline = view.airlines[seat]
    return airline.cash + (view.rules.most_loans - airline.loans) * view.rules.loan
