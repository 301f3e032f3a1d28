"""The flight log: a line for each turn, with the early part of a long run summed up by airline."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain

from games.formatting import listed
from games.jumbojet import events as ev
from games.jumbojet.board import (
    CHANCE_CARDS,
    CITIES,
    CITY_AT,
    HOME,
    KINDS,
    LANDING_RUNWAY,
    LOOP,
    SCHEDULES,
    jumbos,
)
from games.jumbojet.market import MARKET
from games.jumbojet.rounds import LAST_ROUND
from games.jumbojet.state import Bill
from games.language import lazy, lazyc, tr, trn
from games.model import CashChanged, Event, Names, Seat, ThrewForStart
from games.offers import OfferClosed, OfferMade
from games.story import Highlight, Line, Weight, follow_on, size, split_turns

ROOM = 1_400
"""Characters that the log may take before it is summed up."""
ROOM_FOR_LATEST = 550
LONGEST_LINE = 400

_SPACES = {
    "home": HOME.name,
    "arrows": lazy("the halfway arrows"),
    "red": lazy("a red space"),
    "fuel": lazy("a fuel stop"),
    "clouds": lazy("the clouds"),
    "tailwind": lazy("a dice space"),
    "blue": lazy("clear skies"),
}
_ENDINGS = {
    "last_airline": lazy("Only one airline is still flying."),
    "bankruptcy": lazy("The first bankruptcy ends the game."),
    "flights": lazy("The last round has been flown."),
    "round_limit": lazy(
        "Round {last_round} is the limit, so the richest airline wins.", last_round=LAST_ROUND
    ),
}
_ACCOUNTS = {
    "payment": lazyc("what cash is for", "payments"),
    "fee": lazyc("what cash is for", "landing fees"),
    "fuel": lazyc("what cash is for", "fuel"),
    "chance": lazyc("what cash is for", "chance"),
    "runway": lazyc("what cash is for", "schedules"),
    "sale": lazyc("what cash is for", "sales"),
    "purchase": lazyc("what cash is for", "purchases"),
}


def space_name(space: int) -> str:
    if space in CITY_AT:
        return str(CITIES[CITY_AT[space]].name)
    if space >= LOOP:
        return tr("the landing runway") if space in LANDING_RUNWAY else tr("the take-off runway")
    return str(_SPACES[KINDS[space]])


def owed(bill: Bill, names: Names) -> str:
    """Describe a bill, such as "30,000 J to Blue"."""
    if bill.creditor is not None:
        return tr("{amount} to {creditor}", amount=jumbos(bill.amount), creditor=names[bill.creditor])
    amount = jumbos(bill.amount)
    purposes = {
        "fuel": tr("{amount} for fuel", amount=amount),
        "runway": tr("{amount} for the next schedule", amount=amount),
    }
    return purposes.get(bill.reason, tr("{amount} for the chance card", amount=amount))


def narrate(events: Sequence[Event], names: Names) -> list[Line]:
    # A recap has the owner's side of a landing fee without the payer's.
    payers_told = {
        e.bill.creditor for e in events if isinstance(e, ev.Charged | ev.DebtSettled | ev.WentBankrupt)
    }
    turns = split_turns(events, _ends_turn)
    told = [_log(turn, names, payers_told) for turn in turns]
    sizes = [size(lines) for lines in told]
    cut = 0
    if sum(sizes) > ROOM:
        cut = -max(sum(total <= ROOM_FOR_LATEST for total in accumulate(reversed(sizes))), 1)
    return [*_summary(list(chain(*turns[:cut])), names), *chain(*told[cut:])]


def highlights(events: Sequence[Event], names: Names) -> list[Highlight]:
    """Return a line for each fee paid, right won or sold, payment taken and piece of news."""
    found = []
    for event in events:
        if news := _news(event, names):
            found.append(Highlight(news, Weight.MINOR if isinstance(event, ThrewForStart) else Weight.VITAL))
        elif marked := _marked(event):
            sign, weight = marked
            found.append(Highlight(f"{sign} {_entry(event, names, set())}", weight))
    return found


def _marked(event: Event) -> tuple[str, Weight] | None:
    """Return the sign and weight of an event that is more than routine."""
    match event:
        case ev.Charged() | ev.DebtSettled() if event.bill.creditor is not None:
            return "💸", Weight.MAJOR
        case ev.Charged() if event.short:
            return "⚠️", Weight.MAJOR
        case ev.RightsKept() | ev.SoldToBank():
            return "🔑", Weight.MAJOR
        case ev.PaymentTaken():
            return "💰", Weight.MINOR
    return None


def _ends_turn(turn: list[Event], event: Event) -> bool:
    return isinstance(event, ev.TurnMissed) or (isinstance(event, ev.Threw) and event.throwing == "first")


def _log(events: Sequence[Event], names: Names, payers_told: set[Seat | None]) -> list[Line]:
    """Tell one turn. One airline's events run on in one line; news for everyone gets a line to itself."""
    lines: list[Line] = []
    last_round: list[Line] = []
    subject = None
    for event in events:
        if news := _news(event, names):
            if isinstance(event, ev.LastRoundCalled):
                last_round = [Line(news, _named(event))]
            else:
                lines.append(Line(news, _named(event)))
                subject = None
        elif entry := _entry(event, names, payers_told):
            if event.seat == subject and len(lines[-1].text) < LONGEST_LINE:
                text, seats = lines.pop()
                lines.append(Line(f"{text} {follow_on(entry, names[event.seat])}", [*seats, *_named(event)]))
            else:
                lines.append(Line(entry, _named(event)))
                subject = event.seat
    ended = any(isinstance(event, ev.GameEnded) for event in events)
    return lines if ended else lines + last_round


