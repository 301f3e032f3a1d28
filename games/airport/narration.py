"""Tells Airport's events in a few short lines a turn."""

from collections import Counter
from collections.abc import Sequence

from games import offers
from games.airport import events as ev
from games.airport.board import BASES, CARDS, STRIKE_ENDS_AT, dollars, place_name, signed, whereabouts
from games.airport.market import MARKET
from games.airport.state import AirportState
from games.formatting import format_money, listed
from games.language import tr, trc, trn
from games.model import CashChanged, Event, Names, Seat, ThrewForStart
from games.story import Highlight, Line, Weight, one_sentence, size, split_turns

ROOM = 1_300
"""Characters told in full. Turns before those are summed up."""
SUMMARY_ROOM = 110
"""Characters that a summary needs for each airline, besides its name."""

_ALWAYS_TOLD = (ev.Folded, ev.TimeCalled)
_MOST_JOINED = 4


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
    lines = [Line(trn("⏩ {count} earlier turn in brief:", "⏩ {count} earlier turns in brief:", turns))]
    for seat, name in enumerate(names):
        own = [event for event in events if event.seat == seat]
        cash = sum(event.amount for event in own if isinstance(event, CashChanged))
        happened = Counter(map(type, own))
        ordered = sum(e.count for e in own if isinstance(e, ev.JetsOrdered | ev.OptionsBought))
        counts = (
            (trn("{count} placed", "{count} placed", happened[ev.JetPlaced]), happened[ev.JetPlaced]),
            (trn("{count} moved", "{count} moved", happened[ev.JetMoved]), happened[ev.JetMoved]),
            (trn("{count} leased", "{count} leased", happened[ev.JetLeased]), happened[ev.JetLeased]),
            (trn("{count} ordered", "{count} ordered", ordered), ordered),
            (trn("{count} bought out", "{count} bought out", happened[ev.BoughtOut]), happened[ev.BoughtOut]),
            (
                trn("{count} lost to a Buy Out", "{count} lost to a Buy Out", happened[ev.JetLost]),
                happened[ev.JetLost],
            ),
        )
        tally = ", ".join(words for words, count in counts if count)
        if parts := [
            *([tr("cash {cash}", cash=signed(cash))] if cash else []),
            *([tr("jets {tally}", tally=tally)] if tally else []),
        ]:
            lines.append(Line(f"- {name}: {'; '.join(parts)}", [seat]))
    return lines + _in_full([event for event in events if isinstance(event, _ALWAYS_TOLD)], view, names)


def _in_full(events: Sequence[Event], view: AirportState, names: Names) -> list[Line]:
    """Tell every event. One seat's run of events makes one sentence, and so do its opening placements."""
    lines: list[Line] = []
    sentences: list[str] = []
    subject: Seat = 0
    bills: list[str] = []
    placed: dict[Seat, list[str]] = {}

    def flush() -> None:
        for seat, routes in placed.items():
            counted = listed(f"{route} ×{n}" if n > 1 else route for route, n in Counter(routes).items())
            said = trn(
                "{player} placed a jet on {routes}.",
                "{player} placed jets on {routes}.",
                len(routes),
                player=names[seat],
                routes=counted,
            )
            lines.append(Line(f"🛫 {said}", [seat]))
        if sentences:
            lines.append(Line(one_sentence(sentences, names[subject]), [subject]))
        placed.clear()
        sentences.clear()

    for event in _without_echoes(events):
        if isinstance(event, ev.JetPlaced):
            placed.setdefault(event.seat, []).append(event.route)
        elif sentence := _choice(event, view, names[event.seat]) or _dues(event, names[event.seat]):
            if placed or event.seat != subject or len(sentences) == _MOST_JOINED:
                flush()
            if sentences and bills and isinstance(event, ev.BillPaid):
                bills = [listed([*bills, _bill(event)])]
                sentences[-1] = _paid(names[event.seat], bills[0])
            else:
                sentences.append(sentence)
                bills = [_bill(event)] if isinstance(event, ev.BillPaid) else []
            subject = event.seat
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
    """Return a bill as an item of the list in `_paid`."""
    amount, reason = dollars(event.amount), ev.CASH_REASONS[event.reason]
    return {
        "interest": trc("a bill that was paid", "{amount} interest", amount=amount),
        "leases": trc("a bill that was paid", "{amount} to renew leases", amount=amount),
        "the union": trc("a bill that was paid", "the union {amount}", amount=amount),
    }.get(event.reason) or trc("a bill that was paid", "{amount} for {reason}", amount=amount, reason=reason)


