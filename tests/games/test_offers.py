"""What is the same in every market, on one with three traders and a few stamps."""

from dataclasses import asdict, dataclass

import pytest

from games.chance import Chance, derive_seed
from games.model import Bounds, IllegalAction, State, Turn
from games.offers import AcceptOffer, DeclineOffer, MakeOffer, Market, OfferClosed, WithdrawOffer

RED, BLUE, GREEN = range(3)


@dataclass(kw_only=True)
class Fair(State):
    cash: list[int]
    stamps: list[list[str]]
    trading: list[int]


def opening():
    return Fair(cash=[100, 100, 5], stamps=[["penny", "twopenny"], ["jenny"], []], trading=[RED, BLUE, GREEN])


class Stamps(Market[Fair]):
    noun = "stamp"
    requests = True

    def __init__(self):
        self.state, self.turn = opening(), Turn(Chance(derive_seed("stamps")))

    def do(self, seat, action):
        self.apply(self.state, seat, action, self.turn)

    def refuses(self, seat, action, reason):
        before = asdict(self.state), len(self.turn.events)
        with pytest.raises(IllegalAction, match=reason):
            self.do(seat, action)
        assert (asdict(self.state), len(self.turn.events)) == before

    def closed(self):
        return [(event.offer.id, event.how) for event in self.turn.events if isinstance(event, OfferClosed)]

    def traders(self, view):
        return view.trading

    def wares(self, view, seat):
        return view.stamps[seat]

    def label(self, ware):
        return f"the {ware}"

    def prices(self, view, ware):
        return Bounds(10, 500, usual=(10, 200))

    def cash(self, view, seat):
        return view.cash[seat]

    def hand_over(self, state, ware, seller, buyer, price, turn):
        state.stamps[seller].remove(ware)
        state.stamps[buyer].append(ware)
        state.cash[buyer] -= price
        state.cash[seller] += price


@pytest.fixture
def market():
    return Stamps()


def sale(to=BLUE, price=30):
    return MakeOffer(to=to, give="penny", price=price)


@pytest.mark.parametrize(
    ("offer", "stamps", "cash"),
    [
        (sale(), [["twopenny"], ["jenny", "penny"]], [130, 70]),
        (MakeOffer(to=BLUE, take="jenny", price=100), [["penny", "twopenny", "jenny"], []], [0, 200]),
        (MakeOffer(to=BLUE, give="penny", take="jenny"), [["twopenny", "jenny"], ["penny"]], [100, 100]),
    ],
    ids=["sale", "purchase", "swap"],
)
def test_nothing_moves_until_an_offer_is_accepted_and_then_only_once(market, offer, stamps, cash):
    market.do(RED, offer)
    assert (market.state.stamps, market.state.cash) == (opening().stamps, opening().cash)
    market.do(BLUE, AcceptOffer(offer=1))
    assert (market.state.stamps[:2], market.state.cash[:2]) == (stamps, cash)
    market.refuses(BLUE, AcceptOffer(offer=1), "no longer open")


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        (sale(to=RED), "another player"),
        (sale(to=7), "another player"),
        (sale(to=-1), "another player"),
        (sale(price=9), r"from \$10 to \$500"),
        (sale(price=501), r"from \$10 to \$500"),
        (sale(price=-30), r"from \$10 to \$500"),
        (MakeOffer(to=BLUE, price=30), "Cash only moves against a stamp"),
        (MakeOffer(to=BLUE, give="jenny", price=30), "no such stamp"),
        (MakeOffer(to=BLUE, take="jenny", price=101), r"buyer has \$100, and the price is \$101"),
        (MakeOffer(to=BLUE, give="penny", take="jenny", price=10), "with no cash"),
        (MakeOffer(to=BLUE, give="penny", take="penny"), "a different one"),
    ],
)
def test_an_impossible_offer_is_refused_and_leaves_the_open_one_standing(market, offer, reason):
    market.do(RED, sale())
    market.refuses(RED, offer, reason)


def test_a_market_without_requests_lets_only_the_owner_offer(market):
    market.requests = False
    market.refuses(RED, MakeOffer(to=BLUE, take="jenny", price=30), "Only its owner")


def test_only_the_recipient_answers_and_only_the_sender_withdraws(market):
    market.do(RED, sale())
    for seat in (RED, GREEN):
        market.refuses(seat, AcceptOffer(offer=1), "made to another player")
        market.refuses(seat, DeclineOffer(offer=1), "made to another player")
    market.refuses(BLUE, WithdrawOffer(offer=1), "Only the player who made")
    market.do(RED, WithdrawOffer(offer=1))
    assert market.closed() == [(1, "withdrawn")]


def test_a_new_offer_replaces_the_last_to_that_player_and_cannot_be_accepted_in_its_place(market):
    for offer in (sale(), sale(to=GREEN), sale(price=90)):
        market.do(RED, offer)
    assert [(offer.id, offer.price) for offer in market.state.offers] == [(2, 30), (3, 90)]
    market.refuses(BLUE, AcceptOffer(offer=1), "no longer open")


def test_a_buyer_who_is_short_may_be_asked_and_can_accept_once_they_have_the_money(market):
    market.do(RED, sale(to=GREEN))
    assert market.answers(market.state, 1) == [DeclineOffer(offer=1)]
    market.refuses(GREEN, AcceptOffer(offer=1), r"buyer has \$5")
    market.state.cash[GREEN] = 30
    assert market.answers(market.state, 1) == [AcceptOffer(offer=1), DeclineOffer(offer=1)]


def test_one_thing_offered_to_two_players_is_sold_once(market):
    market.state.cash[GREEN] = 30
    market.do(RED, sale())
    market.do(RED, sale(to=GREEN))
    market.do(GREEN, AcceptOffer(offer=2))
    market.refuses(BLUE, AcceptOffer(offer=1), "no such stamp")


def test_offers_lapse_when_a_party_drops_out_and_all_at_the_end(market):
    market.do(RED, sale())
    market.do(RED, sale(to=GREEN))
    market.state.trading.remove(GREEN)
    market.sweep(market.state, market.turn)
    assert market.closed() == [(2, "lapsed")]
    market.refuses(GREEN, MakeOffer(to=RED, take="penny", price=10), "not open")
    market.state.over = True
    market.sweep(market.state, market.turn)
    assert market.closed() == [(2, "lapsed"), (1, "lapsed")]


def test_the_possible_offers_are_the_sales_purchases_and_swaps_at_usual_prices_that_could_be_accepted(market):
    assert {(o.to, o.give, o.take, o.price) for o in market.possible(market.state, BLUE)} == {
        (RED, "jenny", None, 10),
        (RED, None, "penny", 10),
        (RED, None, "twopenny", 10),
        (RED, "jenny", "penny", 0),
        (RED, "jenny", "twopenny", 0),
    }


def test_an_offer_and_its_answer_are_told_with_their_terms(market):
    market.do(RED, MakeOffer(to=BLUE, take="jenny", price=40))
    market.do(BLUE, DeclineOffer(offer=1))
    assert [market.narrate(event, ["Red", "Blue"]) for event in market.turn.events] == [
        "Red offered Blue $40 for the jenny.",
        "Blue declined the offer from Red of $40 for the jenny.",
    ]
