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
from games.formatting import format_money
from games.language import lazy, lazyc, tr, trc, trn
from games.model import Seat

BANK = Button(lazy("Bank"), Page("bank"), emoji="🏦")
PASS = Button(lazyc("button: decline to act", "Pass"), do.PASS, "primary")
FOLD_PAGE = "fold"
AT_THE_TARGET = lazy("⚠️ You are at the target: keep your money, and you can announce your win next turn.")


def books(view: AirportState, seat: Seat) -> str:
    airline = view.airlines[seat]
    parts = [
        tr("Cash **{cash}**", cash=dollars(airline.cash)),
        # Translators: the airline's worth, and the worth that wins.
        tr("worth {worth} of {target}", worth=dollars(view.worth(seat)), target=dollars(view.target)),
    ]
    if airline.loans:
        parts.append(tr("owing {debt} with interest", debt=dollars(view.debt(seat))))
    if airline.leases:
        parts.append(trn("{count} lease", "{count} leases", airline.leases))
    return " · ".join(parts)


def place(seat_view: AirportView) -> Message:
    view, seat = seat_view.state, seat_view.seat
    text = trn(
        "{count} free jet to place, one a turn.",
        "{count} free jets to place, one a turn.",
        view.airlines[seat].to_place,
    )
    if not view.in_service(seat):
        text += " " + tr(
            "When anyone lands on a route's square, every jet there earns the fare on its tag. Each"
            " extra jet lowers that fare."
        )
    editor = Editor(seat_view)
    controls: list[Control] = [editor.file_button(), FLIGHT_PLAN]
    if not seat_view.session.requires_plans:
        controls.insert(0, Menu(tr("Place just one jet on…"), menus.placements(seat_view)))
    return Message(editor.summary() if seat_view.public else f"{text}\n{editor.text()}", controls)


def turn(seat_view: AirportView) -> Message:
    view, seat = seat_view.state, seat_view.seat
    if rules.can_announce(view, seat):
        return Message(
            "🏆 "
            + tr("You are worth **{worth}**. Announce it to win!", worth=format_money(view.worth(seat))),
            [
                Button(tr("Announce my win"), do.ANNOUNCE, "primary", "📣"),
                Button(tr("Roll anyway"), do.ROLL_ANYWAY),
            ],
        )
    legal = {type(action) for action in seat_view.legal}
    lines = [books(view, seat), *(f"-# {hint}" for hint in _hints(view, seat))]
    controls: list[Control] = [Button(tr("Roll"), do.ROLL, "primary", "🎲"), FLIGHT_PLAN]
    if plan_editor.leads(seat_view):
        editor = Editor(seat_view)
        controls = [editor.file_button(), FLIGHT_PLAN]
        if not seat_view.session.requires_plans:
            controls.append(Button(tr("Roll"), do.ROLL, emoji="🎲"))
        if seat_view.public:
            return Message(editor.summary(), controls)
        lines.insert(0, editor.text())
    controls += [
        Button(
            trc("button: move a jet", "Move"),
            Page("move"),
            emoji="✈️",
            disabled=do.MoveJet not in legal,
            new_row=True,
        ),
        Button(
            trc("button: lease a jet", "Lease"), Page("lease"), emoji="📝", disabled=do.LeaseJet not in legal
        ),
        Button(tr("Order jets"), Page("order"), emoji="🏭", disabled=do.OrderJets not in legal),
        BANK,
        TRADE,
    ]
    return Message("\n".join(lines), controls)


def buyout(seat_view: AirportView) -> Message:
    jets = menus.buy_outs(seat_view)
    price, start_up = dollars(seat_view.state.rules.buy_out_price), dollars(seat_view.state.rules.start_up)
    text = tr("You may take over one rival jet on a route for {price}. Its owner cannot refuse.", price=price)
    if not jets:
        text = tr(
            "A rival's jet costs {price}, and {start_up} more on a route new to you: more than your cash.",
            price=price,
            start_up=start_up,
        )
    return _purchase(seat_view, text, Menu(tr("Buy out a jet on…"), jets))


def options(seat_view: AirportView) -> Message:
    down = dollars(seat_view.state.rules.down_payment)
    most = seat_view.state.airlines[seat_view.seat].in_assembly
    text = trn(
        "You may put up to {count} more jet straight into Assembly, a year sooner than an "
        "order, for {down} down each.",
        "You may put up to {count} more jets straight into Assembly, a year sooner than an "
        "order, for {down} down each.",
        most,
        down=down,
    )
    return _purchase(seat_view, text, Menu(tr("Buy…"), menus.options(seat_view)))


