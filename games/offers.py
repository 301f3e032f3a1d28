"""Offers between players. They never block a turn, and are checked again when accepted.

A game says what can change hands by subclassing `Market`; the table does the rest.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, Literal, TypeVar

from games.formatting import DOLLARS, format_money, listed
from games.language import lazyc, tr
from games.model import Action, Bounds, Event, IllegalAction, Names, Offer, Seat, State, Turn

S = TypeVar("S", bound=State)
KIND = "offer"
Ending = Literal["accepted", "declined", "withdrawn", "lapsed"]


class MakeOffer(Action):
    """Make an offer, replacing the sender's open offer to the same player."""

    type: Literal["offer"] = "offer"
    to: Seat
    give: str | None = None
    take: str | None = None
    price: int = 0
    past_tense = lazyc("what was played for someone, in a list", "made an offer")


class AcceptOffer(Action):
    type: Literal["accept"] = "accept"
    offer: int
    past_tense = lazyc("what was played for someone, in a list", "accepted an offer")


class DeclineOffer(Action):
    type: Literal["decline"] = "decline"
    offer: int
    past_tense = lazyc("what was played for someone, in a list", "declined an offer")


class WithdrawOffer(Action):
    type: Literal["withdraw"] = "withdraw"
    offer: int
    past_tense = lazyc("what was played for someone, in a list", "withdrew an offer")


class OfferMade(Event):
    type: Literal["offer_made"] = "offer_made"
    offer: Offer
    # An undo would free its number for an offer on other terms, which the old Accept button would then take.
    final = True


class OfferClosed(Event):
    type: Literal["offer_closed"] = "offer_closed"
    offer: Offer
    how: Ending
    final = True


ACTIONS = (MakeOffer, AcceptOffer, DeclineOffer, WithdrawOffer)
EVENTS = (OfferMade, OfferClosed)


