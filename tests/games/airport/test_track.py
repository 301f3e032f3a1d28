"""The squares, and the factory that End of Year drives."""

import pytest

from games.airport import actions as do
from games.airport.board import CARDS
from games.model import CashChanged
from tests.games.airport.positions import BLUE, GREEN, RED, airport, income

BASE_A, BASE_B, STRIKE = 6, 22, 16


def striking(routes=None, **red):
    game = airport(routes, **red)
    game.land_on("On Strike")
    return game


def test_a_token_moves_the_total_of_two_dice():
    game = airport()
    game.roll(9)
    assert (game.red.square, game.asked, game.state.turn) == (9, (BLUE, "turn"), 1)


def test_two_jets_on_dal_mia_earn_20k_each():
    assert income(airport({"DAL-MIA": [RED, BLUE]}).land_on("DAL-MIA")) == {RED: 20_000, BLUE: 20_000}


def test_four_jets_on_dal_mia_earn_10k_each():
    game = airport({"DAL-MIA": [RED, RED, RED, BLUE]})
    assert income(game.land_on("DAL-MIA")) == {RED: 30_000, BLUE: 10_000}


def test_everyone_on_the_route_is_paid_whoever_rolled_and_passed_routes_pay_nothing():
    game = airport({"NYC-LAX": [BLUE, GREEN], "DAL-MIA": [RED]}, players=3)
    assert income(game.roll(3)) == {BLUE: 30_000, GREEN: 30_000}


@pytest.mark.parametrize(("square", "cost"), [("Fuel", 6_000), ("Landing Fees", 3_000), ("Taxes", 10_000)])
def test_cost_squares_count_only_jets_in_service(square, cost):
    game = airport({"DAL-MIA": [RED, RED, BLUE], "SEA-SFO": [RED]}, hangar=2, on_order=1)
    assert income(game.land_on(square)) == {RED: -cost}


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("gates", {RED: 30_000}),
        ("luggage", {RED: -5_000}),
        ("holiday", {RED: 9_000}),
        ("inspection", {RED: -6_000}),
        ("bowl", {RED: 30_000, BLUE: 10_000}),
    ],
)
def test_an_airport_card_does_what_it_says(card, expected):
    assert income(airport({"DAL-MIA": [RED, RED, RED, BLUE]}, hangar=1).draw(card)) == expected


def test_every_card_is_drawn_before_any_comes_again():
    game, drawn = airport(cash=500_000), []
    game.blue.cash = 500_000
    for _ in range(40):
        game.land_on("Airport Card")
        drawn.append(game.state.card)
    assert sorted(drawn[:20]) == sorted(drawn[20:]) == sorted(CARDS)


@pytest.mark.parametrize("roll", [2, 3], ids=["landing", "passing"])
def test_end_of_year_costs_5k_a_loan_and_10k_a_lease(roll):
    game = airport(square=30, loans=2, leases=3, hangar=3)
    assert income(game.roll(roll)) == {RED: -40_000}


def test_starting_on_end_of_year_triggers_nothing():
    game = airport(loans=2, on_order=1)
    assert (income(game.roll(3)), game.red.on_order) == ({}, 1)


def test_end_of_year_takes_interest_then_leases_then_the_balance_and_then_the_landing_square_pays():
    game = airport({"DAL-MIA": [RED]}, square=31, loans=1, leases=1, in_assembly=2)
    changes = [(e.reason, e.amount) for e in game.roll(2).events if isinstance(e, CashChanged)]
    assert changes == [("interest", -5_000), ("leases", -10_000), ("balance", -20_000), ("fares", 30_000)]


def test_jets_cost_10k_down_and_10k_on_delivery_two_years_later():
    game = airport()
    assert income(game.play(do.OrderJets(count=3))) == {RED: -30_000}
    assert income(game.land_on("End of Year")) == {}
    assert (game.red.on_order, game.red.in_assembly, game.red.hangar) == (0, 3, 0)
    game.idle_turn()
    game.play(do.OrderJets(count=1))
    assert income(game.land_on("End of Year")) == {RED: -30_000}
    assert (game.red.on_order, game.red.in_assembly, game.red.hangar) == (0, 1, 3)


@pytest.mark.parametrize(
    ("count", "because"), [(0, "from 1 to 20"), (21, "from 1 to 20"), (11, r"\$110,000")]
)
def test_an_impossible_order_is_refused(count, because):
    airport().refuses(do.OrderJets(count=count), because)


def test_a_delivery_is_paid_per_jet_and_the_rest_are_forfeited():
    game = airport({"DAL-MIA": [RED]}, square=31, cash=25_000, in_assembly=3, on_order=1)
    game.roll(2)
    assert (game.asked, game.red.cash) == ((RED, "delivery"), 25_000)
    game.refuses(do.TakeDelivery(count=3), r"costs \$30,000")
    game.play(do.TakeDelivery(count=1))
    assert (game.red.hangar, game.red.in_assembly, game.red.cash) == (1, 1, 15_000 + 30_000)


