"""Airport's buttons and menus."""

from cogs.airport import consequences as then
from cogs.airport import decisions, menus, planning, rulebook
from cogs.airport.menus import AirportCockpit
from cogs.controls import BACK, Menu, Page, Panel, Question, back_to
from cogs.presenter import Presenter
from cogs.trading import TRADE
from games.airport import actions as do
from games.airport import earnings, fleet, rules
from games.airport.board import HANGAR, ROUTES, dollars, place_name, signed
from games.airport.state import AirportState
from games.model import Decision, Refusal, Seat
from games.orders import Plan
from games.reading import plural


class AirportPresenter(Presenter[AirportState]):
    rules = rulebook.PAGES
    credit = rulebook.CREDIT

    def decide(self, cockpit: AirportCockpit, decision: Decision) -> Panel:
        return decisions.PANELS[decision.kind](cockpit)

    def rest(self, cockpit: AirportCockpit) -> Panel:
        view, airline = cockpit.view, cockpit.view.airlines[cockpit.seat]
        if view.over:
            return Panel()
        if airline.out is not None:
            return Panel("Your airline is out of business.")
        if airline.to_place:
            text = f"You have {plural(airline.to_place, 'jet')} to place. With a plan, nobody waits for you."
            return Panel(text, [*planning.OPENING_BUTTONS, decisions.RULES])
        dealing = [] if view.phase == "place" else [decisions.BANK, TRADE]
        return Panel(decisions.books(view, cockpit.seat), [planning.PLAN, planning.CRUISE, *dealing])

    def page(self, cockpit: AirportCockpit, name: str) -> Panel:
        view, seat = cockpit.view, cockpit.seat
        if view.over or view.airlines[seat].out is not None:
            raise Refusal("You have no more moves in this game.")
        # Any of these pages could spend the win, and an old post still leads to them.
        if do.ANNOUNCE in cockpit.legal:
            return decisions.turn(cockpit)
        topic, _, source = name.partition("/")
        if topic == "bank":
            return _bank(cockpit)
        if topic not in ("move", "lease", "order"):
            return planning.page(cockpit, name)
        panel = _step(cockpit, topic, source)
        if cockpit.decision.kind != "turn" or not any(
            isinstance(c, Menu) and c.items for c in panel.controls
        ):
            current = self.decide(cockpit, cockpit.decision)
            return Panel(f"You cannot {topic} a jet now.\n{current.text}", current.controls)
        return panel

    def question(self, cockpit: AirportCockpit, name: str) -> Question:
        return planning.QUESTION

    def submit(self, cockpit: AirportCockpit, name: str, typed: str) -> Plan:
        return planning.submit(cockpit, name, typed)

    def changes(self, cockpit: AirportCockpit, then: AirportState) -> list[str]:
        now, seat = cockpit.view, cockpit.seat
        moved = [
            f"{route} {dollars(was)} → {dollars(take)}"
            for route in ROUTES
            if (was := earnings.takings(then, seat, route)) != (take := earnings.takings(now, seat, route))
        ]
        lines = [f"**Your fares** {', '.join(moved)}"] if moved else []
        if (idle := now.airlines[seat].hangar) != then.airlines[seat].hangar:
            lines.append(f"**Jets in your hangar** {then.airlines[seat].hangar} → {idle}")
        return lines

    def appraise(self, cockpit: AirportCockpit, ware: str, buyer: Seat | None) -> str:
        view, seat = cockpit.view, cockpit.seat
        if buyer != seat:
            return then.leaving(view, seat, ware)
        if rules.can_announce(view, seat):
            return "You are at the target, and paying more than $10k could take you below it."
        if not (routes := menus.best_first(cockpit, fleet.open_routes(view))):
            return "It would wait in your hangar, as every route is full."
        best = signed(earnings.gain(view, seat, None, routes[0]))
        return f"It goes to your hangar. Best route: {routes[0]}, your fares {best}. The factory asks $20k."


def _step(cockpit: AirportCockpit, topic: str, source: str) -> Panel:
    books = decisions.books(cockpit.view, cockpit.seat)
    if topic == "lease":
        text = "A lease costs $10k now and at each End of Year, and is this turn's jet move."
        return Panel(f"{text}\n{books}", [Menu("Lease a jet for…", menus.leases(cockpit)), BACK])
    if topic == "order":
        text = "Jets reach your hangar the second time that you get to End of Year, and are yours to keep."
        return Panel(f"{text}\n{books}", [Menu("Order…", menus.orders(cockpit)), BACK])
    if source:
        menu = Menu("Move it to…", menus.destinations(cockpit, source))
        again = back_to("move")
        return Panel(f"Where should the jet from {place_name(source)} go?\n{books}", [menu, again])
    first = Menu("Send a jet from your hangar to…", menus.destinations(cockpit, HANGAR))
    others = [item for item in menus.sources(cockpit) if item.target != Page(f"move/{HANGAR}")]
    return Panel(f"You may move one jet a turn.\n{books}", [first, Menu("Move a jet from…", others), BACK])


def _bank(cockpit: AirportCockpit) -> Panel:
    terms = "Before a roll you may borrow up to $100k. Each $50k costs $5k a year, and $55k to repay."
    return Panel(
        f"{terms}\n{decisions.books(cockpit.view, cockpit.seat)}",
        [
            *menus.loan_buttons(cockpit),
            Menu("Sell the bank a jet for $10k…", menus.jets(cockpit, do.SellJet)),
            Menu("End a lease by returning a jet…", menus.jets(cockpit, do.EndLease)),
            BACK,
        ],
    )
