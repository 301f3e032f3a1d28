"""Jumbo Jet's prompts, buttons and menus."""

from collections.abc import Mapping
from random import Random

from cogs.games.jumbojet import briefing, rulebook
from cogs.games.jumbojet.advisor import JumboAdvisor
from cogs.games.jumbojet.lesson import LESSON, TIPS
from cogs.messages import layout
from cogs.messages.presenter import Presenter
from cogs.messages.trading import TRADE
from cogs.ui import text
from cogs.ui.controls import BACK, Button, Control, Entry, Form, Item, Menu, Message, Page, Question, Style
from cogs.ui.errors import Retired
from cogs.ui.seat_view import SeatView
from games.formatting import JUMBOS, format_money
from games.house_rules import Changes
from games.jumbojet import actions as do
from games.jumbojet import auctions, rights
from games.jumbojet.board import CITIES, jumbos
from games.jumbojet.captain import captain
from games.jumbojet.flying import schedule_of
from games.jumbojet.house_rules import JumboRules
from games.jumbojet.narration import owed
from games.jumbojet.orders import LandingPlan, nothing_to_plan
from games.jumbojet.state import JumboState
from games.language import lazy, tr, trc
from games.model import Action, Decision, Refusal, Seat, Standing
from games.orders import ASK, Plan
from games.reading import parse_sum

JumboView = SeatView[JumboState]

PLAN = Button(lazy("Plan ahead"), Page("plan"), emoji="🗒️")
RIGHTS = Button(lazy("Sell or trade"), Page("rights"), emoji="🔑")
_ROLLS = {"first": lazy("Roll"), "double": lazy("Roll again"), "tailwind": lazy("Roll one die")}


class JumboPresenter(Presenter[JumboState]):
    credit = rulebook.CREDIT
    advisor = JumboAdvisor()
    lesson = LESSON
    tips = TIPS
    ahead_prompt = lazy("choose now what to do when you land, and nobody will wait for you")

    def rule_pages(self, house_rules: Changes) -> Mapping[str, str]:
        return rulebook.pages(JumboRules.model_validate(house_rules))

    def decide(self, seat_view: JumboView, decision: Decision) -> Message:
        asked = self._ask(seat_view, decision)
        if seat_view.public:
            return asked
        airline = seat_view.state.airlines[seat_view.seat]
        cash = tr("You have {cash}.", cash=jumbos(airline.cash)) + " " if decision.kind == do.LANDING else ""
        return Message(f"{asked.text}\n-# {cash}{briefing.holdings(airline)}", asked.controls)

    def _ask(self, seat_view: JumboView, decision: Decision) -> Message:
        if decision.kind == do.LANDING:
            return _landing(seat_view)
        if decision.kind == do.DEBT:
            return _debt(seat_view)
        if decision.kind == do.BID:
            return _bid(seat_view, decision)
        view, seat = seat_view.state, seat_view.seat
        roll = Button(_ROLLS[view.throwing or "first"], do.Roll(), "primary", "🎲")
        content = text.lines(briefing.flight(view, seat), briefing.fees_in_reach(view, seat))
        return Message(content, [roll, *_side_pages(seat_view)])

    def rest(self, seat_view: JumboView) -> Message:
        view, seat = seat_view.state, seat_view.seat
        if view.over:
            return Message()
        if not view.airlines[seat].flying:
            return Message(tr("Your airline is bankrupt."))
        if self.asks_ahead(seat_view):
            question = _plan_question(seat_view)
            holdings = briefing.holdings(view.airlines[seat])
            return Message(f"{question.text}\n-# {holdings}", [*question.controls, RIGHTS])
        content = text.lines(
            briefing.flight(view, seat),
            "☁️ " + tr("You are in the clouds, and miss your next turn.")
            if view.airlines[seat].in_clouds
            else "",
            briefing.holdings(view.airlines[seat]),
            briefing.bids_awaited(view, seat, seat_view.names),
        )
        return Message(content, _side_pages(seat_view))

    def asks_ahead(self, seat_view: JumboView) -> bool:
        view, seat, session = seat_view.state, seat_view.seat, seat_view.session
        if session.config.pace != "async" or nothing_to_plan(view, seat):
            return False
        orders = session.orders_of(seat)
        planned = any(isinstance(plan, LandingPlan) and plan.is_for(view, seat) for plan in orders.plans)
        return not planned and orders.answer_for(seat_view.game.kind[do.LANDING]) == ASK

    def page(self, seat_view: JumboView, name: str) -> Message:
        if seat_view.state.over or not seat_view.state.airlines[seat_view.seat].flying:
            raise Refusal(tr("You have no more moves in this game."))
        if name == "plan":
            return _plan(seat_view)
        if name == "rights":
            return _rights(seat_view)
        raise Retired

    def question(self, seat_view: JumboView, name: str) -> Question:
        if not name.startswith("bid/"):
            raise Retired
        auction = auctions.find(seat_view.state, int(name.removeprefix("bid/")))
        cash = seat_view.state.airlines[seat_view.seat].cash
        hint = tr("From {reserve} to your cash, {cash}", reserve=jumbos(auction.reserve), cash=jumbos(cash))
        return Question(tr("Sealed bid for {city}", city=CITIES[auction.city].name), hint, placeholder="25k")

    def submit(self, seat_view: JumboView, name: str, typed: str) -> Action | Plan:
        match name.split("/"):
            case ["bid", number]:
                return do.Bid(auction=int(number), amount=parse_sum(typed))
            case ["plan", choice]:
                return LandingPlan.make(
                    seat_view.state, seat_view.seat, keep=choice == "keep", sell=typed or None
                )
        raise Retired

    def score(self, state: JumboState, seat: Seat, standing: Standing) -> str:
        airline = state.airlines[seat]
        return format_money(airline.score, JUMBOS, short=True) if airline.flying else standing.text

    def appraise(self, seat_view: JumboView, ware: str, buyer: Seat | None) -> str:
        risky = buyer == seat_view.seat and seat_view.state.in_debt(buyer)
        warning = "⚠️ " + tr("You are in debt, so this could bankrupt you.") + " " if risky else ""
        return warning + briefing.acquiring(seat_view.state, ware, buyer, seat_view.seat)