def delivery(seat_view: AirportView) -> Message:
    ready = seat_view.state.airlines[seat_view.seat].in_assembly
    most, *fewer = menus.deliveries(seat_view)
    balance = dollars(ready * seat_view.state.rules.balance)
    text = trn(
        "The balance on {count} jet is {balance}. Any that you leave are lost.",
        "The balance on {count} jets is {balance}. Any that you leave are lost.",
        ready,
        balance=balance,
    )
    # Translators: such as "Take 2 jets: pay $20k".
    take = Button(tr("Take {jets}: {terms}", jets=most.label, terms=most.description), most.target, "primary")
    controls = [take, *menus.loan_buttons(seat_view), BANK, Menu(tr("Take fewer…"), fewer)]
    return Message(
        f"{text}\n{books(seat_view.state, seat_view.seat)}",
        layout.suggesting(controls, seat_view.suggested(seat_view.decision)),
    )


def debt(seat_view: AirportView) -> Message:
    view, seat = seat_view.state, seat_view.seat
    bill, cash, means = rules.bill(view), view.airlines[seat].cash, bank.means(view, seat)
    # Translators: {reason} is a noun, such as "interest".
    text = tr(
        "You owe **{bill}** for {reason}, and have {cash}.",
        bill=dollars(bill),
        reason=CASH_REASONS[view.chores[0].what],
        cash=dollars(cash),
    )
    if cash >= bill:
        return Message(text, [Button(tr("Pay {amount}", amount=dollars(bill)), do.PAY, "primary"), BANK])
    if means >= bill:
        first = Button(_remedy(view, seat), do.PAY, "primary")
    else:
        text += " " + tr(
            "The bank can bring that to only {means}, but a rival may pay more for a jet.",
            means=dollars(means),
        )
        first = Button(tr("Go out of business…"), Page(FOLD_PAGE), "primary")
    sales = menus.bank_sales(seat_view)
    return Message(text, [first, *menus.loan_buttons(seat_view), BANK, TRADE, sales])


def confirm_fold(seat_view: AirportView) -> Message:
    """Ask before an airline leaves the game."""
    if do.FOLD not in seat_view.choices(seat_view.decision):
        return PANELS[seat_view.decision.kind](seat_view)
    return Message(
        tr("**Go out of business?** You lose every jet and leave the game. It cannot be undone."),
        [BACK, TRADE, Button(tr("Yes, go out of business"), do.FOLD, "primary", new_row=True)],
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
    warning = [str(AT_THE_TARGET)] if rules.can_announce(view, seat) else []
    if not menu.items and view.owned(seat):
        text += " " + tr(
            "Selling the bank a jet raises {jet_value}.", jet_value=dollars(view.rules.jet_value)
        )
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
        hints.append(
            tr(
                "On strike: you pay {rate} × your roll, and {strike_ends_at} or more ends it.",
                rate=rate,
                strike_ends_at=STRIKE_ENDS_AT,
            )
        )
    elif view.round == 1 and not view.moved:
        hints.append(tr("Before you roll, you may move or lease one jet, and order new ones."))
    elif airline.hangar and view.may_move(seat):
        hints.append(
            trn(
                "You have {count} jet in the hangar. **Move** puts one to work.",
                "You have {count} jets in the hangar. **Move** puts one to work.",
                airline.hangar,
            )
        )
    if dues and distance <= LONGEST_ROLL:
        hints.append(
            trn(
                "End of Year is {count} square away, with {dues} to pay.",
                "End of Year is {count} squares away, with {dues} to pay.",
                distance,
                dues=dollars(dues),
            )
        )
    if view.round == view.last_round:
        hints.append(tr("This is the last round."))
    return hints


def _remedy(view: AirportState, seat: Seat) -> str:
    """Say what `PayBill` would do to raise the cash."""
    airline = view.airlines[seat]
    short = rules.bill(view) - airline.cash
    borrowed = view.rules.loan * min(view.rules.most_loans - airline.loans, ceil(short / view.rules.loan))
    sold = max(ceil((short - borrowed) / view.rules.jet_value), 0)
    amount = dollars(borrowed)
    if borrowed and sold:
        return trn(
            "Borrow {amount} and sell {count} jet, and pay",
            "Borrow {amount} and sell {count} jets, and pay",
            sold,
            amount=amount,
        )
    return (
        tr("Borrow {amount}, and pay", amount=amount)
        if borrowed
        else trn("Sell {count} jet, and pay", "Sell {count} jets, and pay", sold)
    )