def _named(event: Event) -> Sequence[Seat]:
    """Return the seats that this event's sentence names."""
    match event:
        case OfferMade() | OfferClosed():
            return event.offer.parties
        case ev.Charged() | ev.DebtSettled() | ev.WentBankrupt() if event.bill.creditor is not None:
            return [event.seat, event.bill.creditor]
        case ev.AuctionClosed(buyer=int(buyer)):
            return [event.seat, buyer]
        case ev.AuctionClosed(how="cancelled"):
            return []
    return [event.seat]


def _entry(event: Event, names: Names, payers_told: set[Seat | None]) -> str | None:
    """Return a sentence about one airline, or None for an event that has none."""
    name = names[event.seat]
    match event:
        case ev.Threw():
            return _flew(event, name)
        case ev.Charged(short=0):
            return (
                None
                if event.bill.reason == "chance"
                else tr("{player} paid {owed}.", player=name, owed=owed(event.bill, names))
            )
        case ev.Charged():
            return tr(
                "{player} owed {owed}, and was {short} short.",
                player=name,
                owed=owed(event.bill, names),
                short=jumbos(event.short),
            )
        case ev.DebtSettled():
            return tr("{player} paid the debt of {owed}.", player=name, owed=owed(event.bill, names))
        case ev.ChanceDrawn():
            card = CHANCE_CARDS[event.card]
            return tr(
                "{player} drew *{text}*: {amount}.",
                player=name,
                text=card.text,
                amount=jumbos(card.amount, signed=True),
            )
        case ev.TurnMissed():
            return tr("{player} ☁️ missed a turn.", player=name)
        case CashChanged(reason="fee") if event.amount > 0 and event.seat not in payers_told:
            return tr(
                "{player} collected a landing fee of {amount}.", player=name, amount=jumbos(event.amount)
            )
    return _business(event, name)


