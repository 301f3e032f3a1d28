"""Jumbo Jet's prompts, buttons and menus."""

from cogs import text
from cogs.controls import BACK, Button, Control, Entry, Form, Item, Menu, Page, Panel, Question
from cogs.jumbojet import briefing, rulebook
from cogs.presenter import Cockpit, Presenter, Retired
from cogs.trading import TRADE
from games.jumbojet import auctions, rights
from games.jumbojet.actions import (
    BID,
    DEBT,
    LANDING,
    Bid,
    KeepRights,
    OpenAuction,
    Roll,
    SellToBank,
    TakePayment,
)
from games.jumbojet.board import CITIES, MOST_RIGHTS, jumbos
from games.jumbojet.flying import schedule_of
from games.jumbojet.narration import owed
from games.jumbojet.orders import LandingPlan, nothing_to_plan
from games.jumbojet.state import JumboState
from games.model import Action, Decision, Refusal, Seat
from games.orders import Plan
from games.reading import read_sum

JumboCockpit = Cockpit[JumboState]

PLAN = Button("Plan ahead", Page("plan"), emoji="🗒️")
RIGHTS = Button("Sell or trade", Page("rights"), emoji="🔑")
_ROLLS = {"first": "Roll", "double": "Roll again", "tailwind": "Roll one die"}


class JumboPresenter(Presenter[JumboState]):
    rules = rulebook.PAGES
    credit = rulebook.CREDIT

    def decide(self, cockpit: JumboCockpit, decision: Decision) -> Panel:
        if decision.kind == LANDING:
            return _landing(cockpit)
        if decision.kind == DEBT:
            return _debt(cockpit)
        if decision.kind == BID:
            return _bid(cockpit, decision.ref)
        view, seat = cockpit.view, cockpit.seat
        roll = Button(_ROLLS[view.throwing or "first"], Roll(), "primary", "🎲")
        content = text.lines(briefing.flight(view, seat), briefing.fees_in_reach(view, seat))
        return Panel(content, [roll, *_side_pages(cockpit)])

    def rest(self, cockpit: JumboCockpit) -> Panel:
        view, seat = cockpit.view, cockpit.seat
        if view.over:
            return Panel()
        if not view.airlines[seat].flying:
            return Panel("Your airline is bankrupt.")
        content = text.lines(
            briefing.flight(view, seat),
            "☁️ You are in the clouds, and miss your next turn." if view.airlines[seat].in_clouds else "",
            briefing.holdings(view.airlines[seat]),
            briefing.bids_awaited(view, seat, cockpit.names),
        )
        return Panel(content, _side_pages(cockpit))

    def page(self, cockpit: JumboCockpit, name: str) -> Panel:
        if cockpit.view.over or not cockpit.view.airlines[cockpit.seat].flying:
            raise Refusal("You have no more moves in this game.")
        if name == "plan":
            return _plan(cockpit)
        if name == "rights":
            return _rights(cockpit)
        raise Retired

    def question(self, cockpit: JumboCockpit, name: str) -> Question:
        if not name.startswith("bid/"):
            raise Retired
        auction = auctions.find(cockpit.view, int(name.removeprefix("bid/")))
        cash = cockpit.view.airlines[cockpit.seat].cash
        hint = f"From {jumbos(auction.reserve)} to your cash, {jumbos(cash)}"
        return Question(f"Sealed bid for {CITIES[auction.city].name}", hint, placeholder="25k")

    def submit(self, cockpit: JumboCockpit, name: str, typed: str) -> Action | Plan:
        match name.split("/"):
            case ["bid", number]:
                return Bid(auction=int(number), amount=read_sum(typed))
            case ["plan", choice]:
                return LandingPlan.make(cockpit.view, cockpit.seat, keep=choice == "keep", sell=typed or None)
        raise Retired

    def appraise(self, cockpit: JumboCockpit, ware: str, buyer: Seat | None) -> str:
        risky = buyer == cockpit.seat and cockpit.view.in_debt(buyer)
        warning = "⚠️ You are in debt, so this could bankrupt you. " if risky else ""
        return warning + briefing.acquiring(cockpit.view, ware, buyer, cockpit.seat)


def _side_pages(cockpit: JumboCockpit) -> list[Control]:
    """On the channel's post they open the pages of whoever presses them, so they are there for everyone."""
    view = cockpit.view
    seats = range(len(view.airlines)) if cockpit.public else [cockpit.seat]
    plan: list[Control] = [PLAN] if any(nothing_to_plan(view, seat) is None for seat in seats) else []
    return [*plan, *([RIGHTS] if any(airline.rights for airline in view.airlines) else [])]