def _paid(name: str, bills: str) -> str:
    return tr("{player} paid {bills}.", player=name, bills=bills)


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
    parts = [
        *([dollars(cost)] if cost else []),
        *([tr("{start_up} start-up", start_up=dollars(start_up))] if start_up else []),
    ]
    return f" ({' + '.join(parts)})" if parts else ""


def _choice(event: Event, view: AirportState, name: str) -> str | None:
    """Return what a player chose to do, as a sentence."""
    match event:
        case ev.JetMoved():
            return tr(
                "{player} moved a jet from {place} to {route}{costs}.",
                player=name,
                place=place_name(event.source),
                route=event.route,
                costs=_costs(0, event.start_up),
            )
        case ev.JetLeased():
            return tr(
                "{player} leased a jet for {route}{costs}.",
                player=name,
                route=event.route,
                costs=_costs(view.rules.lease_fee, event.start_up),
            )
        case ev.LeaseEnded():
            return tr(
                "{player} ended a lease by returning a jet {where}.",
                player=name,
                where=whereabouts(event.source),
            )
        case ev.JetSold():
            return tr(
                "{player} sold the bank a jet {where} for {jet_value}.",
                player=name,
                where=whereabouts(event.source),
                jet_value=dollars(view.rules.jet_value),
            )
        case ev.JetsOrdered():
            down = dollars(event.count * view.rules.down_payment)
            return trn(
                "{player} ordered {count} jet ({down} down).",
                "{player} ordered {count} jets ({down} down).",
                event.count,
                player=name,
                down=down,
            )
        case ev.OptionsBought():
            down = dollars(event.count * view.rules.down_payment)
            return trn(
                "{player} put {count} more jet straight into Assembly ({down} down).",
                "{player} put {count} more jets straight into Assembly ({down} down).",
                event.count,
                player=name,
                down=down,
            )
        case ev.Borrowed():
            return tr("{player} borrowed {amount}.", player=name, amount=dollars(event.amount))
        case ev.Repaid():
            return tr(
                "{player} repaid {amount} with {interest} interest.",
                player=name,
                amount=dollars(event.amount),
                interest=dollars(event.interest),
            )
        case ev.Passed():
            return tr("{player} passed.", player=name)
    return None


def _dues(event: Event, name: str) -> str | None:
    """Return what a roll did to a player, as a sentence."""
    match event:
        case CashChanged():
            return tr("{player} collected {amount} in fares.", player=name, amount=dollars(event.amount))
        case ev.BillPaid():
            return _paid(name, _bill(event))
        case ev.FellShort():
            reason = ev.CASH_REASONS[event.reason]
            return tr(
                "{player} had to raise cash for {reason} ({amount}).",
                player=name,
                reason=reason,
                amount=dollars(event.amount),
            )
        case ev.JetsReleased():
            return trn(
                "{player} got {count} jet back from {base}.",
                "{player} got {count} jets back from {base}.",
                event.count,
                player=name,
                base=BASES[event.base].name,
            )
        case ev.JetsGrounded(routes=()):
            return tr("{player} had no jet due for maintenance.", player=name)
        case ev.JetsGrounded(routes=(route,)):
            return tr("{player} sent a jet from {route} to maintenance.", player=name, route=route)
        case ev.JetsGrounded():
            return tr(
                "{player} sent a jet from each of {routes} to maintenance.",
                player=name,
                routes=listed(event.routes),
            )
    return None


