"""Sales of jets between airlines."""

from collections.abc import Sequence

from games.airport import fleet
from games.airport.board import PLACES, whereabouts
from games.airport.state import AirportState
from games.language import lazy, tr
from games.model import Bounds, Seat, Turn
from games.offers import Market

HIGHEST_PRICE = 1_000_000
USUAL_PRICES = (10_000, 15_000, 20_000, 25_000, 30_000, 40_000, 50_000)


class JetMarket(Market[AirportState]):
    """The market in jets. A ware is the place where the seller's jet is."""

    noun = lazy("jet")

    def traders(self, view: AirportState) -> Sequence[Seat]:
        return () if view.phase == "place" else view.in_business()

    def wares(self, view: AirportState, seat: Seat) -> Sequence[str]:
        return fleet.places(view, seat) if view.owned(seat) else ()

    def label(self, ware: str) -> str:
        return tr("a jet {where}", where=whereabouts(ware)) if ware in PLACES else tr("a jet")

    def prices(self, view: AirportState, ware: str) -> Bounds:
        return Bounds(view.rules.jet_value, HIGHEST_PRICE, USUAL_PRICES)

    def hand_over(
        self, state: AirportState, ware: str, seller: Seat, buyer: Seat, price: int, turn: Turn
    ) -> None:
        fleet.take_away(state, seller, ware)
        fleet.put_in_hangar(state, buyer, 1)
        turn.charge(state, buyer, price, "purchase")
        turn.credit(state, seller, price, "sale")


MARKET = JetMarket()
