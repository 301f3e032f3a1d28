"""The prompt and controls for each kind of decision."""

from math import ceil

from cogs.games.airport import menus, plan_editor
from cogs.games.airport.menus import AirportView
from cogs.games.airport.plan_editor import FLIGHT_PLAN, Editor
from cogs.messages import layout
from cogs.messages.trading import TRADE
from cogs.ui.controls import BACK, Button, Control, Menu, Message, Page
from games.airport import actions as do
from games.airport import bank, rules
from games.airport.board import STRIKE_ENDS_AT, TRACK, dollars
from games.airport.events import CASH_REASONS
from games.airport.plans import LONGEST_ROLL
from games.airport.state import AirportState
from games.formatting import format_money, listed, plural
from games.model import Seat

BANK = Button("Bank", Page("bank"), emoji="🏦")
PASS = Button("Pass", do.PASS, "primary")
FOLD_PAGE = "fold"
AT_THE_TARGET = "⚠️ You are at the target: keep your money, and you can announce your win next turn."


def books(view: AirportState, seat: Seat) -> str:
    airline = view.airlines[seat]
    parts = [
        f"Cash **{dollars(airline.cash)}**",
        f"worth {dollars(view.worth(seat))} of {dollars(view.target)}",
    ]
    if airline.loans:
        parts.append(f"owing {dollars(view.debt(seat))} with interest")
    if airline.leases:
        parts.append(plural(airline.leases, "lease"))
    return " · ".join(parts)


def place(seat_view: AirportView) -> Message:
    view, seat = seat_view.state, seat_view.seat
    text = f"{plural(view.airlines[seat].to_place, 'free jet')} to place, one a turn."
    if not view.in_service(seat):
        text += (
            " When anyone lands on a route's square, every jet there earns the fare on its tag."
            " Each extra jet lowers that fare."
        )
    editor = Editor(seat_view)
    controls: list[Control] = [editor.file_button(), FLIGHT_PLAN]
    if not seat_view.session.requires_plans:
        controls.insert(0, Menu("Place just one jet on…", menus.placements(seat_view)))
    return Message(editor.summary() if seat_view.public else f"{text}\n{editor.text()}", controls)


def turn(seat_view: AirportView) -> Message:
    view, seat = seat_view.state, seat_view.seat
    if rules.can_announce(view, seat):
        return Message(
            f"🏆 You are worth **{format_money(view.worth(seat))}**. Announce it to win!",
            [Button("Announce my win", do.ANNOUNCE, "primary", "📣"), Button("Roll anyway", do.ROLL_ANYWAY)],
        )
    legal = {type(action) for action in seat_view.legal}
    lines = [books(view, seat), *(f"-# {hint}" for hint in _hints(view, seat))]
    controls: list[Control] = [Button("Roll", do.ROLL, "primary", "🎲"), FLIGHT_PLAN]
    if plan_editor.leads(seat_view):
        editor = Editor(seat_view)
        controls = [editor.file_button(), FLIGHT_PLAN]
        if not seat_view.session.requires_plans:
            controls.append(Button("Roll", do.ROLL, emoji="🎲"))
        if seat_view.public:
            return Message(editor.summary(), controls)
        lines.insert(0, editor.text())
    controls += [
        Button("Move", Page("move"), emoji="✈️", disabled=do.MoveJet not in legal, new_row=True),
        Button("Lease", Page("lease"), emoji="📝", disabled=do.LeaseJet not in legal),
        Button("Order jets", Page("order"), emoji="🏭", disabled=do.OrderJets not in legal),
        BANK,
        TRADE,
    ]
    return Message("\n".join(lines), controls)


def buyout(seat_view: AirportView) -> Message:
    jets = menus.buy_outs(seat_view)
    price, start_up = dollars(seat_view.state.rules.buy_out_price), dollars(seat_view.state.rules.start_up)
    text = f"You may take over one rival jet on a route for {price}. Its owner cannot refuse."
    if not jets:
        text = f"A rival's jet costs {price}, and {start_up} more on a route new to you: more than your cash."
    return _purchase(seat_view, text, Menu("Buy out a jet on…", jets))


def options(seat_view: AirportView) -> Message:
    down = dollars(seat_view.state.rules.down_payment)
    most = plural(seat_view.state.airlines[seat_view.seat].in_assembly, "more jet")
    text = (
        f"You may put up to {most} straight into Assembly, a year sooner than an order, for {down} down each."
    )
    return _purchase(seat_view, text, Menu("Buy…", menus.options(seat_view)))


