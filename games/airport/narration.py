"""Tells Airport's events in a few short lines a turn."""

from collections import Counter
from collections.abc import Sequence

from games import offers
from games.airport import events as ev
from games.airport.board import BASES, CARDS, STRIKE_ENDS_AT, dollars, place_name, signed, whereabouts
from games.airport.market import MARKET
from games.airport.state import AirportState
from games.formatting import format_money, listed, plural
from games.model import CashChanged, Event, Names, Seat, ThrewForStart
from games.story import Highlight, Line, Weight, size, split_turns

ROOM = 1_300
"""Characters told in full. Turns before those are summed up."""
SUMMARY_ROOM = 110
"""Characters that a summary needs for each airline, besides its name."""

_ALWAYS_TOLD = (ev.Folded, ev.TimeCalled)
_BILLS = {"interest": "{sum} interest", "leases": "{sum} to renew leases", "the union": "the union {sum}"}
_MOST_CLAUSES = 4


def narrate(events: Sequence[Event], view: AirportState, names: Names) -> list[Line]:
    lines = _in_full(events, view, names)
    if size(lines) <= ROOM:
        return lines
    room = ROOM - sum(len(name) + SUMMARY_ROOM for name in names)
    *earlier, latest = split_turns(events, _ends_turn)
    while len(earlier) > 1 and size(_in_full(earlier[-1] + latest, view, names)) <= room:
        latest = earlier.pop() + latest
    return (
        [*_sum_up(events[: -len(latest)], view, names), *_in_full(latest, view, names)] if earlier else lines
    )


def highlights(events: Sequence[Event], view: AirportState, names: Names) -> list[Highlight]:
    """Return a line for each event that changes a fleet or the game. Fares and bills are routine."""
    placed = [event for event in events if isinstance(event, ev.JetPlaced)]
    found = [Highlight(line.text, Weight.MINOR) for line in _in_full(placed, view, names)]
    for event in _without_echoes(events):
        if weight := _weight(event):
            found.append(Highlight(_in_full([event], view, names)[0].text, weight))
    return found


def _weight(event: Event) -> Weight | None:
    match event:
        case ev.Folded() | ev.GameEnded() | ev.TimeCalled() | offers.OfferMade() | offers.OfferClosed():
            return Weight.VITAL
        case ev.BoughtOut() | ev.StrikeBegan() | ev.PlayBegan() | ev.FellShort():
            return Weight.MAJOR
        case ev.JetsGrounded() if event.routes:
            return Weight.MAJOR
        case ev.JetMoved() | ev.JetLeased() | ev.JetsOrdered() | ev.OptionsBought() | ev.JetSold():
            return Weight.MINOR
        case ev.FactoryAdvanced() if event.delivered or event.forfeited:
            return Weight.MINOR
    return None


def _ends_turn(turn: list[Event], event: Event) -> bool:
    opens = isinstance(event, ev.Rolled | ev.JetPlaced | ev.JetMoved | ev.JetLeased | ev.JetsOrdered)
    return opens and any(isinstance(earlier, ev.Rolled | ev.JetPlaced) for earlier in turn)


def _sum_up(events: Sequence[Event], view: AirportState, names: Names) -> list[Line]:
    turns = sum(isinstance(event, ev.Rolled | ev.JetPlaced) for event in events)
    lines = [Line(f"⏩ {plural(turns, 'earlier turn')} in brief:")]
    for seat, name in enumerate(names):
        own = [event for event in events if event.seat == seat]
        cash = sum(event.amount for event in own if isinstance(event, CashChanged))
        happened = Counter(map(type, own))
        counts = {
            "placed": happened[ev.JetPlaced],
            "moved": happened[ev.JetMoved],
            "leased": happened[ev.JetLeased],
            "ordered": sum(e.count for e in own if isinstance(e, ev.JetsOrdered | ev.OptionsBought)),
            "bought out": happened[ev.BoughtOut],
            "lost to a Buy Out": happened[ev.JetLost],
        }
        jets = ", ".join(f"{count} {verb}" for verb, count in counts.items() if count)
        if parts := [*([f"cash {signed(cash)}"] if cash else []), *([f"jets {jets}"] if jets else [])]:
            lines.append(Line(f"- {name}: {'; '.join(parts)}", [seat]))
    return lines + _in_full([event for event in events if isinstance(event, _ALWAYS_TOLD)], view, names)