def _side_pages(seat_view: JumboView) -> list[Control]:
    """Return the buttons for planning and selling. On the channel's post they serve whoever presses."""
    view = seat_view.state
    seats = range(len(view.airlines)) if seat_view.public else [seat_view.seat]
    plan: list[Control] = [PLAN] if any(nothing_to_plan(view, seat) is None for seat in seats) else []
    return [*plan, *([RIGHTS] if any(airline.rights for airline in view.airlines) else [])]


def _landing(seat_view: JumboView) -> Message:
    controls = [*_keep_or_cash(seat_view, planning=False), *_side_pages(seat_view)]
    controls.sort(key=lambda control: isinstance(control, Menu))
    return Message(text.lines(*briefing.keep_or_cash(seat_view.state, seat_view.seat)), controls)


def _plan(seat_view: JumboView) -> Message:
    view, seat = seat_view.state, seat_view.seat
    if reason := nothing_to_plan(view, seat):
        return Message(reason, [BACK])
    question = _plan_question(seat_view)
    return Message(question.text, [*question.controls, BACK])


def _plan_question(seat_view: JumboView) -> Message:
    view, seat = seat_view.state, seat_view.seat
    content = text.lines(
        briefing.flight(view, seat),
        tr("**Keep or cash?** Choose now, and the game will not stop for you when you land."),
        *briefing.keep_or_cash(view, seat),
    )
    return Message(content, _keep_or_cash(seat_view, planning=True))


def _keep_or_cash(seat_view: JumboView, *, planning: bool) -> list[Control]:
    """Return the controls for a landing, or for a flight in the air. The captain's choice is blue."""
    view, seat = seat_view.state, seat_view.seat
    schedule, landing = schedule_of(view.airlines[seat]), Decision(0, seat, do.LANDING)
    city, choices = CITIES[schedule.destination].name, seat_view.choices(landing)
    advised = captain(view, landing, choices, Random(0))

    def label(choice: Action) -> str:
        if not isinstance(choice, do.KeepRights):
            return tr("Take {payment}", payment=jumbos(schedule.payment))
        return (
            tr("Keep {city}, sell {other_city}", city=city, other_city=CITIES[choice.sell].name)
            if choice.sell
            else tr("Keep {city}", city=city)
        )

    def target(choice: Action) -> Entry | Action:
        if not planning:
            return choice
        return (
            Entry("plan/keep", choice.sell or "") if isinstance(choice, do.KeepRights) else Entry("plan/cash")
        )

    exchanges, buttons = [], []
    for choice in choices:
        keeping = isinstance(choice, do.KeepRights)
        sell = choice.sell if isinstance(choice, do.KeepRights) else None
        if sell and choice != advised:
            exchanges.append(Item(label(choice), target(choice), briefing.exchange(view, seat, sell)))
        else:
            style: Style = "primary" if choice == advised else "secondary"
            buttons.append(Button(label(choice), target(choice), style, "🔑" if keeping else "💰"))
    return [Menu(tr("Keep {city} and sell…", city=city), exchanges), *buttons]


