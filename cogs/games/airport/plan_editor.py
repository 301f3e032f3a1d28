"""The pages on which a flight plan is read, changed by menu and filed."""

from collections.abc import Iterable

from cogs.games.airport import consequences as then
from cogs.games.airport import drafts, menus
from cogs.games.airport.menus import AirportView
from cogs.ui.controls import BACK, Button, Control, Entry, Form, Item, Menu, Message, Page, back_to
from cogs.ui.errors import Retired
from games.airport import actions as do
from games.airport import fleet
from games.airport.board import HANGAR, ROUTES, Place
from games.airport.plan_lines import (
    JetMove,
    Line,
    PlannedAction,
    PlannedStep,
    describe_line,
    describe_step,
    with_step,
)
from games.airport.plans import LINES, PASS, FlightPlan
from games.airport.suggested_plans import suggest, suggest_answers, suggest_opening
from games.formatting import capitalised
from games.language import lazy, tr, trc, trn
from games.orders import ASK

PREFIX = "flight"
FLIGHT_PLAN = Button(lazy("Flight plan"), Page(PREFIX), emoji="🗒️")
MOST_RANKED = {"opening": 8, "hangar": 3}
MOST_JETS = 6
"""The largest order on a menu."""


def leads(seat_view: AirportView) -> bool:
    """Return whether the blue button files turns ahead, rather than playing one."""
    return seat_view.session.config.pace == "async" or seat_view.session.requires_plans