def _in_full(events: Sequence[Event], view: AirportState, names: Names) -> list[Line]:
    """Tell every event. One seat's run of events makes one sentence, and so do its opening placements."""
    lines: list[Line] = []
    clauses: list[str] = []
    subject: Seat = 0
    after_bill = False
    placed: dict[Seat, list[str]] = {}

    def flush() -> None:
        for seat, routes in placed.items():
            counted = listed(f"{route} ×{n}" if n > 1 else route for route, n in Counter(routes).items())
            jets = "jets" if len(routes) > 1 else "a jet"
            lines.append(Line(f"🛫 {names[seat]} placed {jets} on {counted}.", [seat]))
        if clauses:
            lines.append(Line(f"{names[subject]} {listed(clauses)}.", [subject]))
        placed.clear()
        clauses.clear()

    for event in _without_echoes(events):
        if isinstance(event, ev.JetPlaced):
            placed.setdefault(event.seat, []).append(event.route)
        elif clause := _choice(event, view) or _dues(event):
            if placed or event.seat != subject or len(clauses) == _MOST_CLAUSES:
                flush()
            if clauses and after_bill and isinstance(event, ev.BillPaid):
                clauses[-1] = listed([clauses[-1], _bill(event)])
            else:
                clauses.append(clause)
            subject, after_bill = event.seat, isinstance(event, ev.BillPaid)
        elif text := _roll(event, view, names) or _news(event, view, names):
            flush()
            lines.append(Line(text, _named(event)))
    flush()
    return lines


def _named(event: Event) -> Sequence[Seat]:
    """Return the seats that `_roll` or `_news` names for this event."""
    match event:
        case ev.FaresPaid():
            return [seat for seat, _ in event.shares]
        case ThrewForStart():
            return [seat for seat, _ in event.rounds[-1]]
        case ev.BoughtOut(rival=other) | ev.JetLost(buyer=other, lease_ended=False):
            return [event.seat, other]
        case offers.OfferMade() | offers.OfferClosed():
            return event.offer.parties
    nameless = isinstance(event, ev.PlayBegan) or (
        isinstance(event, ev.CardDrawn) and CARDS[event.card].route
    )
    return [] if nameless else [event.seat]


def _bill(event: ev.BillPaid) -> str:
    wording = _BILLS.get(event.reason, "{sum} for {reason}")
    return wording.format(sum=dollars(event.amount), reason=ev.CASH_REASONS[event.reason])


def _without_echoes(events: Sequence[Event]) -> list[Event]:
    """Drop the events that another already tells. A recap has only one seat's side of things."""
    told: list[Event] = []
    shares: list[tuple[Seat, int]] = []
    for event in events:
        if isinstance(event, ev.FaresPaid):
            shares = list(event.shares)
        elif isinstance(event, CashChanged):
            if event.reason != "fares":
                continue
            if (event.seat, event.amount) in shares:
                shares.remove((event.seat, event.amount))
                continue
        elif told and _repeats(event, told[-1]):
            continue
        told.append(event)
    return told


def _repeats(event: Event, before: Event) -> bool:
    if isinstance(event, ev.JetLost):
        return isinstance(before, ev.BoughtOut) and not event.lease_ended
    return isinstance(event, ev.BillPaid) and event.reason == "the card" and isinstance(before, ev.CardDrawn)


def _costs(cost: int, start_up: int) -> str:
    parts = [*([dollars(cost)] if cost else []), *([f"{dollars(start_up)} start-up"] if start_up else [])]
    return f" ({' + '.join(parts)})" if parts else ""


def _choice(event: Event, view: AirportState) -> str | None:
    """Return what a player chose to do, as a clause to follow their name."""
    match event:
        case ev.JetMoved():
            return f"moved a jet from {place_name(event.source)} to {event.route}{_costs(0, event.start_up)}"
        case ev.JetLeased():
            return f"leased a jet for {event.route}{_costs(view.rules.lease_fee, event.start_up)}"
        case ev.LeaseEnded():
            return f"ended a lease by returning a jet {whereabouts(event.source)}"
        case ev.JetSold():
            return f"sold the bank a jet {whereabouts(event.source)} for {dollars(view.rules.jet_value)}"
        case ev.JetsOrdered():
            down = dollars(event.count * view.rules.down_payment)
            return f"ordered {plural(event.count, 'jet')} ({down} down)"
        case ev.OptionsBought():
            down = dollars(event.count * view.rules.down_payment)
            return f"put {plural(event.count, 'more jet')} straight into Assembly ({down} down)"
        case ev.Borrowed():
            return f"borrowed {dollars(event.amount)}"
        case ev.Repaid():
            return f"repaid {dollars(event.amount)} with {dollars(event.interest)} interest"
        case ev.Passed():
            return "passed"
    return None


