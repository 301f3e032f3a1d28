from random import Random

import pytest

from games.autoplay import Crew, next_move, time_out
from games.jumbojet.actions import Bid, OpenAuction, SellToBank
from games.jumbojet.game import JUMBO_JET
from games.model import Bounds, IllegalAction
from games.offers import AcceptOffer, MakeOffer
from games.table import dump_view, visible
from tests.games.jumbojet.positions import (
    BLUE,
    EIGHT,
    GREEN,
    RED,
    YELLOW,
    asked,
    cash,
    jumbo,
    quiet_turn,
    stop_on,
)


def auction(seller=RED, rights=None, **details):
    """Cairo, whose card pays 24,000, is under the hammer."""
    table = jumbo(rights={seller: ["CAI", "ROM"], **(rights or {})}, **details)
    table.apply(seller, OpenAuction(city="CAI"))
    return table


def answer(table, bids, number=1):
    for seat, amount in bids.items():
        step = table.apply(seat, Bid(auction=number, amount=amount))
    return step


def test_the_bank_buys_at_any_time_for_half_the_payment_and_the_card_goes_under():
    table = jumbo(rights={BLUE: ["LON-CAI"]})
    throw_id = table.decisions[0].id
    table.apply(BLUE, SellToBank(city="CAI"))
    assert (cash(table)[BLUE], table.state.owner("CAI")) == (264_000, None)
    assert table.state.schedules.underneath == ["LON-CAI"]
    assert table.decisions[0].id == throw_id


@pytest.mark.parametrize("action", [SellToBank, OpenAuction])
@pytest.mark.parametrize(
    ("city", "why"), [("CAI", "do not hold the landing rights to Cairo"), ("X", "no such")]
)
def test_only_the_owner_can_sell(action, city, why):
    with pytest.raises(IllegalAction, match=why):
        jumbo(rights={BLUE: ["CAI"]}).apply(RED, action(city=city))


def test_a_player_buys_at_an_agreed_price_and_the_fees_follow_the_card():
    table = jumbo(rights={BLUE: ["CAI", "JNB"], YELLOW: ["NBO"]})
    table.apply(BLUE, MakeOffer(to=YELLOW, give="CAI", price=31_234))
    table.apply(YELLOW, AcceptOffer(offer=1))
    assert cash(table) == [250_000, 281_234, 218_766]
    assert (table.state.airlines[BLUE].fee("JNB"), table.state.airlines[YELLOW].fee("NBO")) == (
        15_000,
        30_000,
    )


def test_a_buyer_may_propose_the_sale_or_a_swap():
    table = jumbo(rights={BLUE: ["CAI", "ROM"]})
    table.apply(RED, MakeOffer(to=BLUE, take="CAI", price=40_000))
    table.apply(BLUE, AcceptOffer(offer=1))
    table.apply(RED, MakeOffer(to=BLUE, give="CAI", take="ROM"))
    table.apply(BLUE, AcceptOffer(offer=2))
    assert (table.state.owner("ROM"), table.state.owner("CAI"), cash(table)[RED]) == (RED, BLUE, 210_000)


def test_an_airline_with_eight_rights_may_swap_one():
    table = jumbo(rights={RED: ["CAI"], BLUE: EIGHT})
    table.apply(RED, MakeOffer(to=BLUE, give="CAI", take="PER"))
    table.apply(BLUE, AcceptOffer(offer=1))
    assert (table.state.owner("CAI"), len(table.state.airlines[BLUE].rights)) == (BLUE, 8)


def test_a_buyer_may_not_exceed_eight_rights():
    table = auction(rights={BLUE: EIGHT})
    with pytest.raises(IllegalAction, match="8 landing rights"):
        table.apply(RED, MakeOffer(to=BLUE, give="ROM", price=1_000))
    with pytest.raises(IllegalAction, match="8 landing rights"):
        answer(table, {BLUE: 20_000})
    assert table.choices(table.decisions[1]) == [Bid(auction=1)]


@pytest.mark.parametrize("action", [SellToBank, OpenAuction])
def test_offers_of_a_right_lapse_when_it_is_sold_another_way(action):
    table = jumbo(rights={RED: ["CAI"]})
    table.apply(RED, MakeOffer(to=BLUE, give="CAI", price=1_000))
    table.apply(YELLOW, MakeOffer(to=RED, take="CAI", price=1_000))
    table.apply(RED, action(city="CAI"))
    assert table.state.offers == []


def test_offers_and_auctions_never_block_a_turn():
    table = auction()
    table.apply(RED, MakeOffer(to=BLUE, give="ROM", price=9_000))
    quiet_turn(table)
    assert asked(table) == [(BLUE, "roll"), (BLUE, "bid"), (YELLOW, "bid"), (BLUE, "offer")]
    assert [decision.blocks for decision in table.decisions] == [True, False, False, False]


