"""What a player needs to know before choosing: where the flight stands, and what each choice leads to."""

from games.formatting import capitalised, listed
from games.jumbojet.board import CITIES, CITY_AT, MOST_RIGHTS, SCHEDULES, jumbos
from games.jumbojet.flying import runway_fee, schedule_of
from games.jumbojet.state import Airline, JumboState
from games.language import tr, trn
from games.model import Names, Seat

_MOST_WARNINGS = 3


def flight(view: JumboState, seat: Seat) -> str:
    airline = view.airlines[seat]
    if airline.schedule is None:
        return tr("You have {cash}.", cash=jumbos(airline.cash))
    schedule, call = SCHEDULES[airline.schedule], airline.next_call
    to_go = len(schedule.path) - airline.step
    if to_go <= 0:
        leg = tr("Landed.")
    elif call:
        leg = trn(
            "Heading for {city}; {count} space until you land at home.",
            "Heading for {city}; {count} spaces until you land at home.",
            to_go,
            city=CITIES[call].name,
        )
    else:
        leg = trn(
            "Homeward; {count} space until you land at home.",
            "Homeward; {count} spaces until you land at home.",
            to_go,
        )
    payment = jumbos(schedule.payment)
    pays = (
        # Translators: {trip} is a World Trip.
        tr("{trip} pays {payment}.", trip=capitalised(schedule.route), payment=payment)
        if schedule.world_trip
        else tr("Your flight to {cities} pays {payment}.", cities=schedule.route, payment=payment)
    )
    return f"✈️ {pays} {leg} " + tr("You have {cash}.", cash=jumbos(airline.cash))


def fees_in_reach(view: JumboState, seat: Seat) -> str:
    """The rivals' cities on which the next throw could stop."""
    least, most = (1, 6) if view.throwing == "tailwind" else (2, 12)
    throws: dict[tuple[str, int], list[str]] = {}
    for throw, space in enumerate(view.airlines[seat].route_ahead[least : most + 1], least):
        if (city := CITY_AT.get(space)) and (owner := view.owner(city)) is not None and owner != seat:
            throws.setdefault((city, view.airlines[owner].fee(city)), []).append(str(throw))
    dearest = sorted(throws, key=lambda stop: -stop[1])[:_MOST_WARNINGS]
    stops = [
        # Translators: {rolls} are totals of the dice that would stop there, such as "4 or 9".
        tr(
            "{city} {fee} on {rolls}",
            city=CITIES[city].name,
            fee=jumbos(fee),
            rolls=listed(throws[city, fee], "or"),
        )
        for city, fee in dearest
    ]
    return "-# " + tr("Fees in reach: {fees}.", fees="; ".join(stops)) if stops else ""


def holdings(airline: Airline) -> str:
    cities = (f"{CITIES[city].name} {jumbos(airline.fee(city))}" for city in airline.rights)
    held = len(airline.rights)
    return (
        tr(
            "Your fees ({held} of {most_rights} rights): {fees}.",
            held=held,
            most_rights=MOST_RIGHTS,
            fees=", ".join(cities),
        )
        if airline.rights
        else tr("You hold no landing rights.")
    )


