"""Reads the options of Jumbo Jet's commands, and suggests them with their consequences."""

from collections.abc import Iterable, Iterator

from discord.app_commands import Namespace

from cogs.games.jumbojet import briefing
from cogs.games.jumbojet.presenter import JumboView
from cogs.messages import trading
from cogs.ui.autocomplete import Suggestion
from games.formatting import listed
from games.jumbojet import auctions
from games.jumbojet.board import CITIES, MOST_RIGHTS, jumbos
from games.jumbojet.state import Auction
from games.language import tr
from games.model import Refusal
from games.reading import parse_name, parse_sum, squash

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


def parse_city(typed: str) -> str:
    return parse_name(typed, _SPELLINGS, tr("a city on the board"))


def parse_any_city(typed: str | None) -> str | None:
    return None if typed is None else parse_city(typed)


def parse_auction(seat_view: JumboView, typed: str | None) -> int:
    """The auction of the typed city, or else the only one that waits for this seat."""
    if typed is not None:
        city = parse_city(typed)
        for auction in seat_view.state.auctions:
            if auction.city == city:
                return auction.number
        raise Refusal(tr("{city} is not being auctioned.", city=CITIES[city].name))
    waiting = _unanswered(seat_view)
    if not waiting:
        raise Refusal(tr("No auction is waiting for you."))
    if len(waiting) > 1:
        raise Refusal(
            tr("Name the city: {cities}.", cities=listed((CITIES[a.city].name for a in waiting), "or"))
        )
    return waiting[0].number


def named(suggestions: Iterable[Suggestion], typed: str) -> list[Suggestion]:
    """Keep the suggestions whose own city matches the text, since a line may also name its neighbours."""
    part = squash(typed)
    return [
        line
        for line in suggestions
        if any(part in squash(form) for name in _SPELLINGS[line[1]] for form in (name, str(name)))
    ]


def to_sell(seat_view: JumboView) -> Iterator[Suggestion]:
    return _own(seat_view, seat_view.state.for_sale(seat_view.seat), auction=False)


def to_auction(seat_view: JumboView) -> Iterator[Suggestion]:
    return _own(seat_view, auctions.may_auction(seat_view.state, seat_view.seat), auction=True)


def to_make_room(seat_view: JumboView) -> Iterator[Suggestion]:
    view, seat = seat_view.state, seat_view.seat
    if len(view.airlines[seat].rights) >= MOST_RIGHTS:
        for city in view.for_sale(seat):
            yield f"{CITIES[city].name}: {briefing.exchange(view, seat, city)}", city


def to_buy(seat_view: JumboView, options: Namespace, typed: str) -> Iterator[Suggestion]:
    view, seat = seat_view.state, seat_view.seat
    for rival in (
        [trading.parse_rival(seat_view, options.player)] if options.player else view.seats_after(seat)
    ):
        for city in view.for_sale(rival):
            worth = briefing.acquiring(view, city, seat, seat)
            yield from named([(f"{CITIES[city].name} ({seat_view.labels[rival]}). {worth}", city)], typed)


def lots(seat_view: JumboView) -> Iterator[Suggestion]:
    for auction in _unanswered(seat_view):
        worth = briefing.acquiring(seat_view.state, auction.city, seat_view.seat, seat_view.seat)
        yield f"{CITIES[auction.city].name}. {worth}", auction.city


def bids(seat_view: JumboView, options: Namespace, typed: str) -> Iterator[Suggestion]:
    """The usual bids; or, once a sum is being typed, only that, so that Enter never sends another."""
    view, seat = seat_view.state, seat_view.seat
    auction = auctions.find(view, parse_auction(seat_view, options.city))
    bounds = auctions.bid_bounds(view, seat, auction)
    if bounds is None:
        return
    for amount in [parse_sum(typed)] if typed.strip() else bounds.usual:
        if bounds.least <= amount <= bounds.most:
            left = jumbos(view.airlines[seat].cash - amount)
            yield (
                # Translators: a bid, and the cash that it would leave.
                tr(
                    "{amount} for {city}, leaving {left}",
                    amount=jumbos(amount),
                    city=CITIES[auction.city].name,
                    left=left,
                ),
                str(amount),
            )


def _own(seat_view: JumboView, cities: list[str], *, auction: bool) -> Iterator[Suggestion]:
    airline = seat_view.state.airlines[seat_view.seat]
    for city in cities:
        name, price = CITIES[city].name, jumbos(airline.bank_price(city))
        terms = (
            # Translators: {price} is the lowest bid in an auction.
            tr("{city}: from {price}.", city=name, price=price)
            if auction
            else tr("{city}: bank pays {price}.", city=name, price=price)
        )
        yield f"{terms} {briefing.parting(airline, city)}", city


def _unanswered(seat_view: JumboView) -> list[Auction]:
    return [auction for auction in seat_view.state.auctions if seat_view.seat in auction.waiting]