def _business(event: Event, name: str) -> str | None:
    match event:
        case ev.PaymentTaken():
            return _took_payment(event, name)
        case ev.RightsKept():
            return _kept(event, name)
        case ev.ScheduleDrawn():
            return tr(
                "{player} drew the next schedule: {route}.",
                player=name,
                route=SCHEDULES[event.schedule].route,
            )
        case ev.ScheduleTaken():
            schedule = SCHEDULES[event.schedule]
            if schedule.world_trip:
                return tr(
                    "{player} set off on {route} ({payment}).",
                    player=name,
                    route=schedule.route,
                    payment=jumbos(schedule.payment),
                )
            return tr(
                "{player} set off for {route} ({payment}).",
                player=name,
                route=schedule.route,
                payment=jumbos(schedule.payment),
            )
        case ev.SoldToBank():
            return tr(
                "{player} sold {city} to the bank for {price}.",
                player=name,
                city=CITIES[event.city].name,
                price=jumbos(event.price),
            )
        case ev.BidSealed(amount=int(amount)):
            return tr(
                "{player} sealed a bid of {amount} for {city}.",
                player=name,
                amount=jumbos(amount),
                city=CITIES[event.city].name,
            )
        case ev.BidSealed():
            return tr("{player} passed on {city}.", player=name, city=CITIES[event.city].name)
    return None


def _flew(event: ev.Threw, name: str) -> str:
    dice = f"🎲 {'+'.join(map(str, event.dice))}"
    cities = listed(CITIES[city].name for city in event.calls if CITIES[city].space != event.to)
    if event.landed and event.to in LANDING_RUNWAY:
        return (
            tr("{player} {dice} over {cities} and landed 🛬", player=name, dice=dice, cities=cities)
            if cities
            else tr("{player} {dice} and landed 🛬", player=name, dice=dice)
        )
    if event.landed:
        return (
            tr(
                "{player} {dice} over {cities} and landed, overshooting the runway 🛬",
                player=name,
                dice=dice,
                cities=cities,
            )
            if cities
            else tr("{player} {dice} and landed, overshooting the runway 🛬", player=name, dice=dice)
        )
    if event.to >= LOOP:
        return tr("{player} {dice} along the runway.", player=name, dice=dice)
    if KINDS[event.to] == "clouds":
        return (
            tr("{player} {dice} over {cities} into the clouds ☁️", player=name, dice=dice, cities=cities)
            if cities
            else tr("{player} {dice} into the clouds ☁️", player=name, dice=dice)
        )
    if KINDS[event.to] == "tailwind" and event.throwing != "tailwind":
        return (
            tr("{player} {dice} over {cities} into a tailwind 💨", player=name, dice=dice, cities=cities)
            if cities
            else tr("{player} {dice} into a tailwind 💨", player=name, dice=dice)
        )
    space = space_name(event.to)
    return (
        tr("{player} {dice} over {cities} to {space}.", player=name, dice=dice, cities=cities, space=space)
        if cities
        else tr("{player} {dice} to {space}.", player=name, dice=dice, space=space)
    )


def _took_payment(event: ev.PaymentTaken, name: str) -> str:
    city, amount = CITIES[SCHEDULES[event.schedule].destination].name, jumbos(event.amount)
    return {
        "chosen": tr("{player} took {amount} for {city}.", player=name, amount=amount, city=city),
        "marked": tr(
            "{player} took {amount} for {city}, which is already marked.",
            player=name,
            amount=amount,
            city=city,
        ),
        "world_trip": tr("{player} took {amount} for the World Trip.", player=name, amount=amount),
    }[event.why]


def _kept(event: ev.RightsKept, name: str) -> str:
    city = CITIES[event.city]
    if event.held > 1:
        return tr(
            "{player} kept the rights to **{city}**: the fee is {fee} at"
            " each of {held} cities in {continent}.",
            player=name,
            city=city.name,
            fee=jumbos(event.fee),
            held=event.held,
            continent=city.continent,
        )
    return tr(
        "{player} kept the rights to **{city}**: the fee is {fee}.",
        player=name,
        city=city.name,
        fee=jumbos(event.fee),
    )