def _landing(cockpit: JumboCockpit) -> Panel:
    controls = _keep_or_cash(cockpit, planning=False)
    return Panel(
        text.lines(*briefing.keep_or_cash(cockpit.view, cockpit.seat)), [*controls, *_side_pages(cockpit)]
    )


def _plan(cockpit: JumboCockpit) -> Panel:
    view, seat = cockpit.view, cockpit.seat
    if reason := nothing_to_plan(view, seat):
        return Panel(reason, [BACK])
    content = text.lines(
        briefing.flight(view, seat),
        "Choose now, and the game will not stop for you when you land.",
        *briefing.keep_or_cash(view, seat),
    )
    return Panel(content, [*_keep_or_cash(cockpit, planning=True), BACK])


def _keep_or_cash(cockpit: JumboCockpit, *, planning: bool) -> list[Control]:
    view, seat = cockpit.view, cockpit.seat
    schedule = schedule_of(view.airlines[seat])
    city = CITIES[schedule.destination].name

    def keep(sell: str | None = None) -> Entry | Action:
        return Entry("plan/keep", sell or "") if planning else KeepRights(sell=sell)

    cash = Button(
        f"Take {jumbos(schedule.payment)}", Entry("plan/cash") if planning else TakePayment(), "success", "💰"
    )
    if len(view.airlines[seat].rights) < MOST_RIGHTS:
        return [cash, Button(f"Keep {city}", keep(), "primary", "🔑")]
    exchanges = [
        Item(f"Keep {city}, sell {CITIES[sell].name}", keep(sell), briefing.exchange(view, seat, sell))
        for sell in view.for_sale(seat)
    ]
    return [Menu(f"Keep {city} and sell…", exchanges), cash]


def _debt(cockpit: JumboCockpit) -> Panel:
    view, cash = cockpit.view, cockpit.view.airlines[cockpit.seat].cash
    assert view.debt is not None
    content = text.lines(
        f"You owe {owed(view.debt, cockpit.names)} and have {jumbos(cash)}: "
        f"**raise {jumbos(view.debt.amount - cash)}**. It is paid as soon as you have the cash.",
        briefing.bids_awaited(view, cockpit.seat, cockpit.names),
    )
    return Panel(content, [*_sales(cockpit), TRADE])


def _rights(cockpit: JumboCockpit) -> Panel:
    content = text.lines(
        briefing.holdings(cockpit.view.airlines[cockpit.seat]),
        briefing.bids_awaited(cockpit.view, cockpit.seat, cockpit.names),
        "-# You may sell at any time. An auction is binding once someone has answered it.",
    )
    return Panel(content, [*_sales(cockpit), TRADE, BACK])


def _sales(cockpit: JumboCockpit) -> list[Control]:
    airline = cockpit.view.airlines[cockpit.seat]

    def line(action: SellToBank | OpenAuction, words: str) -> Item:
        city, price = CITIES[action.city].name, jumbos(airline.bank_price(action.city))
        return Item(words.format(city, price), action, briefing.parting(airline, action.city))

    legal = cockpit.legal
    return [
        Menu("Sell to the bank", [line(a, "Sell {} for {}") for a in legal if isinstance(a, SellToBank)]),
        Menu("Auction", [line(a, "Auction {} from {}") for a in legal if isinstance(a, OpenAuction)]),
    ]


def _bid(cockpit: JumboCockpit, number: int) -> Panel:
    view, seat = cockpit.view, cockpit.seat
    auction, cash = auctions.find(view, number), view.airlines[seat].cash
    bounds = auctions.bid_bounds(view, seat, auction)
    content = text.lines(
        f"🔨 {cockpit.names[auction.seller]} is auctioning **{CITIES[auction.city].name}**, from "
        f"{jumbos(auction.reserve)}. You have {jumbos(cash)}, and one sealed bid.",
        f"-# {briefing.acquiring(view, auction.city, seat, seat)}.",
        ""
        if bounds
        else rights.bar_to_buying(view, seat) or "You cannot afford the lowest bid at the moment.",
        "⚠️ Your bid cannot win while you are in debt." if view.in_debt(seat) else "",
    )
    bids: list[Control] = [
        Button(f"Bid {jumbos(amount)}", Bid(auction=number, amount=amount), "primary")
        for amount in (bounds.usual if bounds else ())
    ]
    typed = Button("Another sum", Form(f"bid/{number}"), disabled=not bounds, new_row=True)
    return Panel(content, [*bids, typed, Button("Pass", Bid(auction=number), "danger"), RIGHTS])
