"""Reads the options of Jumbo Jet's commands, and suggests them with their consequences."""

from collections.abc import Iterable, Iterator

from cogs import trading
from cogs.jumbojet import briefing
from cogs.jumbojet.presenter import JumboCockpit
from cogs.suggesting import Suggestion
from games.jumbojet import auctions
from games.jumbojet.board import CITIES, MOST_RIGHTS, jumbos
from games.jumbojet.state import Auction
from games.model import Refusal, Seat
from games.offers import MakeOffer
from games.reading import listed, read_name, read_sum, squash

_OTHER_NAMES = {
    "ROM": ("Roma", "FCO"),
    "LIS": ("Lisboa",),
    "LON": ("LHR",),
    "JNB": ("Joburg",),
    "DEL": ("New Delhi",),
    "TYO": ("HND",),
    "BUE": ("EZE",),
    "RIO": ("GIG",),
    "LAX": ("LA",),
    "CHI": ("ORD",),
    "NYC": ("New York City", "JFK"),
}
_SPELLINGS = {code: (city.name, code, *_OTHER_NAMES.get(code, ())) for code, city in CITIES.items()}


def read_city(typed: str) -> str:
    return read_name(typed, _SPELLINGS, "a city on the board")


def read_any_city(typed: str | None) -> str | None:
    return None if typed is None else read_city(typed)


def read_auction(cockpit: JumboCockpit, typed: str | None) -> int:
    """The auction of the typed city, or else the only one that waits for this seat."""
    if typed is not None:
        city = read_city(typed)
        for auction in cockpit.view.auctions:
            if auction.city == city:
                return auction.number
        raise Refusal(f"{CITIES[city].name} is not being auctioned.")
    waiting = _unanswered(cockpit)
    if not waiting:
        raise Refusal("No auction is waiting for you.")
    if len(waiting) > 1:
        raise Refusal(f"Name the city: {listed((CITIES[a.city].name for a in waiting), 'or')}.")
    return waiting[0].number


def read_offer(to: Seat, give: str | None, take: str | None, price: str | None) -> MakeOffer:
    # A forgotten price must not give a city away.
    if price is None and (give is None) != (take is None):
        raise Refusal("Name a `price`, such as `25k`. For a gift it can be `0`.")
    amount = 0 if price is None else read_sum(price)
    return MakeOffer(to=to, give=read_any_city(give), take=read_any_city(take), price=amount)


def named(suggestions: Iterable[Suggestion], typed: str) -> list[Suggestion]:
    part = squash(typed)
    return [line for line in suggestions if any(part in squash(name) for name in _SPELLINGS[line[1]])]


def to_sell(cockpit: JumboCockpit) -> Iterator[Suggestion]:
    return _own(cockpit, cockpit.view.for_sale(cockpit.seat), "bank pays")


def to_auction(cockpit: JumboCockpit) -> Iterator[Suggestion]:
    return _own(cockpit, auctions.may_auction(cockpit.view, cockpit.seat), "from")


def to_make_room(cockpit: JumboCockpit) -> Iterator[Suggestion]:
    view, seat = cockpit.view, cockpit.seat
    if len(view.airlines[seat].rights) >= MOST_RIGHTS:
        for city in view.for_sale(seat):
            yield f"{CITIES[city].name}: {briefing.exchange(view, seat, city)}", city


def to_buy(cockpit: JumboCockpit, player: str | None) -> Iterator[Suggestion]:
    view = cockpit.view
    for rival in [trading.read_rival(cockpit, player)] if player else view.seats_after(cockpit.seat):
        for city in view.for_sale(rival):
            worth = briefing.acquiring(view, city, cockpit.seat, cockpit.seat)
            yield f"{CITIES[city].name} ({cockpit.labels[rival]}). {worth}", city


def lots(cockpit: JumboCockpit) -> Iterator[Suggestion]:
    for auction in _unanswered(cockpit):
        worth = briefing.acquiring(cockpit.view, auction.city, cockpit.seat, cockpit.seat)
        yield f"{CITIES[auction.city].name}. {worth}", auction.city


def bids(cockpit: JumboCockpit, city: str | None, typed: str) -> Iterator[Suggestion]:
    """The usual bids; or, once a sum is being typed, only that, so that Enter never sends another."""
    view, seat = cockpit.view, cockpit.seat
    auction = auctions.find(view, read_auction(cockpit, city))
    bounds = auctions.bid_bounds(view, seat, auction)
    if bounds is None:
        return
    for amount in [read_sum(typed)] if typed.strip() else bounds.usual:
        if bounds.least <= amount <= bounds.most:
            left = jumbos(view.airlines[seat].cash - amount)
            yield f"{jumbos(amount)} for {CITIES[auction.city].name}, leaving {left}", str(amount)


def _own(cockpit: JumboCockpit, cities: list[str], price: str) -> Iterator[Suggestion]:
    airline = cockpit.view.airlines[cockpit.seat]
    for city in cities:
        terms = f"{price} {jumbos(airline.bank_price(city))}"
        yield f"{CITIES[city].name}: {terms}. {briefing.parting(airline, city)}", city


def _unanswered(cockpit: JumboCockpit) -> list[Auction]:
    return [auction for auction in cockpit.view.auctions if cockpit.seat in auction.waiting]
