"""Set-up, loans, raising cash and the end of the game."""

import pytest

from games.airport import actions as do
from games.airport.game import AIRPORT
from games.offers import AcceptOffer, MakeOffer
from tests.games.airport.positions import BLUE, GREEN, RED, airport, income, opening


def place_all(game):
    placers = []
    while game.state.phase == "place":
        placers.append(game.state.current)
        game.play(game.legal[len(placers) % len(game.legal)])
    return placers


@pytest.mark.parametrize(("players", "jets"), [(2, 8), (3, 6), (4, 5)])
def test_each_airline_starts_on_end_of_year_with_100k_and_its_fleet(players, jets):
    airlines = opening(players).state.airlines
    assert [(a.square, a.cash, a.to_place) for a in airlines] == [(0, 100_000, jets)] * players


def test_the_highest_throw_starts_and_ties_throw_again():
    assert opening(3, throws=[1, 2, 5, 5, 4, 6, 2, 2, 3, 3]).asked == (GREEN, "place")


def test_opening_jets_are_placed_one_at_a_time_in_turn_and_free():
    game = opening(3, throws=[1, 1, 6, 6, 1, 1])
    assert place_all(game) == [BLUE, GREEN, RED] * 6
    assert AIRPORT.cash(game.state) == [100_000] * 3
    assert game.asked == (BLUE, "turn")


def test_each_opening_placement_is_a_turn_but_not_part_of_a_round():
    game = opening(4)
    place_all(game)
    assert (game.state.turn, game.state.round) == (20, 1)


def test_eight_jets_fill_a_route():
    game = opening()
    for _ in range(8):
        game.play(do.PlaceJet(route="NYC-LAX"))
    game.refuses(do.PlaceJet(route="NYC-LAX"), "NYC-LAX is full")


def test_nothing_is_sold_or_rolled_during_the_opening():
    game = opening()
    game.play(do.PlaceJet(route="NYC-LAX"))
    game.refuses(do.SellJet(source="NYC-LAX"), "once every opening jet is placed", RED)
    game.refuses(MakeOffer(to=BLUE, give="NYC-LAX", price=20_000), "not open", RED)
    game.refuses(do.ROLL, "your turn to place a jet")


def test_players_borrow_up_to_100k_in_steps_of_50k():
    game = airport()
    game.refuses(do.Borrow(amount=20_000), r"steps of \$50,000")
    assert income(game.play(do.BORROW)) == {RED: 50_000}
    game.refuses(do.Borrow(amount=100_000), r"\$100,000 at most")
    game.play(do.BORROW)
    game.refuses(do.BORROW, r"\$100,000 at most")


def test_repaying_50k_costs_55k_and_frees_the_loan_again():
    game = airport(loans=2)
    assert income(game.play(do.REPAY)) == {RED: -55_000}
    game.refuses(do.REPAY, r"costs \$55,000 and you have \$45,000")
    assert do.BORROW in game.legal


def test_loans_are_taken_before_ones_own_roll():
    game = airport({"DAL-MIA": [BLUE]})
    game.refuses(do.BORROW, "not your turn", BLUE)
    game.refuses(do.REPAY, "owe the bank nothing")
    game.land_on("Buy Out")
    game.refuses(do.BORROW, "cannot do that now")


def test_an_airline_that_cannot_pay_may_raise_the_cash_its_own_way():
    game = airport({"NYC-LAX": [RED], "SEA-SFO": [RED]}, cash=4_000)
    game.land_on("Taxes")
    assert game.asked == (RED, "debt")
    game.play(do.SellJet(source="NYC-LAX"))
    game.play(do.PAY)
    assert (game.red.cash, game.red.loans, game.asked) == (4_000, 0, (BLUE, "turn"))


def test_one_button_raises_cash_by_borrowing_first():
    game = airport({"NYC-LAX": [RED]}, cash=0)
    game.land_on("Taxes")
    game.play(do.PAY)
    assert (game.red.cash, game.red.loans, game.routes["NYC-LAX"]) == (40_000, 1, [RED])


def test_with_no_credit_left_the_button_sells_the_jets_that_earn_least():
    game = airport({"NYC-LAX": [RED], "SEA-SFO": [RED]}, cash=0, loans=2, hangar=1)
    game.draw("computer")
    game.refuses(do.FOLD, "can still pay")
    game.play(do.PAY)
    assert (game.red.hangar, game.routes["SEA-SFO"], game.routes["NYC-LAX"]) == (0, [], [RED])