def delivery(seat_view: AirportView) -> Message:
    ready = seat_view.state.airlines[seat_view.seat].in_assembly
    most, *fewer = menus.deliveries(seat_view)
    balance = dollars(ready * seat_view.state.rules.balance)
    text = f"The balance on {plural(ready, 'jet')} is {balance}. Any that you leave are lost."
    take = Button(f"Take {most.label}: {most.description}", most.target, "primary")
    controls = [take, *menus.loan_buttons(seat_view), BANK, Menu("Take fewer…", fewer)]
    return Message(
        f"{text}\n{books(seat_view.state, seat_view.seat)}",
        layout.suggesting(controls, seat_view.suggested(seat_view.decision)),
    )


def debt(seat_view: AirportView) -> Message:
    view, seat = seat_view.state, seat_view.seat
    bill, cash, means = rules.bill(view), view.airlines[seat].cash, bank.means(view, seat)
    text = f"You owe **{dollars(bill)}** for {CASH_REASONS[view.chores[0].what]}, and have {dollars(cash)}."
    if cash >= bill:
        return Message(text, [Button(f"Pay {dollars(bill)}", do.PAY, "primary"), BANK])
    if means >= bill:
        first = Button(f"{_remedy(view, seat).capitalize()}, and pay", do.PAY, "primary")
    else:
        text += f" The bank can bring that to only {dollars(means)}, but a rival may pay more for a jet."
        first = Button("Go out of business…", Page(FOLD_PAGE), "primary")
    sales = menus.bank_sales(seat_view)
    return Message(text, [first, *menus.loan_buttons(seat_view), BANK, TRADE, sales])


def confirm_fold(seat_view: AirportView) -> Message:
    """Ask before an airline leaves the game."""
    if do.FOLD not in seat_view.choices(seat_view.decision):
        return PANELS[seat_view.decision.kind](seat_view)
    return Message(
        "**Go out of business?** You lose every jet and leave the game. It cannot be undone.",
        [BACK, TRADE, Button("Yes, go out of business", do.FOLD, "primary", new_row=True)],
    )


PANELS = {
    "place": place,
    "turn": turn,
    "buyout": buyout,
    "options": options,
    "delivery": delivery,
    "debt": debt,
}


def _purchase(seat_view: AirportView, text: str, menu: Menu) -> Message:
    view, seat = seat_view.state, seat_view.seat
    warning = [AT_THE_TARGET] if rules.can_announce(view, seat) else []
    if not menu.items and view.owned(seat):
        text += f" Selling the bank a jet raises {dollars(view.rules.jet_value)}."
        menu = menus.bank_sales(seat_view)
    return Message("\n".join([text, books(view, seat), *warning]), [menu, PASS, BANK])


def _hints(view: AirportState, seat: Seat) -> list[str]:
    airline, hints = view.airlines[seat], []
    dues = (
        airline.loans * view.rules.interest
        + airline.leases * view.rules.lease_fee
        + airline.in_assembly * view.rules.balance
    )
    distance = len(TRACK) - airline.square
    if airline.on_strike:
        rate = dollars(view.rules.union_rate)
        hints.append(f"On strike: you pay {rate} × your roll, and {STRIKE_ENDS_AT} or more ends it.")
    elif view.round == 1 and not view.moved:
        hints.append("Before you roll, you may move or lease one jet, and order new ones.")
    elif airline.hangar and view.may_move(seat):
        hints.append(f"You have {plural(airline.hangar, 'jet')} in the hangar. **Move** puts one to work.")
    if dues and distance <= LONGEST_ROLL:
        hints.append(f"End of Year is {plural(distance, 'square')} away, with {dollars(dues)} to pay.")
    if view.round == view.last_round:
        hints.append("This is the last round.")
    return hints


def _remedy(view: AirportState, seat: Seat) -> str:
    """Say what `PayBill` would do to raise the cash."""
    airline = view.airlines[seat]
    short = rules.bill(view) - airline.cash
    borrowed = view.rules.loan * min(view.rules.most_loans - airline.loans, ceil(short / view.rules.loan))
    sold = max(ceil((short - borrowed) / view.rules.jet_value), 0)
    steps = {f"borrow {dollars(borrowed)}": borrowed, f"sell {plural(sold, 'jet')}": sold}
    return listed(step for step, size in steps.items() if size)