def _news(event: Event, names: Names) -> str | None:
    """Return a whole line for an event that concerns everyone, or None."""
    match event:
        case ThrewForStart():
            throw = dict(event.rounds[-1])[event.seat]
            return tr("{player} rolled highest ({throw}) and starts.", player=names[event.seat], throw=throw)
        case OfferMade() | OfferClosed():
            return MARKET.narrate(event, names)
        case ev.AuctionOpened():
            lot = MARKET.label(event.city)
            return tr(
                "🔨 {player} put {lot} up for auction: sealed bids from {reserve}.",
                player=names[event.seat],
                lot=lot,
                reserve=jumbos(event.reserve),
            )
        case ev.AuctionClosed():
            return _auction_result(event, names)
        case ev.WentBankrupt():
            if event.bill.creditor is None:
                return tr(
                    "💥 {player} went bankrupt. The bank got the last {paid}.",
                    player=names[event.seat],
                    paid=jumbos(event.paid),
                )
            creditor = names[event.bill.creditor]
            return tr(
                "💥 {player} went bankrupt. {creditor} got the last {paid}.",
                player=names[event.seat],
                creditor=creditor,
                paid=jumbos(event.paid),
            )
        case ev.LastRoundCalled():
            return trn(
                "🏁 {player} has flown {count} flight: this round is the last.",
                "🏁 {player} has flown {count} flights: this round is the last.",
                event.flights,
                player=names[event.seat],
            )
        case ev.GameEnded():
            return str(_ENDINGS[event.why])
    return None


def _auction_result(event: ev.AuctionClosed, names: Names) -> str:
    city, seller = CITIES[event.city].name, names[event.seat]
    if event.buyer is not None:
        return tr(
            "🔨 {buyer} won {city} from {seller} with a bid of {price}.",
            buyer=names[event.buyer],
            city=city,
            seller=seller,
            price=jumbos(event.price),
        )
    if event.how == "unsold":
        return tr("🔨 {city} found no buyer and stays with {seller}.", city=city, seller=seller)
    return tr("🔨 The auction of {city} was called off.", city=city)


def _summary(events: Sequence[Event], names: Names) -> list[Line]:
    accounts: dict[Seat, Counter[str]] = defaultdict(Counter)
    rights: dict[Seat, dict[str, list[str]]] = defaultdict(lambda: {"kept": [], "sold": []})
    landings: Counter[Seat] = Counter()
    for event in events:
        if isinstance(event, CashChanged):
            accounts[event.seat][event.reason] += event.amount
        elif isinstance(event, ev.RightsKept | ev.SoldToBank):
            verb = "kept" if isinstance(event, ev.RightsKept) else "sold"
            rights[event.seat][verb].append(CITIES[event.city].name)
        elif isinstance(event, ev.Threw):
            landings[event.seat] += 1 if event.landed else 0
    lines = []
    for seat in sorted({*accounts, *rights, *landings}):
        name, kept, sold = names[seat], *(listed(dict.fromkeys(cities)) for cities in rights[seat].values())
        did = [
            trn(
                "{player} landed {count} flight",
                "{player} landed {count} flights",
                landings[seat],
                player=name,
            )
            if landings[seat]
            else tr("{player} flew on", player=name)
        ]
        later = [
            tr("{player} kept {kept}", player=name, kept=kept) if kept else "",
            tr("{player} sold {sold}", player=name, sold=sold) if sold else "",
        ]
        did += [sentence.removeprefix(f"{name} ") for sentence in later if sentence]
        sums = [
            f"{label} {jumbos(accounts[seat][key], signed=True)}"
            for key, label in _ACCOUNTS.items()
            if accounts[seat][key]
        ]
        text = "; ".join(did) + (f" ({', '.join(sums)})." if sums else ".")
        lines.append(Line(text, [seat]))
    news = [Line(told, _named(event)) for event in events if (told := _news(event, names))]
    return [Line(tr("*Earlier*")), *lines, *news, Line(tr("*Then*"))] if events else []