def _debt(seat_view: JumboView) -> Message:
    view, cash = seat_view.state, seat_view.state.airlines[seat_view.seat].cash
    assert view.debt is not None
    content = text.lines(
        # Translators: {bill} is such as "30,000 J to Ada" or "2,000 J for fuel".
        tr(
            "You owe {bill} and have {cash}: **raise {amount}**. It is paid as soon as you have the cash.",
            bill=owed(view.debt, seat_view.names),
            cash=jumbos(cash),
            amount=jumbos(view.debt.amount - cash),
        ),
        briefing.bids_awaited(view, seat_view.seat, seat_view.names),
    )
    to_the_bank, _ = _sales(seat_view)
    to_rivals = (
        [Button(trc("menu: put rights up for auction", "Auction") + "…", Page("rights"), emoji="🔨"), TRADE]
        if view.rules.trading
        else []
    )
    controls: list[Control] = [*to_rivals, to_the_bank]
    if not seat_view.decision.held:
        controls = layout.suggesting(controls, seat_view.suggested(seat_view.decision))
    return Message(content, controls)


def _rights(seat_view: JumboView) -> Message:
    content = text.lines(
        briefing.holdings(seat_view.state.airlines[seat_view.seat]),
        briefing.bids_awaited(seat_view.state, seat_view.seat, seat_view.names),
        "-# " + tr("You may sell at any time. An auction is binding once someone has answered it.")
        if seat_view.state.rules.trading
        else "-# " + tr("You may sell at any time. In this game only the bank buys."),
    )
    return Message(content, [*_sales(seat_view), *_trade(seat_view), BACK])


def _trade(seat_view: JumboView) -> list[Control]:
    return [TRADE] if seat_view.state.rules.trading else []


def _sales(seat_view: JumboView) -> list[Control]:
    airline = seat_view.state.airlines[seat_view.seat]

    def line(action: do.SellToBank | do.OpenAuction) -> Item:
        city, price = CITIES[action.city].name, jumbos(airline.bank_price(action.city))
        label = (
            tr("Sell {city} for {price}", city=city, price=price)
            if isinstance(action, do.SellToBank)
            else tr("Auction {city} from {price}", city=city, price=price)
        )
        return Item(label, action, briefing.parting(airline, action.city))

    legal = seat_view.legal
    return [
        Menu(tr("Sell to the bank"), [line(a) for a in legal if isinstance(a, do.SellToBank)]),
        Menu(
            trc("menu: put rights up for auction", "Auction"),
            [line(a) for a in legal if isinstance(a, do.OpenAuction)],
        ),
    ]


def _bid(seat_view: JumboView, decision: Decision) -> Message:
    view, seat, number = seat_view.state, seat_view.seat, decision.ref
    auction, cash = auctions.find(view, number), view.airlines[seat].cash
    bounds = auctions.bid_bounds(view, seat, auction)
    content = text.lines(
        "🔨 "
        + tr(
            "{player} is auctioning **{city}**, from {reserve}. You have {cash}, and one sealed bid.",
            player=seat_view.names[auction.seller],
            city=CITIES[auction.city].name,
            reserve=jumbos(auction.reserve),
            cash=jumbos(cash),
        ),
        f"-# {briefing.acquiring(view, auction.city, seat, seat)}.",
        ""
        if bounds
        else rights.bar_to_buying(view, seat) or tr("You cannot afford the lowest bid at the moment."),
        "⚠️ " + tr("Your bid cannot win while you are in debt.") if view.in_debt(seat) else "",
    )
    bids: list[Control] = [
        Button(tr("Bid {amount}", amount=jumbos(amount)), do.Bid(auction=number, amount=amount))
        for amount in (bounds.usual if bounds else ())
    ]
    typed = Button(tr("Another sum"), Form(f"bid/{number}"), disabled=not bounds, new_row=True)
    no_bid = do.Bid(auction=number)
    # The captain's own sum stays secret, or rivals could top it by one.
    keen = bids and seat_view.suggested(decision) != no_bid
    blue = do.Bid(auction=number, amount=auction.reserve) if keen else no_bid
    return Message(
        content,
        layout.suggesting(
            [*bids, typed, Button(trc("button: decline to act", "Pass"), no_bid), RIGHTS], blue
        ),
    )
