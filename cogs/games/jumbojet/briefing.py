"""What a player needs to know before choosing: where the flight stands, and what each choice leads to."""

from games.formatting import capitalised, listed, plural
from games.jumbojet.board import CITIES, CITY_AT, MOST_RIGHTS, SCHEDULES, jumbos
from games.jumbojet.flying import runway_fee, schedule_of
from games.jumbojet.state import Airline, JumboState
from games.model import Names, Seat

_MOST_WARNINGS = 3


def flight(view: JumboState, seat: Seat) -> str:
    airline = view.airlines[seat]
    if airline.schedule is None:
        return f"You have {jumbos(airline.cash)}."
    schedule, call = SCHEDULES[airline.schedule], airline.next_call
    to_go = len(schedule.path) - airline.step
    heading = f"Heading for {CITIES[call].name}" if call else "Homeward"
    leg = f"{heading}; {plural(to_go, 'space')} until you land at home" if to_go > 0 else "Landed"
    trip = capitalised(schedule.route) if schedule.world_trip else f"Your flight to {schedule.route}"
    return f"✈️ {trip} pays {jumbos(schedule.payment)}. {leg}. You have {jumbos(airline.cash)}."


def fees_in_reach(view: JumboState, seat: Seat) -> str:
    """The rivals' cities on which the next throw could stop."""
    least, most = (1, 6) if view.throwing == "tailwind" else (2, 12)
    throws: dict[tuple[str, int], list[str]] = {}
    for throw, space in enumerate(view.airlines[seat].route_ahead[least : most + 1], least):
        if (city := CITY_AT.get(space)) and (owner := view.owner(city)) is not None and owner != seat:
            throws.setdefault((city, view.airlines[owner].fee(city)), []).append(str(throw))
    dearest = sorted(throws, key=lambda stop: -stop[1])[:_MOST_WARNINGS]
    stops = [
        f"{CITIES[city].name} {jumbos(fee)} on {listed(throws[city, fee], 'or')}" for city, fee in dearest
    ]
    return f"-# Fees in reach: {'; '.join(stops)}." if stops else ""


def holdings(airline: Airline) -> str:
    cities = (f"{CITIES[city].name} {jumbos(airline.fee(city))}" for city in airline.rights)
    held = f"{len(airline.rights)} of {MOST_RIGHTS}"
    return (
        f"Your fees ({held} rights): {', '.join(cities)}."
        if airline.rights
        else "You hold no landing rights."
    )


def keep_or_cash(view: JumboState, seat: Seat) -> list[str]:
    """The two sides of the choice, for a flight that has landed or is still in the air."""
    airline = view.airlines[seat]
    schedule = schedule_of(airline)
    fee, city = runway_fee(airline) if view.has_landed(seat) else 0, schedule.destination
    kept, cash = airline.with_rights(schedule.id), airline.cash - fee
    keeping = f"🔑 **Keep {CITIES[city].name}**: rivals who stop there pay you {jumbos(kept.fee(city))}"
    if others := airline.rights_on(CITIES[city].continent):
        rise = f"{jumbos(airline.fee(others[0]))} to {jumbos(kept.fee(city))}"
        keeping += f", and {_cities(others)} {'rises' if len(others) == 1 else 'rise'} from {rise}"
    if len(airline.rights) >= MOST_RIGHTS:
        after = f"You hold {MOST_RIGHTS}, so one goes to the bank."
    elif cash < 0:
        after = f"⚠️ You would be {jumbos(-cash)} short, and have to sell."
    else:
        after = f"Cash after: {jumbos(cash)}."
    lines = [
        f"💰 **Take {jumbos(schedule.payment)}**. Cash after: {jumbos(cash + schedule.payment)}.",
        f"{keeping}. {after}",
    ]
    if view.next_schedule and view.has_landed(seat):
        following = SCHEDULES[view.next_schedule]
        lines.append(f"-# Your next schedule: {following.route}, for {jumbos(following.payment)}.")
    if fee:
        lines.append(f"-# Both include {jumbos(fee)} for your next schedule.")
    if view.length != "classic" and len(airline.rights) < MOST_RIGHTS:
        lines.append(f"-# Keeping adds {jumbos(kept.fees - airline.fees)} to your worth.")
    return lines


def exchange(view: JumboState, seat: Seat, sell: str) -> str:
    """Say what keeping a ninth right by selling this one would bring."""
    airline = view.airlines[seat]
    schedule = schedule_of(airline)
    after = airline.with_rights(schedule.id, without=sell)
    return (
        f"{jumbos(airline.bank_price(sell))} from the bank; {CITIES[schedule.destination].name} charges "
        f"{jumbos(after.fee(schedule.destination))}; all your fees {after.fees - airline.fees:+,} J"
    )


def parting(airline: Airline, city: str) -> str:
    """What giving up a right costs in fees."""
    after = airline.with_rights(without=city)
    others = after.rights_on(CITIES[city].continent)
    fall = f"; {_cities(others)} would fall to {jumbos(after.fee(others[0]))}" if others else ""
    return f"Charges {jumbos(airline.fee(city))}{fall}"


def acquiring(view: JumboState, city: str, buyer: Seat | None, reader: Seat) -> str:
    """What a right would charge in a buyer's hands."""
    owner = view.owner(city)
    if owner is None:
        return ""
    seller = view.airlines[owner]
    bank = f"the bank pays {jumbos(seller.bank_price(city))}"
    if buyer is None:
        return f"Charges {jumbos(seller.fee(city))}; {bank}"
    after = view.airlines[buyer].with_rights(seller.rights[city])
    held = len(after.rights_on(CITIES[city].continent))
    where = f" at each of {held} cities" if held > 1 else ""
    who = "You" if buyer == reader else "The buyer"
    return f"{who} would charge {jumbos(after.fee(city))}{where}; {bank}"


def bids_awaited(view: JumboState, seat: Seat, names: Names) -> str:
    if auction := view.auction_by(seat):
        bidders = listed(names[bidder] for bidder in auction.waiting)
        return f"🔨 Your auction of {CITIES[auction.city].name} is waiting for {bidders}."
    return ""


def _cities(codes: list[str]) -> str:
    return listed(CITIES[code].name for code in codes)
