"""Landing rights changing hands, and the money that goes with them."""

from games import offers
from games.jumbojet.board import CITIES, MOST_RIGHTS
from games.jumbojet.events import SoldToBank
from games.jumbojet.state import JumboState
from games.language import tr
from games.model import IllegalAction, Seat, Turn


def check_trading(view: JumboState) -> None:
    if not view.rules.trading:
        raise IllegalAction(tr("This game has no trades or auctions. Only the bank buys landing rights."))


def check_for_sale(view: JumboState, seat: Seat, city: str) -> None:
    if city not in CITIES:
        raise IllegalAction(tr("There is no such city on the board."))
    if city not in view.airlines[seat].rights:
        raise IllegalAction(tr("You do not hold the landing rights to {city}.", city=CITIES[city].name))
    if city not in view.for_sale(seat):
        raise IllegalAction(tr("{city} is being auctioned. Wait for the bids.", city=CITIES[city].name))


def bar_to_buying(view: JumboState, seat: Seat) -> str | None:
    """Why the seat may not buy a right now, whatever the price."""
    if len(view.airlines[seat].rights) >= MOST_RIGHTS:
        return tr(
            "An airline may hold {most_rights} landing rights at most, so the buyer must sell one first.",
            most_rights=MOST_RIGHTS,
        )
    return None


def lapse_offers(state: JumboState, city: str, turn: Turn) -> None:
    for offer in list(state.offers):
        if city in (offer.give, offer.take):
            offers.close(state, offer, "lapsed", turn)


def sell_to_bank(state: JumboState, seat: Seat, city: str, turn: Turn) -> None:
    airline = state.airlines[seat]
    price = airline.bank_price(city)
    state.schedules.put_under(airline.rights.pop(city))
    turn.emit(SoldToBank(seat=seat, city=city, price=price))
    turn.credit(state, seat, price, "sale")
    lapse_offers(state, city, turn)


def sell_to_player(state: JumboState, city: str, seller: Seat, buyer: Seat, price: int, turn: Turn) -> None:
    state.airlines[buyer].rights[city] = state.airlines[seller].rights.pop(city)
    turn.charge(state, buyer, price, "purchase")
    turn.credit(state, seller, price, "sale")
    lapse_offers(state, city, turn)