def _dues(event: Event) -> str | None:
    """Return what a roll did to a player, as a clause to follow their name."""
    match event:
        case CashChanged():
            return f"collected {dollars(event.amount)} in fares"
        case ev.BillPaid():
            return f"paid {_bill(event)}"
        case ev.FellShort():
            return f"had to raise cash for {ev.CASH_REASONS[event.reason]} ({dollars(event.amount)})"
        case ev.JetsReleased():
            return f"got {plural(event.count, 'jet')} back from {BASES[event.base].name}"
        case ev.JetsGrounded(routes=()):
            return "had no jet due for maintenance"
        case ev.JetsGrounded(routes=(route,)):
            return f"sent a jet from {route} to maintenance"
        case ev.JetsGrounded():
            return f"sent a jet from each of {listed(event.routes)} to maintenance"
    return None


def _roll(event: Event, view: AirportState, names: Names) -> str | None:
    name = names[event.seat]
    match event:
        case ev.Rolled(square=None):
            return f"🎲 {name} rolled {sum(event.dice)}: the strike goes on."
        case ev.Rolled(square=int(square)):
            settled = ", ending the strike" if event.ended_strike else ""
            return f"🎲 {name} rolled {sum(event.dice)}{settled} → {view.square_name(square)}"
        case ev.FaresPaid(shares=()):
            return f"Nobody is flying {event.route}."
        case ev.FaresPaid():
            return "💵 " + ", ".join(f"{names[seat]} {signed(amount)}" for seat, amount in event.shares)
        case ev.CardDrawn():
            card = CARDS[event.card]
            each = f" ({dollars(abs(card.per_jet))} a jet)" if card.per_jet else ""
            effect = f"{card.route} pays out." if card.route else f"{name} {signed(event.amount)}{each}"
            return f"🃏 *{card.title}. {card.text}* {effect}"
        case ev.FactoryAdvanced():
            parts = {
                f"delivered to the hangar ({dollars(event.delivered * view.rules.balance)})": event.delivered,
                "forfeited": event.forfeited,
                "now in Assembly": event.assembling,
            }
            told = (f"{plural(count, 'jet')} {what}" for what, count in parts.items() if count)
            return f"🏭 {name}: {', '.join(told)}."
        case ev.StrikeBegan():
            return f"✊ {name} is on strike: no fares or jet moves until a roll of {STRIKE_ENDS_AT} or more."
    return None


def _news(event: Event, view: AirportState, names: Names) -> str | None:
    name = names[event.seat]
    match event:
        case ThrewForStart():
            throws = ", ".join(f"{names[seat]} {throw}" for seat, throw in event.rounds[-1])
            return f"🎲 {name} goes first ({throws}{', after a tie' if event.rounds[1:] else ''})."
        case ev.PlayBegan():
            return "Every jet is in service. Play begins!"
        case offers.OfferMade() | offers.OfferClosed():
            return f"🤝 {MARKET.narrate(event, names)}"
        case ev.BoughtOut():
            cost = _costs(view.rules.buy_out_price, event.start_up)
            return f"💼 {name} bought out a jet of {names[event.rival]} on {event.route}{cost}."
        case ev.JetLost(lease_ended=True):
            cost = dollars(view.rules.jet_value)
            return f"{name} lost a leased jet on {event.route}, and paid {cost} to end its lease."
        case ev.JetLost():
            cost = dollars(view.rules.buy_out_price)
            return f"💼 {names[event.buyer]} paid {name} {cost} for a jet on {event.route}."
        case ev.Folded():
            return f"📉 {name} could not pay and is out of business."
        case ev.TimeCalled():
            return f"⏰ Time is up: the game ends after round {event.round}."
        case ev.GameEnded(how="announced"):
            return f"📣 {name} announced a worth of {format_money(event.worth)}, and the books agree!"
        case ev.GameEnded(how="outlasted"):
            return f"{name} is the last airline flying."
        case ev.GameEnded():
            return "That was the last round: the greatest worth wins."
    return None
