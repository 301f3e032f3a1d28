"""Sales of landing rights between players at an agreed price. A ware is a city's code."""

from collections.abc import Sequence

from games.jumbojet import auctions, flying, rights
from games.jumbojet.board import CITIES
from games.jumbojet.state import JumboState
from games.language import lazy, tr
from games.model import Action, Bounds, IllegalAction, Seat, Turn
from games.offers import Market

HIGHEST_PRICE = 10_000_000


class RightsMarket(Market[JumboState]):
    noun = lazy("landing right")
    requests = True
    currency = JumboState.currency

    def traders(self, view: JumboState) -> Sequence[Seat]:
        return [seat for seat, airline in enumerate(view.airlines) if airline.flying and view.rules.trading]

    def wares(self, view: JumboState, seat: Seat) -> Sequence[str]:
        return view.for_sale(seat)

    def label(self, ware: str) -> str:
        return tr("the rights to {city}", city=CITIES[ware].name)

    def prices(self, view: JumboState, ware: str) -> Bounds:
        owner = view.owner(ware)
        return Bounds(0, HIGHEST_PRICE, () if owner is None else auctions.usual_prices(view, owner, ware))

    def check_buyer(self, view: JumboState, ware: str, buyer: Seat) -> None:
        if bar := rights.bar_to_buying(view, buyer):
            raise IllegalAction(bar)

    def hand_over(
        self, state: JumboState, ware: str, seller: Seat, buyer: Seat, price: int, turn: Turn
    ) -> None:
        rights.sell_to_player(state, ware, seller, buyer, price, turn)

    def apply(self, state: JumboState, seat: Seat, action: Action, turn: Turn) -> None:
        rights.check_trading(state)
        super().apply(state, seat, action, turn)
        # A sale may have settled a debt, and with it the turn.
        flying.carry_on(state, turn)


MARKET = RightsMarket()