class Market(ABC, Generic[S]):
    """What one game lets players trade. A ware is a short id: a jet's place, a card, a city."""

    noun: str
    """What a ware is, such as "jet"."""
    currency = DOLLARS
    requests = False
    """Whether a player may also ask for a rival's ware, for cash or in exchange."""

    @abstractmethod
    def traders(self, view: S) -> Sequence[Seat]:
        """Return the seats that may trade now."""

    @abstractmethod
    def wares(self, view: S, seat: Seat) -> Sequence[str]:
        """Return what the seat could part with now, each once."""

    @abstractmethod
    def label(self, ware: str) -> str:
        """Return the ware's name inside a sentence, such as "a jet on DAL-MIA"."""

    @abstractmethod
    def prices(self, view: S, ware: str) -> Bounds: ...

    @abstractmethod
    def hand_over(self, state: S, ware: str, seller: Seat, buyer: Seat, price: int, turn: Turn) -> None:
        """Move the ware and the money, with their events. A swap is two of these at no price."""

    def check_buyer(self, view: S, ware: str, buyer: Seat) -> None:
        """Raise `IllegalAction` if the buyer may not hold this ware as well. Not asked for a swap."""

    def cash(self, view: S, seat: Seat) -> int:
        return view.accounts[seat].cash

    def money(self, amount: int) -> str:
        return format_money(amount, self.currency)

    def terms(self, offer: Offer) -> str:
        """Return what the sender puts up and for what, in words."""
        given, taken = (self.label(w) if w else self.money(offer.price) for w in (offer.give, offer.take))
        return tr("{given} for {taken}", given=given, taken=taken)

    def narrate(self, event: OfferMade | OfferClosed, names: Names) -> str:
        offer = event.offer
        sender, recipient, terms = names[offer.sender], names[offer.recipient], self.terms(offer)
        if isinstance(event, OfferMade):
            return tr(
                "{sender} offered {recipient} {terms}.", sender=sender, recipient=recipient, terms=terms
            )
        return {
            "accepted": tr(
                "{recipient} accepted the offer from {sender} of {terms}.",
                recipient=recipient,
                sender=sender,
                terms=terms,
            ),
            "declined": tr(
                "{recipient} declined the offer from {sender} of {terms}.",
                recipient=recipient,
                sender=sender,
                terms=terms,
            ),
            "withdrawn": tr(
                "{sender} withdrew the offer to {recipient} of {terms}.",
                sender=sender,
                recipient=recipient,
                terms=terms,
            ),
            "lapsed": tr(
                "The offer from {sender} to {recipient} of {terms} lapsed.",
                sender=sender,
                recipient=recipient,
                terms=terms,
            ),
        }[event.how]

    def answers(self, view: S, offer_id: int) -> list[Action]:
        """Return the recipient's choices."""
        decline = DeclineOffer(offer=offer_id)
        if self.obstacle(view, find(view, offer_id)):
            return [decline]
        return [AcceptOffer(offer=offer_id), decline]

    def obstacle(self, view: S, offer: Offer) -> str | None:
        """Return why the offer could not be accepted now, or None."""
        try:
            self._check(view, offer, accepting=True)
        except IllegalAction as error:
            return str(error)
        return None

    def possible(self, view: S, seat: Seat) -> Iterator[Action]:
        """Yield the offers that the seat could make at the usual prices, and those it could withdraw."""
        yield from (WithdrawOffer(offer=offer.id) for offer in view.offers if offer.sender == seat)
        for rival in self.traders(view):
            for give in (*self.wares(view, seat), None):
                for take in (*(self.wares(view, rival) if self.requests else ()), None):
                    ware = give or take
                    for price in (0,) if not ware or (give and take) else self.prices(view, ware).usual:
                        offer = Offer(id=0, sender=seat, recipient=rival, give=give, take=take, price=price)
                        if not self.obstacle(view, offer):
                            yield MakeOffer(to=rival, give=give, take=take, price=price)

    def apply(self, state: S, seat: Seat, action: Action, turn: Turn) -> None:
        match action:
            case MakeOffer():
                self._make(state, seat, action, turn)
            case AcceptOffer():
                offer = _addressed_to(state, action.offer, seat)
                self._check(state, offer, accepting=True)
                close(state, offer, "accepted", turn)
                for ware, seller, buyer in _legs(offer):
                    self.hand_over(state, ware, seller, buyer, offer.price, turn)
            case DeclineOffer():
                close(state, _addressed_to(state, action.offer, seat), "declined", turn)
            case WithdrawOffer():
                offer = find(state, action.offer)
                if offer.sender != seat:
                    raise IllegalAction(tr("Only the player who made an offer can withdraw it."))
                close(state, offer, "withdrawn", turn)

    def sweep(self, state: S, turn: Turn) -> None:
        """Close the offers whose game has ended or one of whose parties has dropped out."""
        traders = () if state.over else self.traders(state)
        for offer in list(state.offers):
            if offer.sender not in traders or offer.recipient not in traders:
                close(state, offer, "lapsed", turn)

    def _make(self, state: S, seat: Seat, action: MakeOffer, turn: Turn) -> None:
        offer = Offer(
            id=state.offers_made + 1,
            sender=seat,
            recipient=action.to,
            give=action.give,
            take=action.take,
            price=action.price,
        )
        self._check(state, offer, accepting=False)
        for earlier in list(state.offers):
            if earlier.parties == offer.parties:
                close(state, earlier, "withdrawn", turn)
        state.offers_made += 1
        state.offers.append(offer)
        turn.emit(OfferMade(seat=seat, offer=offer))

    def _check(self, view: S, offer: Offer, *, accepting: bool) -> None:
        traders, actor = self.traders(view), offer.recipient if accepting else offer.sender
        if offer.sender not in traders:
            raise IllegalAction(tr("Trading is not open at this point in the game."))
        if offer.recipient == offer.sender or offer.recipient not in traders:
            raise IllegalAction(tr("Choose another player who is still in the game."))
        if offer.take and not self.requests:
            raise IllegalAction(tr("Only its owner can offer a {noun}.", noun=self.noun))
        if not offer.give and not offer.take:
            raise IllegalAction(tr("Cash only moves against a {noun}: name one.", noun=self.noun))
        if offer.give and offer.take and (offer.price or offer.give == offer.take):
            raise IllegalAction(tr("A swap is one {noun} for a different one, with no cash.", noun=self.noun))
        for ware, seller, buyer in _legs(offer):
            if ware not in self.wares(view, seller):
                raise IllegalAction(
                    tr("You have no such {noun} to part with now.", noun=self.noun)
                    if seller == actor
                    else tr("The seller has no such {noun} to part with now.", noun=self.noun)
                )
            if not (offer.give and offer.take):
                self.check_buyer(view, ware, buyer)
                self._check_price(self.prices(view, ware), offer.price)
            # A buyer who is only being asked may still raise the money before accepting.
            if (accepting or buyer == offer.sender) and self.cash(view, buyer) < offer.price:
                cash, price = self.money(self.cash(view, buyer)), self.money(offer.price)
                raise IllegalAction(
                    tr("The buyer has {cash}, and the price is {price}.", cash=cash, price=price)
                )

    def _check_price(self, bounds: Bounds, price: int) -> None:
        if bounds.only_usual and price not in bounds.usual:
            prices = listed(map(self.money, bounds.usual), "or")
            raise IllegalAction(tr("The price must be {prices}.", prices=prices))
        if not bounds.least <= price <= bounds.most:
            least, most = self.money(bounds.least), self.money(bounds.most)
            raise IllegalAction(tr("The price must be from {least} to {most}.", least=least, most=most))
        if price % bounds.step:
            raise IllegalAction(tr("The price must be a multiple of {step}.", step=self.money(bounds.step)))


def find(view: State, offer_id: int) -> Offer:
    for offer in view.offers:
        if offer.id == offer_id:
            return offer
    raise IllegalAction(tr("That offer is no longer open."))


def close(state: State, offer: Offer, how: Ending, turn: Turn) -> None:
    state.offers.remove(offer)
    seat = offer.recipient if how in ("accepted", "declined") else offer.sender
    turn.emit(OfferClosed(seat=seat, offer=offer, how=how))


def _addressed_to(view: State, offer_id: int, seat: Seat) -> Offer:
    offer = find(view, offer_id)
    if offer.recipient != seat:
        raise IllegalAction(tr("That offer was made to another player."))
    return offer


def _legs(offer: Offer) -> Iterator[tuple[str, Seat, Seat]]:
    """Yield (ware, seller, buyer) for each ware that would move."""
    if offer.give:
        yield offer.give, offer.sender, offer.recipient
    if offer.take:
        yield offer.take, offer.recipient, offer.sender