def test_an_airline_still_short_is_out_and_its_jets_leave_the_board():
    game = airport({"DAL-MIA": [RED, BLUE]}, players=3, cash=3_000, loans=2, on_order=2)
    game.draw("hail")
    game.refuses(do.PAY, r"bill is \$25,000 and you can raise only \$13,000")
    game.play(do.FOLD)
    assert (game.routes["DAL-MIA"], game.red.cash, game.red.on_order) == ([BLUE], 0, 0)
    game.idle_turn()
    game.idle_turn()
    assert (game.asked, game.state.round, game.ranks()[RED]) == ((BLUE, "turn"), 2, 3)
    game.refuses(do.ROLL, "no more moves", RED)


def test_a_sale_to_a_rival_can_save_an_airline_that_the_bank_cannot():
    game = airport({"DAL-MIA": [RED]}, cash=0, loans=2)
    game.draw("hail")
    game.play(MakeOffer(to=BLUE, give="DAL-MIA", price=25_000))
    game.apply(BLUE, AcceptOffer(offer=1))
    game.play(do.PAY)
    assert (game.red.out, game.asked) == (None, (BLUE, "turn"))


def test_the_last_airline_wins():
    game = airport(cash=0, loans=2)
    game.land_on("Taxes")
    game.play(do.FOLD)
    assert (game.state.over, game.ranks()) == (True, [2, 1])


def test_worth_is_cash_and_10k_an_owned_jet_less_55k_a_loan():
    game = airport({"DAL-MIA": [RED] * 3}, hangar=1, leases=2, loans=1, on_order=4, in_assembly=5)
    game.red.maintenance["base-a"] = 2
    assert game.state.worth(RED) == 100_000 + 4 * 10_000 - 55_000


@pytest.mark.parametrize(("length", "target"), [("classic", 1_000_000), ("quick", 600_000)])
def test_a_win_is_announced_at_the_target_and_not_a_dollar_below(length, target):
    game = airport(length=length, cash=target - 10_001, hangar=1)
    game.refuses(do.ANNOUNCE, f"need \\${target:,}")
    game.red.cash += 1
    game.play(do.ANNOUNCE)
    assert (game.state.over, game.ranks()) == (True, [1, 2])


def test_a_win_is_announced_only_before_ones_own_roll():
    game = airport({"DAL-MIA": [BLUE]}, cash=990_000)
    game.blue.cash = 2_000_000
    game.refuses(do.ANNOUNCE, "not your turn", BLUE)
    game.land_on("Buy Out")
    game.red.cash = 1_000_000
    game.refuses(do.ANNOUNCE, "cannot do that now")


def test_the_first_to_announce_wins_and_the_others_rank_by_worth():
    game = airport(players=3, cash=1_000_000)
    game.state.airlines[GREEN].cash = 1_200_000
    game.play(do.ANNOUNCE)
    assert game.ranks() == [1, 3, 2]
    assert AIRPORT.standings(game.state)[RED].text == "worth $1,000,000, and announced it first"


def test_a_win_is_rolled_past_only_on_purpose():
    game = airport(cash=1_000_000)
    assert game.legal[:2] == [do.ANNOUNCE, do.ROLL_ANYWAY]
    game.refuses(do.ROLL, "Announce it, or roll anyway")
    game.load_dice(3)
    game.play(do.ROLL_ANYWAY)
    assert game.asked == (BLUE, "turn")


def test_at_the_round_limit_the_greatest_worth_wins():
    game = airport(rounds=2, cash=95_000, hangar=1)
    for _ in range(4):
        assert not game.state.over
        game.idle_turn()
    assert (game.state.over, game.ranks()) == (True, [1, 2])


@pytest.mark.parametrize(("red", "ranks"), [({"cash": 90_000, "hangar": 1}, [2, 1]), ({}, [1, 1])])
def test_equal_worth_is_settled_by_cash_and_then_shared(red, ranks):
    game = airport(rounds=1, **red)
    game.idle_turn()
    game.idle_turn()
    assert (game.state.over, game.ranks()) == (True, ranks)


def test_when_time_is_called_the_round_is_finished():
    game = airport(players=3)
    game.idle_turn()
    game.call_time()
    game.idle_turn()
    assert game.asked == (GREEN, "turn")
    game.idle_turn()
    assert game.state.over


def test_time_called_during_the_opening_still_leaves_one_round():
    game = opening()
    game.call_time()
    place_all(game)
    game.idle_turn()
    assert not game.state.over
    game.idle_turn()
    assert game.state.over


def test_any_game_stops_after_round_300():
    game = opening()
    place_all(game)
    while not game.state.over:
        game.idle_turn()
    assert game.state.turn == 16 + 2 * 300


def test_quick_is_the_default_length():
    assert AIRPORT.setup(2).length == "quick"
