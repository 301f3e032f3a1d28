"""Sealed-bid auctions of landing rights. They never block a turn, but a forced seller waits for theirs."""

from games.jumbojet import rights
from games.jumbojet.board import CITIES, SCHEDULES, jumbos
from games.jumbojet.events import AuctionClosed, AuctionOpened, BidSealed
from games.jumbojet.state import Auction, JumboState
from games.language import tr
from games.model import Bounds, IllegalAction, Seat, Turn


def may_auction(view: JumboState, seat: Seat) -> list[str]:
    airline = view.airlines[seat]
    if view.auction_by(seat) or not view.rules.trading:
        return []
    return [city for city in airline.rights if city not in airline.unsold]


def open_auction(state: JumboState, seat: Seat, city: str, turn: Turn) -> None:
    rights.check_trading(state)
    rights.check_for_sale(state, seat, city)
    if running := state.auction_by(seat):
        raise IllegalAction(
            tr("Your auction of {city} must close before you open another.", city=CITIES[running.city].name)
        )
    # Or a debtor could hold the game up for ever.
    if city in state.airlines[seat].unsold:
        raise IllegalAction(
            tr(
                "{city} found no bidder. Sell to the bank or a player to pay this debt.",
                city=CITIES[city].name,
            )
        )
    state.auctions_opened += 1
    number, reserve = state.auctions_opened, state.airlines[seat].bank_price(city)
    state.auctions.append(
        Auction(number=number, seller=seat, city=city, reserve=reserve, waiting=state.seats_after(seat))
    )
    rights.lapse_offers(state, city, turn)
    turn.emit(AuctionOpened(seat=seat, auction=number, city=city, reserve=reserve))


def find(view: JumboState, number: int) -> Auction:
    for auction in view.auctions:
        if auction.number == number:
            return auction
    raise IllegalAction(tr("That auction has closed."))


def usual_prices(view: JumboState, seller: Seat, city: str) -> tuple[int, ...]:
    """The bank's price, then one, one and a half, two and three times the card's payment."""
    card = SCHEDULES[view.airlines[seller].rights[city]]
    return tuple(card.bank_price * halves for halves in (1, 2, 3, 4, 6))


def bid_bounds(view: JumboState, seat: Seat, auction: Auction) -> Bounds | None:
    """Return the sums that the seat may bid, or None if it can only pass."""
    cash = view.airlines[seat].cash
    if cash < auction.reserve or rights.bar_to_buying(view, seat):
        return None
    usual = usual_prices(view, auction.seller, auction.city)
    return Bounds(auction.reserve, cash, tuple(price for price in usual if price <= cash))


def out_of_reach(view: JumboState, seat: Seat, number: int) -> bool:
    """Return whether the seat could not meet the reserve even by selling all its rights to the bank."""
    airline = view.airlines[seat]
    return airline.cash + sum(map(airline.bank_price, airline.rights)) < find(view, number).reserve


def seal_bid(state: JumboState, seat: Seat, number: int, amount: int | None, turn: Turn) -> None:
    """Record a seat's bid, or its pass if there is no `amount`."""
    auction, cash = find(state, number), state.airlines[seat].cash
    if seat == auction.seller:
        raise IllegalAction(tr("You cannot bid in your own auction."))
    if seat not in auction.waiting:
        raise IllegalAction(tr("You have already answered this auction."))
    if amount is not None:
        if bar := rights.bar_to_buying(state, seat):
            raise IllegalAction(bar)
        if amount < auction.reserve:
            raise IllegalAction(
                tr("The lowest bid is the bank's price, {reserve}.", reserve=jumbos(auction.reserve))
            )
        if amount > cash:
            raise IllegalAction(tr("You cannot bid more than your cash, {cash}.", cash=jumbos(cash)))
        auction.bids[seat] = amount
    auction.waiting.remove(seat)
    turn.emit(BidSealed(seat=seat, auction=number, city=auction.city, amount=amount))


def close_answered(state: JumboState, turn: Turn) -> None:
    for auction in [auction for auction in state.auctions if not auction.waiting]:
        _close(state, auction, turn)


def _close(state: JumboState, auction: Auction, turn: Turn) -> None:
    state.auctions.remove(auction)
    seller, city, bids = auction.seller, auction.city, auction.bids
    able = [seat for seat in state.seats_after(seller) if seat in bids and _can_pay(state, seat, bids[seat])]
    if not able:
        if state.in_debt(seller):
            state.airlines[seller].unsold.append(city)
        turn.emit(AuctionClosed(seat=seller, auction=auction.number, city=city, how="unsold"))
        return
    # Of equal bids `max` takes the first, which is the next seat after the seller.
    buyer = max(able, key=bids.__getitem__)
    turn.emit(
        AuctionClosed(
            seat=seller, auction=auction.number, city=city, how="sold", buyer=buyer, price=bids[buyer]
        )
    )
    rights.sell_to_player(state, city, seller, buyer, bids[buyer], turn)


def _can_pay(view: JumboState, seat: Seat, bid: int) -> bool:
    """Return whether the seat can honour its bid. A debtor cannot, since its cash is all owed already."""
    return bid <= view.airlines[seat].cash and not view.in_debt(seat) and not rights.bar_to_buying(view, seat)


def cancel(state: JumboState, auction: Auction, turn: Turn) -> None:
    state.auctions.remove(auction)
    turn.emit(AuctionClosed(seat=auction.seller, auction=auction.number, city=auction.city, how="cancelled"))


def drop_out(state: JumboState, seat: Seat, turn: Turn) -> None:
    """Cancel a bankrupt airline's auction, and stop waiting for its bids."""
    for auction in list(state.auctions):
        if auction.seller == seat:
            cancel(state, auction, turn)
        elif seat in auction.waiting:
            auction.waiting.remove(seat)
