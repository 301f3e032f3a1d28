"""The flight log: a line for each turn, with the early part of a long run summed up by airline."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain

from games.formatting import capitalised, listed, plural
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
from games.model import CashChanged, Event, Names, Seat, ThrewForStart
from games.offers import OfferClosed, OfferMade
from games.story import Highlight, Line, Weight, size, split_turns

ROOM = 1_400
"""Characters that the log may take before it is summed up."""
ROOM_FOR_LATEST = 550
LONGEST_LINE = 400

_SPACES = {
    "home": HOME.name,
    "arrows": "the halfway arrows",
    "red": "a red space",
    "fuel": "a fuel stop",
    "clouds": "the clouds",
    "tailwind": "a dice space",
    "blue": "clear skies",
}
_ENDINGS = {
    "last_airline": "Only one airline is still flying.",
    "bankruptcy": "The first bankruptcy ends the game.",
    "flights": "The last round has been flown.",
    "round_limit": f"Round {LAST_ROUND} is the limit, so the richest airline wins.",
}
_ACCOUNTS = {
    "payment": "payments",
    "fee": "landing fees",
    "fuel": "fuel",
    "chance": "chance",
    "runway": "schedules",
    "sale": "sales",
    "purchase": "purchases",
}


def space_name(space: int) -> str:
    if space in CITY_AT:
        return CITIES[CITY_AT[space]].name
    if space >= LOOP:
        return "the landing runway" if space in LANDING_RUNWAY else "the take-off runway"
    return _SPACES[KINDS[space]]


def owed(bill: Bill, names: Names) -> str:
    """Describe a bill, such as "30,000 J to Blue"."""
    if bill.creditor is not None:
        return f"{jumbos(bill.amount)} to {names[bill.creditor]}"
    purpose = {"fuel": "fuel", "runway": "the next schedule"}.get(bill.reason, "the chance card")
    return f"{jumbos(bill.amount)} for {purpose}"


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
            found.append(Highlight(f"{sign} {names[event.seat]} {_entry(event, names, set())}", weight))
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
                lines.append(Line(f"{text} {capitalised(entry)}", [*seats, *_named(event)]))
            else:
                lines.append(Line(f"{names[event.seat]} {entry}", _named(event)))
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
    """Return a sentence to follow the airline's name, or None for an event that has none."""
    match event:
        case ev.Threw():
            return _flew(event)
        case ev.Charged(short=0):
            return None if event.bill.reason == "chance" else f"paid {owed(event.bill, names)}."
        case ev.Charged():
            return f"owed {owed(event.bill, names)}, and was {jumbos(event.short)} short."
        case ev.DebtSettled():
            return f"paid the debt of {owed(event.bill, names)}."
        case ev.ChanceDrawn():
            card = CHANCE_CARDS[event.card]
            return f"drew *{card.text}*: {jumbos(card.amount, signed=True)}."
        case ev.TurnMissed():
            return "☁️ missed a turn."
        case ev.PaymentTaken():
            return _took_payment(event)
        case ev.RightsKept():
            return _kept(event)
        case ev.ScheduleDrawn():
            return f"drew the next schedule: {SCHEDULES[event.schedule].route}."
        case ev.ScheduleTaken():
            schedule = SCHEDULES[event.schedule]
            bound = "set off on" if schedule.world_trip else "set off for"
            return f"{bound} {schedule.route} ({jumbos(schedule.payment)})."
        case ev.SoldToBank():
            return f"sold {CITIES[event.city].name} to the bank for {jumbos(event.price)}."
        case ev.BidSealed():
            answer = "passed on" if event.amount is None else f"sealed a bid of {jumbos(event.amount)} for"
            return f"{answer} {CITIES[event.city].name}."
        case CashChanged(reason="fee") if event.amount > 0 and event.seat not in payers_told:
            return f"collected a landing fee of {jumbos(event.amount)}."
    return None


def _flew(event: ev.Threw) -> str:
    dice = f"🎲 {'+'.join(map(str, event.dice))}"
    passed = [CITIES[city].name for city in event.calls if CITIES[city].space != event.to]
    over = f" over {listed(passed)}" if passed else ""
    if event.landed:
        overshot = "" if event.to in LANDING_RUNWAY else ", overshooting the runway"
        return f"{dice}{over} and landed{overshot} 🛬"
    if event.to >= LOOP:
        return f"{dice} along the runway."
    if KINDS[event.to] == "clouds":
        return f"{dice}{over} into the clouds ☁️"
    if KINDS[event.to] == "tailwind" and event.throwing != "tailwind":
        return f"{dice}{over} into a tailwind 💨"
    return f"{dice}{over} to {space_name(event.to)}."


def _took_payment(event: ev.PaymentTaken) -> str:
    city = CITIES[SCHEDULES[event.schedule].destination].name
    flight = {"chosen": city, "marked": f"{city}, which is already marked", "world_trip": "the World Trip"}
    return f"took {jumbos(event.amount)} for {flight[event.why]}."


def _kept(event: ev.RightsKept) -> str:
    city = CITIES[event.city]
    where = f" at each of {event.held} cities in {city.continent}" if event.held > 1 else ""
    return f"kept the rights to **{city.name}**: the fee is {jumbos(event.fee)}{where}."


def _news(event: Event, names: Names) -> str | None:
    """Return a whole line for an event that concerns everyone, or None."""
    match event:
        case ThrewForStart():
            return f"{names[event.seat]} rolled highest ({dict(event.rounds[-1])[event.seat]}) and starts."
        case OfferMade() | OfferClosed():
            return MARKET.narrate(event, names)
        case ev.AuctionOpened():
            lot = f"{MARKET.label(event.city)} up for auction"
            return f"🔨 {names[event.seat]} put {lot}: sealed bids from {jumbos(event.reserve)}."
        case ev.AuctionClosed():
            return _auction_result(event, names)
        case ev.WentBankrupt():
            creditor = "The bank" if event.bill.creditor is None else names[event.bill.creditor]
            return f"💥 {names[event.seat]} went bankrupt. {creditor} got the last {jumbos(event.paid)}."
        case ev.LastRoundCalled():
            return (
                f"🏁 {names[event.seat]} has flown {plural(event.flights, 'flight')}: this round is the last."
            )
        case ev.GameEnded():
            return _ENDINGS[event.why]
    return None


def _auction_result(event: ev.AuctionClosed, names: Names) -> str:
    city, seller = CITIES[event.city].name, names[event.seat]
    if event.buyer is not None:
        return f"🔨 {names[event.buyer]} won {city} from {seller} with a bid of {jumbos(event.price)}."
    if event.how == "unsold":
        return f"🔨 {city} found no buyer and stays with {seller}."
    return f"🔨 The auction of {city} was called off."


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
        did = [f"landed {plural(landings[seat], 'flight')}" if landings[seat] else "flew on"]
        did += [f"{verb} {listed(dict.fromkeys(cities))}" for verb, cities in rights[seat].items() if cities]
        sums = [
            f"{name} {jumbos(accounts[seat][key], signed=True)}"
            for key, name in _ACCOUNTS.items()
            if accounts[seat][key]
        ]
        text = f"{names[seat]} {'; '.join(did)}" + (f" ({', '.join(sums)})." if sums else ".")
        lines.append(Line(text, [seat]))
    news = [Line(told, _named(event)) for event in events if (told := _news(event, names))]
    return [Line("*Earlier*"), *lines, *news, Line("*Then*")] if events else []