def test_a_player_may_borrow_before_a_delivery():
    game = airport(cash=0, in_assembly=3)
    game.land_on("End of Year")
    game.play(do.BORROW)
    game.refuses(do.TakeDelivery(count=4), "3 jets in Assembly")
    game.play(do.TakeDelivery(count=3))
    assert (game.red.hangar, game.red.cash) == (3, 20_000)


def test_nobody_dodges_a_fee_after_seeing_the_dice():
    game = airport({"SEA-SFO": [RED] * 4}, square=31, cash=0, loans=1, leases=2)
    game.roll(5)
    for _ in range(2):
        game.play(do.EndLease(source="SEA-SFO"))
    game.play(do.PAY)
    assert game.red.cash == 50_000 - 5_000 - 2 * 10_000 - 4 * 2_000


def test_purchase_options_put_up_to_one_more_jet_in_assembly_for_each_there():
    game = airport(in_assembly=2, on_order=5)
    game.land_on("Purchase Options")
    game.refuses(do.BuyOptions(count=3), "up to 2 jets")
    assert income(game.play(do.BuyOptions(count=2))) == {RED: -20_000}
    game.idle_turn()
    assert income(game.land_on("End of Year")) == {RED: -40_000}
    assert game.red.hangar == 4


def test_purchase_options_ask_nothing_with_none_in_assembly():
    game = airport(on_order=2)
    game.land_on("Purchase Options")
    assert game.asked == (BLUE, "turn")


def test_maintenance_takes_one_of_the_rollers_jets_from_each_named_route():
    game = airport({"NYC-LAX": [RED, BLUE, RED], "NYC-MIA": [RED], "NYC-SFO": [RED]})
    game.land_on("Maintenance Base A")
    assert [game.routes[route] for route in ("NYC-LAX", "NYC-MIA", "NYC-SFO")] == [[RED, BLUE], [], [RED]]
    assert game.red.maintenance == {"base-a": 2, "base-b": 0}


def test_passing_a_base_releases_only_its_own_jets_and_takes_none():
    game = airport({"NYC-SFO": [RED]}, square=BASE_B - 1, maintenance={"base-a": 1, "base-b": 2})
    game.roll(2)
    assert (game.red.hangar, game.red.maintenance) == (2, {"base-a": 1, "base-b": 0})
    assert game.routes["NYC-SFO"] == [RED]


def test_landing_on_a_base_releases_first_and_then_takes_new_jets():
    game = airport({"NYC-LAX": [RED]}, maintenance={"base-a": 2, "base-b": 0})
    game.roll(BASE_A)
    assert (game.red.hangar, game.red.maintenance["base-a"]) == (2, 1)


def test_leaving_a_base_releases_nothing():
    game = airport(square=BASE_A, maintenance={"base-a": 1, "base-b": 0})
    game.roll(3)
    assert game.red.hangar == 0


def test_strikers_earn_nothing_and_are_left_out_of_the_count_that_sets_fares():
    game = striking({"DAL-MIA": [RED, RED, BLUE, BLUE]})
    assert (game.red.cash, income(game.land_on("DAL-MIA"))) == (100_000, {BLUE: 40_000})


def test_strikers_jets_still_fill_circles():
    striking({"DAL-MIA": [RED] * 8}).refuses(do.LeaseJet(route="DAL-MIA"), "full")


def test_strikers_cannot_move_or_lease_jets_but_may_order():
    game = striking(hangar=1)
    game.idle_turn()
    game.refuses(do.MoveJet(source="hangar", route="DAL-MIA"), "during a strike")
    game.refuses(do.LeaseJet(route="DAL-MIA"), "during a strike")
    assert do.OrderJets(count=1) in game.legal


def test_a_striker_pays_1k_times_each_throw_and_stays_below_six():
    game = striking()
    game.idle_turn()
    assert income(game.roll(5)) == {RED: -5_000}
    assert (game.red.square, game.red.on_strike, game.asked) == (STRIKE, True, (BLUE, "turn"))


@pytest.mark.parametrize(("roll", "change"), [(6, -6_000), (7, -7_000 + 38_000)])
def test_six_or_more_ends_the_strike_with_a_last_payment_and_moves_that_far(roll, change):
    game = striking({"CHI-SEA": [RED]})
    game.idle_turn()
    assert income(game.roll(roll)) == {RED: change}
    assert (game.red.square, game.red.on_strike) == (STRIKE + roll, False)


def test_strikers_jets_count_as_in_service():
    assert striking({"DAL-MIA": [RED] * 3}).state.in_service(RED) == 3
