from random import Random

from games.airport import actions as do
from games.airport.game import AIRPORT
from games.autoplay import fly
from tests.games.airport.positions import BLUE, RED, airport, opening


def test_may_forfeit_a_delivery_that_cash_covers():
    game = airport(in_assembly=3, house_rules={"may_forfeit": True})
    game.land_on("End of Year")
    assert game.asked == (RED, "delivery")
    assert fly(game, game.blocking(RED), "captain", Random(0)) == do.TakeDelivery(count=3)
    game.play(do.TakeDelivery(count=1))
    assert (game.red.cash, game.red.hangar, game.red.in_assembly) == (90_000, 1, 0)


def test_may_forfeit_asks_nothing_when_assembly_is_empty():
    game = airport(on_order=2, house_rules={"may_forfeit": True})
    game.land_on("End of Year")
    assert (game.asked, game.red.in_assembly) == ((BLUE, "turn"), 2)


def test_target_replaces_the_lengths_own():
    airport(cash=299_000, house_rules={"target": 300_000}).refuses(do.ANNOUNCE, r"need \$300,000")
    game = airport(cash=300_000, house_rules={"target": 300_000})
    game.play(do.ANNOUNCE)
    assert game.state.winner == RED
    assert AIRPORT.describe_length("quick", {"target": 300_000}) == "First to $300,000"


def test_starting_cash_goes_to_every_airline():
    assert AIRPORT.cash(opening(3, house_rules={"starting_cash": 250_000}).state) == [250_000] * 3


def test_loan_limit_of_200k_allows_four_loans():
    game = airport(house_rules={"loan_limit": 200_000})
    assert do.Borrow(amount=200_000) in game.legal
    game.play(do.Borrow(amount=150_000))
    game.refuses(do.Borrow(amount=100_000), r"lends \$200,000 at most")
    game.play(do.Repay(amount=150_000))
    assert game.red.cash == 85_000


def test_loan_limit_of_nothing_leaves_only_sales_to_meet_a_bill():
    game = airport({"DAL-MIA": [RED, RED]}, cash=0, house_rules={"loan_limit": 0})
    game.refuses(do.BORROW, "does not lend")
    game.land_on("Taxes")
    game.play(do.PAY)
    assert (game.red.loans, game.routes["DAL-MIA"]) == (0, [RED])


def test_strikes_off_makes_the_square_do_nothing():
    game = airport(house_rules={"strikes": False})
    step = game.land_on("On Strike")
    assert "a blank square" in AIRPORT.narrate(step.events, game.state, ["Red", "Blue"])[0]
    assert (game.red.on_strike, game.asked) == (False, (BLUE, "turn"))


def test_buy_out_off_makes_the_square_do_nothing():
    game = airport({"DAL-MIA": [BLUE]}, house_rules={"buy_out": False})
    game.land_on("Buy Out")
    assert game.asked == (BLUE, "turn")


def test_a_game_is_charged_and_told_at_the_prices_in_its_own_state():
    game = airport({"DAL-MIA": [RED]})
    game.state.rules = game.state.rules.model_copy(update={"lease_fee": 7_000})
    step = game.play(do.LeaseJet(route="DAL-MIA"))
    assert game.red.cash == 93_000
    assert "$7k" in AIRPORT.narrate(step.events, game.state, ["Red", "Blue"])[0]
