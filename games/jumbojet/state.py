"""A position in Jumbo Jet."""

from dataclasses import dataclass, field, replace
from typing import Literal

from games.chance import Deck
from games.formatting import JUMBOS
from games.jumbojet.board import (
    BASE_FEES,
    CITIES,
    CITIES_OF,
    FIRST_STEP,
    GROUND,
    SCHEDULES,
)
from games.jumbojet.house_rules import STANDARD, JumboRules
from games.model import Frozen, Seat, State

Throwing = Literal["first", "double", "tailwind"]


@dataclass(slots=True, kw_only=True)
class Airline:
    cash: int = STANDARD.starting_cash
    schedule: str | None = None
    """None between two flights, and once bankrupt."""
    step: int = FIRST_STEP
    """How far along the schedule's path. Past its end, the plane has landed and awaits keep-or-cash."""
    rights: dict[str, str] = field(default_factory=dict)
    """City to the schedule that was kept for it."""
    flights: int = 0
    in_clouds: bool = False
    unsold: list[str] = field(default_factory=list)
    """Rights that found no bidder during this debt, and cannot be auctioned again until it is paid."""
    fees_collected: int = 0
    bankrupt_on: int | None = None
    """The turn."""

    @property
    def flying(self) -> bool:
        return self.bankrupt_on is None

    @property
    def route_ahead(self) -> tuple[int, ...]:
        """The plane's space and the rest of its path."""
        path = SCHEDULES[self.schedule].path if self.schedule else ()
        # Which way a long overshoot leaves the home airport depends on a card not yet drawn.
        return path[self.step :] or (GROUND[min(self.step - len(path), len(GROUND) - 1)],)

    @property
    def space(self) -> int:
        return self.route_ahead[0]

    @property
    def next_call(self) -> str | None:
        """The city to fly to next; None on the way home."""
        calls = SCHEDULES[self.schedule].calls if self.schedule else ()
        return next((city for step, city in calls if step > self.step), None)

    def rights_on(self, continent: str) -> list[str]:
        return [city for city in CITIES_OF[continent] if city in self.rights]

    def fee(self, city: str) -> int:
        """What one of this airline's cities charges."""
        continent = CITIES[city].continent
        return BASE_FEES[continent] * len(self.rights_on(continent))

    def bank_price(self, city: str) -> int:
        return SCHEDULES[self.rights[city]].bank_price

    def with_rights(self, schedule: str | None = None, without: str | None = None) -> "Airline":
        """This airline as it would be with one more card, one city fewer, or both."""
        rights = {city: card for city, card in self.rights.items() if city != without}
        if schedule:
            rights[SCHEDULES[schedule].destination] = schedule
        return replace(self, rights=rights)

    @property
    def fees(self) -> int:
        """All its rights, each at the fee it charges."""
        return sum(map(self.fee, self.rights))

    @property
    def score(self) -> int:
        return self.cash + self.fees + (SCHEDULES[self.schedule].payment if self.schedule else 0)


class Bill(Frozen):
    amount: int
    reason: Literal["fuel", "fee", "chance", "runway"]
    creditor: Seat | None = None
    """None for the bank."""


@dataclass(slots=True, kw_only=True)
class Auction:
    number: int
    seller: Seat
    city: str
    reserve: int
    waiting: list[Seat]
    """Who has yet to answer."""
    bids: dict[Seat, int] = field(default_factory=dict)
    """Sealed: a view holds only the viewer's own."""


@dataclass(slots=True)
class LastMove:
    """The latest turn's flying, for the picture."""

    seat: Seat
    dice: tuple[int, ...]
    trail: list[int]
    card: str | None = None


@dataclass(slots=True, kw_only=True)
class JumboState(State):
    rules: JumboRules = STANDARD
    length: str
    flights_to_finish: int | None
    """Set in a quick game."""
    airlines: list[Airline]
    schedules: Deck[str]
    chance_cards: Deck[str]
    round: int = 1
    mover: Seat = 0
    stage: Literal["roll", "landing", "new_schedule", "resolved"] = "roll"
    """What comes next, once any debt is settled."""
    throwing: Throwing | None = "first"
    """The mover's next throw; None when this turn has no more."""
    debt: Bill | None = None
    """What the mover has yet to pay."""
    next_schedule: str | None = None
    """The mover's next flight, where it is drawn before keep-or-cash."""
    auctions: list[Auction] = field(default_factory=list)
    auctions_opened: int = 0
    last_move: LastMove | None = None

    currency = JUMBOS

    @property
    def accounts(self) -> list[Airline]:
        return self.airlines

    @property
    def last_round(self) -> bool:
        goal = self.flights_to_finish
        return goal is not None and max([airline.flights for airline in self.airlines]) >= goal

    def owner(self, city: str) -> Seat | None:
        for seat, airline in enumerate(self.airlines):
            if city in airline.rights:
                return seat
        return None

    def seats_after(self, seat: Seat) -> list[Seat]:
        """The rivals still flying, in order of play."""
        count = len(self.airlines)
        return [s % count for s in range(seat + 1, seat + count) if self.airlines[s % count].flying]

    def auction_by(self, seat: Seat) -> Auction | None:
        return next((auction for auction in self.auctions if auction.seller == seat), None)

    def for_sale(self, seat: Seat) -> list[str]:
        """The seat's rights, less any that is under the hammer."""
        auction = self.auction_by(seat)
        return [city for city in self.airlines[seat].rights if not auction or city != auction.city]

    def has_landed(self, seat: Seat) -> bool:
        """Return whether the seat is choosing between keeping its flight's rights and cashing them."""
        return self.stage == "landing" and self.mover == seat

    def in_debt(self, seat: Seat) -> bool:
        return self.debt is not None and seat == self.mover
