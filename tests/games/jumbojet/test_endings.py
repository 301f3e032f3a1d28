from random import Random

import pytest

from games.autoplay import Crew, next_move
from games.jumbojet.actions import Bid, KeepRights, OpenAuction, SellToBank, TakePayment
from games.jumbojet.game import JUMBO_JET
from games.model import IllegalAction
from games.offers import AcceptOffer, MakeOffer
from tests.games.jumbojet.positions import (
    BLUE,
    L1,
    RED,
    YELLOW,
    asked,
    cash,
    jumbo,
    land,
    place,
    quiet_turn,
    red,
    stack,
    stop_on,
)


def in_debt(dice=(1, 2), **details):
    """Red has 5,000, Sydney (32,000 from the bank) and Tokyo (23,000), and owes Blue 40,000 for Athens."""
    table = jumbo(rights={RED: ["SYD", "TYO"], BLUE: ["ATH", "ROM"]}, cash={RED: 5_000}, **details)
    stop_on(table, 4, dice)
    return table


def ruin(table):
    table.state.airlines[table.state.mover].cash = 0
    return stop_on(table, 25, (5, 6))


def ranks(table):
    return [standing.rank for standing in JUMBO_JET.standings(table.state)]


def test_whoever_cannot_pay_chooses_rights_to_sell_until_the_debt_is_paid():
    table = in_debt()
    table.apply(RED, SellToBank(city="TYO"))
    assert (asked(table), cash(table)[:2]) == ([(RED, "debt")], [28_000, 250_000])
    table.apply(RED, SellToBank(city="SYD"))
    assert (asked(table), cash(table)[:2]) == ([(BLUE, "roll")], [20_000, 290_000])


def test_a_double_still_throws_again_once_the_debt_is_paid():
    table = in_debt(dice=(2, 2))
    table.apply(RED, SellToBank(city="TYO"))
    table.apply(RED, SellToBank(city="SYD"))
    assert asked(table) == [(RED, "roll")]


@pytest.mark.parametrize("space", [3, 10], ids=["fuel", "chance"])
def test_any_debt_can_force_a_sale(space):
    table = jumbo(rights={RED: ["SYD"]}, cash={RED: 0})
    stack(table.state.chance_cards, "ash")
    stop_on(table, space)
    assert asked(table) == [(RED, "debt")]


def test_the_runway_fee_can_force_the_sale_of_the_right_just_kept():
    table = jumbo(cash={RED: 0})
    land(table, "CAI", L1)
    table.apply(RED, KeepRights())
    assert (asked(table), red(table).schedule, red(table).space) == ([(RED, "debt")], None, L1)
    table.apply(RED, SellToBank(city="CAI"))
    assert (red(table).cash, asked(table)) == (2_000, [(BLUE, "roll")])
    assert red(table).schedule


def test_zero_cash_survives():
    table = jumbo(cash={RED: 18_000})
    stop_on(table, 3)
    assert (red(table).cash, red(table).flying) == (0, True)


def test_a_debtor_may_still_sell_to_a_player():
    table = in_debt()
    table.apply(RED, MakeOffer(to=YELLOW, give="TYO", price=35_000))
    table.apply(YELLOW, AcceptOffer(offer=1))
    assert (cash(table), asked(table)) == ([0, 290_000, 215_000], [(BLUE, "roll")])


def test_a_debtor_may_still_buy_and_swap():
    table = in_debt()
    table.apply(RED, MakeOffer(to=BLUE, take="ROM", price=5_000))
    table.apply(BLUE, AcceptOffer(offer=1))
    table.apply(RED, MakeOffer(to=BLUE, give="ROM", take="ATH"))
    table.apply(BLUE, AcceptOffer(offer=2))
    assert (set(red(table).rights), red(table).cash) == ({"SYD", "TYO", "ATH"}, 0)
    assert asked(table) == [(RED, "debt")]


def test_a_bid_cannot_be_paid_while_its_bidder_is_in_debt():
    table = jumbo(rights={RED: ["SYD"], BLUE: ["ATH", "ROM"]}, cash={RED: 30_000})
    table.apply(BLUE, OpenAuction(city="ROM"))
    table.apply(RED, Bid(auction=1, amount=30_000))
    stop_on(table, 4)
    table.apply(YELLOW, Bid(auction=1, amount=7_000))
    assert (table.state.owner("ROM"), red(table).cash) == (YELLOW, 30_000)


def test_a_debtor_who_sells_too_cheaply_goes_bankrupt():
    table = in_debt()
    table.apply(RED, MakeOffer(to=YELLOW, give="SYD", price=1_000))
    table.apply(YELLOW, AcceptOffer(offer=1))
    assert (red(table).flying, cash(table)) == (False, [0, 279_000, 249_000])


def test_a_forced_sellers_decision_is_held_while_their_auction_is_open():
    table = in_debt()
    table.apply(RED, OpenAuction(city="SYD"))
    assert table.blocking(RED).held
    assert next_move(table, [Crew("captain"), Crew(), Crew()], "async", Random(1)) is None
    table.apply(BLUE, Bid(auction=1))
    table.apply(YELLOW, Bid(auction=1, amount=50_000))
    assert (cash(table), asked(table)) == ([15_000, 290_000, 200_000], [(BLUE, "roll")])


