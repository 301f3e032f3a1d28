"""Airport's buttons and menus."""

from collections.abc import Mapping

from cogs.games.airport import consequences as then
from cogs.games.airport import decisions, lobby_opening, menus, plan_editor, planning, rulebook
from cogs.games.airport.advisor import AirportAdvisor
from cogs.games.airport.lesson import LESSON, TIPS
from cogs.games.airport.menus import AirportView
from cogs.games.airport.plan_editor import FLIGHT_PLAN, Editor
from cogs.messages.presenter import Presenter
from cogs.messages.trading import TRADE
from cogs.ui.controls import BACK, Menu, Message, Page, Question, back_to
from games.airport import actions as do
from games.airport import earnings, fleet, rules
from games.airport.board import HANGAR, ROUTES, dollars, place_name, signed
from games.airport.house_rules import AirportRules
from games.airport.state import AirportState
from games.house_rules import Changes
from games.language import lazy, tr, trc
from games.model import Decision, Refusal, Seat, Standing
from games.orders import Plan


class AirportPresenter(Presenter[AirportState]):
    credit = rulebook.CREDIT
    lobby_buttons = (lobby_opening.MY_OPENING,)
    advisor = AirportAdvisor()
    lesson = LESSON
    tips = TIPS
    ahead_prompt = lazy("top up your flight plan, and nobody will wait for you")

    def rule_pages(self, house_rules: Changes) -> Mapping[str, str]:
        return rulebook.pages(AirportRules.model_validate(house_rules))

    def decide(self, seat_view: AirportView, decision: Decision) -> Message:
        return decisions.PANELS[decision.kind](seat_view)

    def rest(self, seat_view: AirportView) -> Message:
        view, airline = seat_view.state, seat_view.state.airlines[seat_view.seat]
        if view.over:
            return Message()
        if airline.out is not None:
            return Message(tr("Your airline is out of business."))
        books = decisions.books(view, seat_view.seat)
        others = [] if view.phase == "place" else [decisions.BANK, TRADE]
        if self.asks_ahead(seat_view):
            editor = Editor(seat_view)
            return Message(f"{editor.text()}\n{books}", [editor.file_button(), FLIGHT_PLAN, *others])
        return Message(books, [FLIGHT_PLAN, *others])

    def asks_ahead(self, seat_view: AirportView) -> bool:
        return plan_editor.leads(seat_view) and planning.runs_short(seat_view)

    def page_for_early(self, seat_view: AirportView) -> str | None:
        return plan_editor.PREFIX if seat_view.state.airlines[seat_view.seat].to_place else None

    def page(self, seat_view: AirportView, name: str) -> Message:
        view, seat = seat_view.state, seat_view.seat
        if view.over or view.airlines[seat].out is not None:
            raise Refusal(tr("You have no more moves in this game."))
        # Any of these pages could spend the win, and an old post still leads to them.
        if do.ANNOUNCE in seat_view.legal:
            return decisions.turn(seat_view)
        topic, _, source = name.partition("/")
        if topic == decisions.FOLD_PAGE:
            return decisions.confirm_fold(seat_view)
        if topic == "bank":
            return _bank(seat_view)
        if topic not in ("move", "lease", "order"):
            return planning.page(seat_view, name)
        panel = _step(seat_view, topic, source)
        if seat_view.decision.kind != "turn" or not any(
            isinstance(c, Menu) and c.items for c in panel.controls
        ):
            current = self.decide(seat_view, seat_view.decision)
            refusals = {
                "move": tr("You cannot move a jet now."),
                "lease": tr("You cannot lease a jet now."),
                "order": tr("You cannot order a jet now."),
            }
            return Message(f"{refusals[topic]}\n{current.text}", current.controls)
        return panel

    def question(self, seat_view: AirportView, name: str) -> Question:
        return planning.QUESTION

    def submit(self, seat_view: AirportView, name: str, typed: str) -> Plan:
        return planning.submit(seat_view, name, typed)

    def score(self, state: AirportState, seat: Seat, standing: Standing) -> str:
        return dollars(state.worth(seat)) if state.airlines[seat].out is None else standing.text

    def changes(self, seat_view: AirportView, then: AirportState) -> list[str]:
        now, seat = seat_view.state, seat_view.seat
        moved = [
            f"{route} {dollars(was)} → {dollars(take)}"
            for route in ROUTES
            if (was := earnings.takings(then, seat, route)) != (take := earnings.takings(now, seat, route))
        ]
        lines = [tr("**Your fares**") + f" {', '.join(moved)}"] if moved else []
        if (idle := now.airlines[seat].hangar) != then.airlines[seat].hangar:
            lines.append(tr("**Jets in your hangar**") + f" {then.airlines[seat].hangar} → {idle}")
        return lines

    def appraise(self, seat_view: AirportView, ware: str, buyer: Seat | None) -> str:
        view, seat = seat_view.state, seat_view.seat
        if buyer != seat:
            return then.leaving(view, seat, ware)
        if rules.can_announce(view, seat):
            value = dollars(view.rules.jet_value)
            return tr(
                "You are at the target, and paying more than {amount} could take you below it.", amount=value
            )
        if not (routes := menus.best_first(seat_view, fleet.open_routes(view))):
            return tr("It would wait in your hangar, as every route is full.")
        best = signed(earnings.gain(view, seat, None, routes[0]))
        new = dollars(view.rules.down_payment + view.rules.balance)
        return tr(
            "It goes to your hangar. Best route: {route}, your fares {gain}. The factory asks {price}.",
            route=routes[0],
            gain=best,
            price=new,
        )


def _step(seat_view: AirportView, topic: str, source: str) -> Message:
    books = decisions.books(seat_view.state, seat_view.seat)
    if topic == "lease":
        fee = dollars(seat_view.state.rules.lease_fee)
        text = tr("A lease costs {fee} now and at each End of Year, and is this turn's jet move.", fee=fee)
        return Message(f"{text}\n{books}", [Menu(tr("Lease a jet for…"), menus.leases(seat_view)), BACK])
    if topic == "order":
        text = tr(
            "Jets reach your hangar the second time that you get to End of Year, and are yours to keep."
        )
        return Message(
            f"{text}\n{books}", [Menu(trc("menu: order jets", "Order…"), menus.orders(seat_view)), BACK]
        )
    if source:
        menu = Menu(tr("Move it to…"), menus.destinations(seat_view, source))
        again = back_to("move")
        return Message(
            # Translators: {place} is "the hangar" or a route, such as DAL-MIA.
            tr("Where should the jet from {place} go?", place=place_name(source)) + f"\n{books}",
            [menu, again],
        )
    first = Menu(tr("Send a jet from your hangar to…"), menus.destinations(seat_view, HANGAR))
    others = [item for item in menus.sources(seat_view) if item.target != Page(f"move/{HANGAR}")]
    return Message(
        tr("You may move one jet a turn.") + f"\n{books}", [first, Menu(tr("Move a jet from…"), others), BACK]
    )


def _bank(seat_view: AirportView) -> Message:
    terms = rulebook.loan_terms(seat_view.state.rules)
    return Message(
        f"{terms}\n{decisions.books(seat_view.state, seat_view.seat)}",
        [
            *menus.loan_buttons(seat_view),
            menus.bank_sales(seat_view),
            Menu(tr("End a lease by returning a jet…"), menus.jets(seat_view, do.EndLease)),
            BACK,
        ],
    )
