"""Wild and jail cards change hands for cash, or one for the other."""

from collections.abc import Sequence

from games.aeropoly.box import JAIL_CARD
from games.aeropoly.state import AeropolyState
from games.language import lazy, lazyn
from games.model import Bounds, Seat, Turn
from games.offers import Market

WARES = {"wild": lazyn("a wild card", "{count} wild cards", 1), "jail": lazy("a Get out of Jail card")}
HIGHEST_PRICE = 100_000


class CardMarket(Market[AeropolyState]):
    """The market in kept cards. The two colours of wild card do the same thing, so they are one ware."""

    noun = lazy("card")
    requests = True

    def traders(self, view: AeropolyState) -> Sequence[Seat]:
        return [seat for seat, plane in enumerate(view.planes) if not plane.seized]

    def wares(self, view: AeropolyState, seat: Seat) -> Sequence[str]:
        held = {"wild": view.ready_wilds(seat), "jail": JAIL_CARD in view.planes[seat].cards}
        return [ware for ware in WARES if held[ware]]

    def label(self, ware: str) -> str:
        return WARES[ware]

    def prices(self, view: AeropolyState, ware: str) -> Bounds:
        rules = view.rules
        usual, step = rules.usual_card_prices, rules.card_value
        return (
            Bounds(step, HIGHEST_PRICE, usual, step=step)
            if rules.any_card_price
            else Bounds(step, usual[-1], usual, only_usual=True)
        )

    def hand_over(
        self, state: AeropolyState, ware: str, seller: Seat, buyer: Seat, price: int, turn: Turn
    ) -> None:
        card = JAIL_CARD if ware == "jail" else state.ready_wilds(seller)[0]
        state.planes[seller].cards.remove(card)
        # Ahead of any wild drawn this turn, since a bought one may be played at once.
        state.planes[buyer].cards.insert(0, card)
        turn.charge(state, buyer, price, "trade")
        turn.credit(state, seller, price, "trade")


MARKET = CardMarket()