def keep_or_cash(view: JumboState, seat: Seat) -> list[str]:
    """The two sides of the choice, for a flight that has landed or is still in the air."""
    airline = view.airlines[seat]
    schedule = schedule_of(airline)
    fee, city = runway_fee(airline) if view.has_landed(seat) else 0, schedule.destination
    kept, cash = airline.with_rights(schedule.id), airline.cash - fee
    name, charge = CITIES[city].name, jumbos(kept.fee(city))
    keeping = tr("**Keep {city}**: rivals who stop there pay you {fee}.", city=name, fee=charge)
    if others := airline.rights_on(CITIES[city].continent):
        keeping = trn(
            "**Keep {city}**: rivals who stop there pay you {fee},"
            " and {others} rises from {before} to {fee}.",
            "**Keep {city}**: rivals who stop there pay you {fee}, and {others} rise from {before} to {fee}.",
            len(others),
            city=name,
            fee=charge,
            others=_cities(others),
            before=jumbos(airline.fee(others[0])),
        )
    if len(airline.rights) >= MOST_RIGHTS:
        after = tr("You hold {most_rights}, so one goes to the bank.", most_rights=MOST_RIGHTS)
    elif cash < 0:
        after = "⚠️ " + tr("You would be {amount} short, and have to sell.", amount=jumbos(-cash))
    else:
        after = tr("Cash after: {cash}.", cash=jumbos(cash))
    lines = [
        "💰 **"
        + tr("Take {payment}", payment=jumbos(schedule.payment))
        + "**. "
        + tr("Cash after: {cash}.", cash=jumbos(cash + schedule.payment)),
        f"🔑 {keeping} {after}",
    ]
    if view.next_schedule and view.has_landed(seat):
        following = SCHEDULES[view.next_schedule]
        lines.append(
            "-# "
            + tr(
                "Your next schedule: {cities}, for {payment}.",
                cities=following.route,
                payment=jumbos(following.payment),
            )
        )
    if fee:
        lines.append("-# " + tr("Both include {fee} for your next schedule.", fee=jumbos(fee)))
    if view.length != "classic" and len(airline.rights) < MOST_RIGHTS:
        lines.append(
            "-# " + tr("Keeping adds {amount} to your worth.", amount=jumbos(kept.fees - airline.fees))
        )
    return lines


def exchange(view: JumboState, seat: Seat, sell: str) -> str:
    """Say what keeping a ninth right by selling this one would bring."""
    airline = view.airlines[seat]
    schedule = schedule_of(airline)
    after = airline.with_rights(schedule.id, without=sell)
    # Translators: the result of selling one right to keep another. {change} is such as "+5,000 J".
    return tr(
        "{price} from the bank; {city} charges {fee}; all your fees {change}",
        price=jumbos(airline.bank_price(sell)),
        city=CITIES[schedule.destination].name,
        fee=jumbos(after.fee(schedule.destination)),
        change=jumbos(after.fees - airline.fees, signed=True),
    )


def parting(airline: Airline, city: str) -> str:
    """What giving up a right costs in fees."""
    after = airline.with_rights(without=city)
    others = after.rights_on(CITIES[city].continent)
    fee = jumbos(airline.fee(city))
    if not others:
        # Translators: the subject is a city's landing right.
        return tr("Charges {fee}", fee=fee)
    return trn(
        "Charges {fee}; {others} would fall to {lower_fee}",
        "Charges {fee}; {others} would fall to {lower_fee}",
        len(others),
        fee=fee,
        others=_cities(others),
        lower_fee=jumbos(after.fee(others[0])),
    )


def acquiring(view: JumboState, city: str, buyer: Seat | None, reader: Seat) -> str:
    """What a right would charge in a buyer's hands."""
    owner = view.owner(city)
    if owner is None:
        return ""
    seller = view.airlines[owner]
    price = jumbos(seller.bank_price(city))
    if buyer is None:
        return tr("Charges {fee}; the bank pays {price}", fee=jumbos(seller.fee(city)), price=price)
    after = view.airlines[buyer].with_rights(seller.rights[city])
    held = len(after.rights_on(CITIES[city].continent))
    fee = jumbos(after.fee(city))
    if buyer == reader:
        return trn(
            "You would charge {fee}; the bank pays {price}",
            "You would charge {fee} at each of {count} cities; the bank pays {price}",
            held,
            fee=fee,
            price=price,
        )
    return trn(
        "The buyer would charge {fee}; the bank pays {price}",
        "The buyer would charge {fee} at each of {count} cities; the bank pays {price}",
        held,
        fee=fee,
        price=price,
    )


def bids_awaited(view: JumboState, seat: Seat, names: Names) -> str:
    if auction := view.auction_by(seat):
        bidders = listed(names[bidder] for bidder in auction.waiting)
        return "🔨 " + tr(
            "Your auction of {city} is waiting for {bidders}.",
            city=CITIES[auction.city].name,
            bidders=bidders,
        )
    return ""


def _cities(codes: list[str]) -> str:
    return listed(CITIES[code].name for code in codes)