def test_an_auction_closes_when_all_have_answered_and_the_highest_bid_is_paid():
    table = auction()
    answer(table, {YELLOW: 30_000})
    assert table.state.owner("CAI") == RED
    assert answer(table, {BLUE: 20_000}).final
    assert (table.state.owner("CAI"), cash(table)) == (YELLOW, [280_000, 250_000, 220_000])


def test_bids_are_sealed_and_a_pass_looks_like_a_bid():
    seen = set()
    for amount in (None, 12_000, 77_777):
        table = auction()
        step = answer(table, {BLUE: amount})
        assert visible(step.events, RED) == visible(step.events, None) == []
        assert table.view(BLUE).auctions[0].bids == ({BLUE: amount} if amount else {})
        seen |= {dump_view(JUMBO_JET, table.view(onlooker)) for onlooker in (None, RED, YELLOW)}
    assert len(seen) == 1


def test_a_bidder_whose_time_runs_out_passes():
    table = auction()
    answer(table, {BLUE: 12_000})
    table.apply(*time_out(table, table.decisions[-1], Random(1)))
    assert table.state.owner("CAI") == BLUE


def test_the_banks_price_is_the_reserve_and_cash_is_the_limit():
    table = auction(cash={BLUE: 30_000})
    assert JUMBO_JET.bounds(table.view(BLUE), table.decisions[1]) == Bounds(12_000, 30_000, (12_000, 24_000))
    for amount, why in (
        (11_999, "lowest bid is the bank's price, 12,000 J"),
        (30_001, "your cash, 30,000 J"),
    ):
        with pytest.raises(IllegalAction, match=why):
            answer(table, {BLUE: amount})


def test_the_highest_bid_that_can_still_be_paid_wins():
    table = auction(seller=BLUE)
    answer(table, {RED: 250_000})
    stop_on(table, 3)
    answer(table, {YELLOW: 15_000})
    assert (table.state.owner("CAI"), cash(table)[BLUE]) == (YELLOW, 265_000)


def test_a_bidder_who_has_since_reached_eight_rights_cannot_win():
    table = auction(rights={BLUE: EIGHT[:7]})
    answer(table, {BLUE: 90_000})
    table.apply(RED, MakeOffer(to=BLUE, give="ROM", price=1_000))
    table.apply(BLUE, AcceptOffer(offer=1))
    answer(table, {YELLOW: 12_000})
    assert table.state.owner("CAI") == YELLOW


@pytest.mark.parametrize(("seller", "winner"), [(BLUE, YELLOW), (GREEN, RED)])
def test_equal_bids_go_to_the_next_seat_after_the_seller(seller, winner):
    table = auction(seller, players=4)
    answer(table, {seat: 20_000 for seat in (GREEN, BLUE, RED, YELLOW) if seat != seller})
    assert table.state.owner("CAI") == winner


def test_without_a_bid_the_seller_keeps_the_right_and_may_try_again():
    table = auction()
    answer(table, {BLUE: None, YELLOW: None})
    table.apply(RED, OpenAuction(city="CAI"))
    assert table.state.auctions[0].number == 2


def test_a_right_under_the_hammer_cannot_be_sold_twice_but_still_earns():
    table = auction(seller=BLUE)
    for action in (SellToBank(city="CAI"), MakeOffer(to=RED, give="CAI", price=1), OpenAuction(city="ROM")):
        with pytest.raises(IllegalAction):
            table.apply(BLUE, action)
    stop_on(table, 7)
    assert cash(table)[BLUE] == 265_000


@pytest.mark.parametrize(
    ("seat", "number", "why"),
    [(RED, 1, "your own"), (BLUE, 1, "already answered"), (YELLOW, 2, "has closed")],
)
def test_each_rival_answers_an_open_auction_once(seat, number, why):
    table = auction()
    answer(table, {BLUE: None})
    with pytest.raises(IllegalAction, match=why):
        answer(table, {seat: 20_000}, number)


def test_a_bid_in_one_auction_leaves_the_decision_in_another_alone():
    table = auction(rights={BLUE: ["NYC"]})
    table.apply(BLUE, OpenAuction(city="NYC"))
    first = next(d for d in table.decisions if (d.seat, d.ref) == (YELLOW, 1))
    answer(table, {YELLOW: 20_000}, number=2)
    assert [d for d in table.decisions if d.seat == YELLOW] == [first]


def test_an_auction_is_passed_for_a_person_only_if_its_reserve_is_out_of_reach():
    assert next_move(auction(seller=BLUE), [Crew()] * 3, "async", Random(1)).action.type == "roll"
    move = next_move(auction(seller=BLUE, cash={YELLOW: 0}), [Crew()] * 3, "live", Random(1))
    assert (move.seat, move.action.type, move.action.amount) == (YELLOW, "bid", None)