def test_after_a_failed_auction_the_forced_sellers_clock_runs_again():
    table = in_debt(players=2)
    table.apply(RED, OpenAuction(city="SYD"))
    table.apply(BLUE, Bid(auction=1))
    assert not table.blocking(RED).held


def test_a_debtor_auctions_each_right_once_for_each_debt():
    table = in_debt(players=2, dice=(2, 2))
    table.apply(RED, OpenAuction(city="SYD"))
    table.apply(BLUE, Bid(auction=1))
    assert OpenAuction(city="SYD") not in table.choices(table.blocking(RED))
    with pytest.raises(IllegalAction, match="found no bidder"):
        table.apply(RED, OpenAuction(city="SYD"))
    table.apply(RED, MakeOffer(to=BLUE, give="TYO", price=35_000))
    table.apply(BLUE, AcceptOffer(offer=1))
    assert OpenAuction(city="SYD") in table.anytime(RED)


def test_bankruptcy_is_automatic_when_everything_cannot_cover_it_and_the_creditor_gets_what_there_was():
    table = jumbo(rights={RED: ["CAI"], BLUE: ["ATH", "ROM"]}, cash={RED: 27_999})
    stop_on(table, 4)
    assert (cash(table), red(table).flying, red(table).rights) == ([0, 289_999, 250_000], False, {})
    assert table.state.schedules.underneath == ["CAI", "TYO-BUE"]
    with pytest.raises(IllegalAction, match="no more moves"):
        table.apply(RED, MakeOffer(to=BLUE, take="ROM", price=0))


def test_a_bankrupts_offers_lapse_and_their_auction_is_called_off():
    table = jumbo(rights={RED: ["CAI"], BLUE: ["ROM"]})
    table.apply(BLUE, MakeOffer(to=RED, give="ROM", price=1_000))
    table.apply(RED, OpenAuction(city="CAI"))
    ruin(table)
    assert asked(table) == [(BLUE, "roll")]


def test_an_auction_does_not_wait_for_a_bankrupt_bidder():
    table = jumbo(rights={BLUE: ["ROM"]})
    table.apply(BLUE, OpenAuction(city="ROM"))
    table.apply(YELLOW, Bid(auction=1, amount=7_000))
    ruin(table)
    assert table.state.owner("ROM") == YELLOW


def test_classic_goes_on_until_one_airline_is_left():
    table = jumbo()
    ruin(table)
    quiet_turn(table)
    quiet_turn(table)
    assert (asked(table), table.state.round) == ([(BLUE, "roll")], 2)
    ruin(table)
    assert (table.state.over, ranks(table)) == (True, [3, 2, 1])


@pytest.mark.parametrize("length", ["short", "quick"])
def test_the_first_bankruptcy_ends_a_short_or_quick_game(length):
    table = jumbo(length=length, cash={YELLOW: 251_000}, rights={BLUE: ["PER"]})
    table.apply(BLUE, OpenAuction(city="PER"))
    ruin(table)
    assert (table.state.over, table.state.auctions, ranks(table)) == (True, [], [3, 1, 2])


def test_the_score_is_cash_and_each_right_at_its_fee_and_the_current_schedules_payment():
    table = jumbo(rights={RED: ["ROM", "ATH", "CAI"]}, cash={RED: 100_000})
    place(table, 0, "SYD")
    assert JUMBO_JET.standings(table.state)[RED].score == 100_000 + 2 * 40_000 + 15_000 + 64_000


def test_equal_scores_share_the_win():
    table = jumbo(length="short")
    ruin(table)
    assert ranks(table) == [3, 1, 1]


@pytest.mark.parametrize(("options", "goal"), [({}, 5), ({"flights": 2}, 2)])
def test_in_a_quick_game_the_round_of_the_set_flight_is_the_last(options, goal):
    table = jumbo(length="quick", **options)
    table.state.airlines[BLUE].flights = goal - 2
    for flight in ("CAI", "ROM"):
        quiet_turn(table)
        land(table, flight)
        table.apply(BLUE, TakePayment())
        assert asked(table) == [(YELLOW, "roll")]
        quiet_turn(table)
    assert (table.state.over, table.state.turn) == (True, 6)


def test_flights_end_no_other_game():
    table = jumbo(2, "short")
    red(table).flights = 99
    quiet_turn(table)
    quiet_turn(table)
    assert not table.state.over


def test_any_game_stops_after_round_500_and_is_scored_as_short():
    table = jumbo(2, cash={BLUE: 250_001})
    table.state.round = 499
    for _ in range(4):
        assert not table.state.over
        last = quiet_turn(table)[-1]
    assert (last.why, ranks(table)) == ("round_limit", [2, 1])


def test_cash_schedules_and_rights_are_public():
    table = in_debt()
    table.apply(RED, OpenAuction(city="SYD"))
    assert table.view().airlines == table.state.airlines