class Editor:
    """One seat's draft: the one in a control's id, or else the filed plan with the captain's suggestions."""

    def __init__(self, seat_view: AirportView, draft: str = "") -> None:
        self.seat_view, self.view, self.seat = seat_view, seat_view.state, seat_view.seat
        self.filed = drafts.filed(seat_view)
        self.placing = self.view.airlines[self.seat].to_place > 0
        self.plan = drafts.parse_draft(seat_view, draft) if draft else self._filled(self.filed)

    def page(self, topic: str = "", source: str = "") -> Message:
        if topic.isdecimal() and int(topic) < len(self.plan.lines):
            return self._destination_page(int(topic), source) if source else self._line_page(int(topic))
        match topic:
            case "":
                return self._overview()
            case "opening" | "hangar":
                return self._ranking_page(topic)
            case "answers":
                return self._answers_page()
            case "order":
                return self._order_page()
        raise Retired

    def file_button(self) -> Button:
        """Return the blue button, whose label says all that it does."""
        turns, playing = len(self.plan.lines), self.seat_view.on_turn
        if self.placing and turns:
            label = trn("File my opening and {count} turn", "File my opening and {count} turns", turns)
        elif self.placing:
            label = tr("Place all my jets") if playing else tr("File my opening")
        elif playing and self.view.phase == "turn":
            label = trn("Play, and file {count} more turn", "Play, and file {count} more turns", turns - 1)
        else:
            label = trn("File {count} turn", "File {count} turns", turns)
        return Button(label, Entry(PREFIX, self._code(self.plan)), "primary", "🛫")

    def summary(self) -> str:
        """Return the suggestion for the channel's post: one line, and a second of small print."""
        plan, parts = self.plan, []
        if self.placing:
            parts.append(tr("Suggested opening: {routes}.", routes=", ".join(plan.opening or ())))
        if not plan.lines:
            return parts[0]
        lines = " · ".join(f"**{n}** {describe_line(line)}" for n, line in enumerate(plan.lines, start=1))
        parts.append(tr("Suggested turns: {turns}.", turns=lines))
        if plan.order:
            parts.append(plan.describe_order())
        parts += [plan.describe_buy_out(), plan.describe_options()]
        return f"{' '.join(map(str, parts))}\n-# " + tr(
            "Not your turn? Top up your **Flight plan** now, and nobody waits for you."
        )

    def text(self) -> str:
        """Return the whole plan, marking each line that is not filed yet."""
        plan, parts = self.plan, []
        if self.placing:
            parts.append(_marked(plan.describe_opening(), filed=plan.opening == self.filed.opening))
        for number, line in enumerate(plan.lines[:LINES]):
            is_filed = [line] == self.filed.lines[number : number + 1]
            parts.append(f"{number + 1}. {_marked(capitalised(describe_line(line)), filed=is_filed)}")
        if later := len(plan.lines[LINES:]):
            parts.append(
                "-# "
                + trn(
                    "The plan goes on for {count} more turn.",
                    "The plan goes on for {count} more turns.",
                    later,
                )
            )
        if plan.lines:
            parts.append(f"-# {' '.join(map(str, plan.describe_answers()))}")
        return "\n".join(["🗒️ " + tr("**Your flight plan**"), *parts])

    def _overview(self) -> Message:
        plan, items = self.plan, []
        if self.placing:
            items.append(
                Item(
                    trc("the placing of the first jets", "Opening"),
                    self._to(plan, "opening"),
                    plan.describe_opening(),
                )
            )
        items += [
            Item(
                tr("Turn {turn}", turn=number + 1),
                self._to(plan, str(number)),
                capitalised(describe_line(line)),
            )
            for number, line in enumerate(plan.lines[:LINES])
        ]
        if plan.lines:
            items += [
                Item(tr("Hangar"), self._to(plan, "hangar"), plan.describe_hangar()),
                Item(tr("Factory"), self._to(plan, "order"), plan.describe_order()),
                Item(
                    tr("Buy Out and Purchase Options"),
                    self._to(plan, "answers"),
                    f"{plan.describe_buy_out()} {plan.describe_options()}",
                ),
            ]
        items.append(Item(tr("Type a plan"), Form("plan"), tr("Up to 20 turns, in your own words")))
        # Translators: to let turns roll by themselves.
        items.append(Item(tr("Cruise"), Page("cruise/"), tr("Just roll until something needs you")))
        controls: list[Control] = [
            Menu(tr("Change…"), items),
            self.file_button(),
            Button(tr("Suggest"), self._to(self._suggested()), emoji="🧑‍✈️"),
            BACK,
        ]
        return Message(
            f"{self.text()}\n-# " + tr("Only you see this. A step that no longer fits is skipped."), controls
        )

    def _filled(self, plan: FlightPlan) -> FlightPlan:
        if self.placing and not leads(self.seat_view):
            return suggest_opening(self.view, self.seat, plan)
        plan = suggest(self.view, self.seat, plan)
        return plan if plan.own_answers else suggest_answers(self.view, self.seat, plan)

    def _suggested(self) -> FlightPlan:
        blank = self.plan.but(lines=[], order=0, opening=None if self.placing else self.plan.opening)
        return self._filled(blank.but(own_answers=False))

    def _line_page(self, number: int) -> Message:
        view, seat, line = self.view, self.seat, self.plan.lines[number]
        earlier = [step.action for before in self.plan.lines[:number] for step in before]
        reached = {action.route for action in earlier if isinstance(action, JetMove)}
        sources = [p for p in (HANGAR, *ROUTES) if p == HANGAR or p in reached or view.jets_at(seat, p)]
        moves = [
            Item(
                # Translators: {place} is "Hangar" or a route, such as DAL-MIA.
                tr("Move from {place}", place=then.title(p)),
                self._to(self.plan, f"{number}/{drafts.CODES[p]}"),
                then.leaving(view, seat, p),
            )
            for p in sources
        ]
        moves += [
            self._step_item(number, do.LeaseJet(route=route), then.sending(view, seat, None, route))
            for route in menus.best_first(self.seat_view, fleet.open_routes(view))
        ]
        others = [
            self._step_item(number, do.OrderJets(count=n), then.order(self.seat_view.state, n))
            for n in range(1, MOST_JETS + 1)
        ]
        others += [
            self._step_item(number, loan, then.loan(self.seat_view.state, loan))
            for loan in (do.BORROW, do.REPAY)
        ]
        if view.airlines[seat].leases:
            others += [
                self._step_item(number, do.EndLease(source=place), then.leaving(view, seat, place))
                for place in fleet.places(view, seat)
            ]
        moved = not number and view.current == seat and view.phase == "turn" and view.moved
        controls: list[Control] = [
            Menu(tr("Move or lease a jet…"), [] if moved else moves),
            Menu(tr("Order, borrow, repay or end a lease…"), others),
            Button(tr("Roll only"), self._to(self._with_line(number, [])), emoji="🎲"),
            self._back(),
        ]
        return Message(
            tr(
                "**Turn {turn}**: {steps}. These are today's fares.",
                turn=number + 1,
                steps=describe_line(line),
            ),
            controls,
        )

    def _destination_page(self, number: int, code: str) -> Message:
        (source,) = drafts.parse_routes(code)
        targets = {
            route: self._to(self._with_step(number, do.MoveJet(source=source, route=route)))
            for route in fleet.open_routes(self.view)
            if route != source
        }
        there: Place | None = source if self.view.jets_at(self.seat, source) else None
        menu = Menu(tr("Move it to…"), menus.routes(self.seat_view, targets, there))
        return Message(tr("Where should it go? These are today's fares."), [menu, self._back(str(number))])

    def _ranking_page(self, topic: str) -> Message:
        plan = self.plan
        ranked = (plan.opening or []) if topic == "opening" else plan.hangar
        routes: Iterable[str] = fleet.open_routes(self.view) if len(ranked) < MOST_RANKED[topic] else ()
        targets = {route: self._to(plan.but(**{topic: [*ranked, route]}), topic) for route in routes}
        controls: list[Control] = [
            Menu(tr("Add a route to your list…"), menus.routes(self.seat_view, targets)),
            Button(tr("Done"), self._to(plan), "primary"),
        ]
        if ranked:
            controls += [
                Button(tr("Remove the last"), self._to(plan.but(**{topic: ranked[:-1]}), topic), emoji="↩️"),
                Button(trc("button: empty the list", "Clear"), self._to(plan.but(**{topic: []}), topic)),
            ]
        said = plan.describe_opening() if topic == "opening" else plan.describe_hangar()
        return Message(
            f"{said}\n-# " + tr("List routes, best first. One that is full or adds nothing is skipped."),
            controls,
        )

    def _order_page(self) -> Message:
        plans = [self.plan.but(order=count) for count in range(MOST_JETS + 1)]
        items = [
            Item(
                p.describe_order(),
                self._to(p),
                then.order(self.seat_view.state, p.order) if p.order else None,
            )
            for p in plans
        ]
        text = tr("The order is placed on the first turn from which your token could pass End of Year.")
        return Message(text, [Menu(trc("menu: order jets", "Order…"), items), self._back()])

    def _answers_page(self) -> Message:
        plan = self.plan.but(own_answers=True)
        buy_outs = [plan.but(buy_out=answer) for answer in (PASS, ASK, *ROUTES) if self.view.rules.buy_out]
        options = [plan.but(options=count) for count in (0, None, *range(1, MOST_JETS + 1))]
        return Message(
            tr("Answer now, and the game will not wait for you if a planned turn lands there."),
            [
                Menu(plan.describe_buy_out(), [Item(p.describe_buy_out(), self._to(p)) for p in buy_outs]),
                Menu(plan.describe_options(), [Item(p.describe_options(), self._to(p)) for p in options]),
                self._back(),
            ],
        )

    def _step_item(self, number: int, action: PlannedAction, consequence: str) -> Item:
        return Item(
            capitalised(describe_step(action)), self._to(self._with_step(number, action)), consequence
        )

    def _with_step(self, number: int, action: PlannedAction) -> FlightPlan:
        step = PlannedStep.of(self.view, self.seat, action)
        return self._with_line(number, with_step(self.plan.lines[number], step))

    def _with_line(self, number: int, line: Line) -> FlightPlan:
        return self.plan.but(lines=[*self.plan.lines[:number], line, *self.plan.lines[number + 1 :]])

    def _back(self, topic: str = "") -> Button:
        return back_to(self._to(self.plan, topic).name)

    def _to(self, plan: FlightPlan, topic: str = "") -> Page:
        return Page(f"{PREFIX}/{self._code(plan)}/{topic}")

    def _code(self, plan: FlightPlan) -> str:
        return drafts.format_draft(self.seat_view, plan, self.filed)


def _marked(text: str, *, filed: bool) -> str:
    return f"{text} ✅" if filed else text