def _roll(event: Event, view: AirportState, names: Names) -> str | None:
    name = names[event.seat]
    match event:
        case ev.Rolled(square=None):
            return tr("🎲 {player} rolled {sum}: the strike goes on.", player=name, sum=sum(event.dice))
        case ev.Rolled(square=int(square)):
            total, reached = sum(event.dice), view.square_name(square)
            if event.ended_strike:
                return tr(
                    "🎲 {player} rolled {total}, ending the strike → {reached}",
                    player=name,
                    total=total,
                    reached=reached,
                )
            return tr("🎲 {player} rolled {total} → {reached}", player=name, total=total, reached=reached)
        case ev.FaresPaid(shares=()):
            return tr("Nobody is flying {route}.", route=event.route)
        case ev.FaresPaid():
            return "💵 " + ", ".join(f"{names[seat]} {signed(amount)}" for seat, amount in event.shares)
        case ev.CardDrawn():
            card = CARDS[event.card]
            each = " " + tr("({amount} a jet)", amount=dollars(abs(card.per_jet))) if card.per_jet else ""
            effect = (
                tr("{route} pays out.", route=card.route)
                if card.route
                else f"{name} {signed(event.amount)}{each}"
            )
            return f"🃏 *{card.title}. {card.text}* {effect}"
        case ev.FactoryAdvanced():
            balance = dollars(event.delivered * view.rules.balance)
            parts = (
                (
                    trn(
                        "{count} jet delivered to the hangar ({balance})",
                        "{count} jets delivered to the hangar ({balance})",
                        event.delivered,
                        balance=balance,
                    ),
                    event.delivered,
                ),
                (trn("{count} jet forfeited", "{count} jets forfeited", event.forfeited), event.forfeited),
                (
                    trn("{count} jet now in Assembly", "{count} jets now in Assembly", event.assembling),
                    event.assembling,
                ),
            )
            return f"🏭 {name}: {', '.join(words for words, count in parts if count)}."
        case ev.StrikeBegan():
            return tr(
                "✊ {player} is on strike: no fares or jet moves until a roll of {strike_ends_at} or more.",
                player=name,
                strike_ends_at=STRIKE_ENDS_AT,
            )
    return None


def _news(event: Event, view: AirportState, names: Names) -> str | None:
    name = names[event.seat]
    match event:
        case ThrewForStart():
            throws = ", ".join(f"{names[seat]} {throw}" for seat, throw in event.rounds[-1])
            if event.rounds[1:]:
                return tr("🎲 {player} goes first ({throws}, after a tie).", player=name, throws=throws)
            return tr("🎲 {player} goes first ({throws}).", player=name, throws=throws)
        case ev.PlayBegan():
            return tr("Every jet is in service. Play begins!")
        case offers.OfferMade() | offers.OfferClosed():
            return f"🤝 {MARKET.narrate(event, names)}"
        case ev.BoughtOut():
            cost = _costs(view.rules.buy_out_price, event.start_up)
            return tr(
                "💼 {player} bought out a jet of {rival} on {route}{cost}.",
                player=name,
                rival=names[event.rival],
                route=event.route,
                cost=cost,
            )
        case ev.JetLost(lease_ended=True):
            cost = dollars(view.rules.jet_value)
            return tr(
                "{player} lost a leased jet on {route}, and paid {cost} to end its lease.",
                player=name,
                route=event.route,
                cost=cost,
            )
        case ev.JetLost():
            cost = dollars(view.rules.buy_out_price)
            return tr(
                "💼 {buyer} paid {player} {cost} for a jet on {route}.",
                buyer=names[event.buyer],
                player=name,
                cost=cost,
                route=event.route,
            )
        case ev.Folded():
            return tr("📉 {player} could not pay and is out of business.", player=name)
        case ev.TimeCalled():
            return tr("⏰ Time is up: the game ends after round {round}.", round=event.round)
        case ev.GameEnded(how="announced"):
            return tr(
                "📣 {player} announced a worth of {worth}, and the books agree!",
                player=name,
                worth=format_money(event.worth),
            )
        case ev.GameEnded(how="outlasted"):
            return tr("{player} is the last airline flying.", player=name)
        case ev.GameEnded():
            return tr("That was the last round: the greatest worth wins.")
    return None
