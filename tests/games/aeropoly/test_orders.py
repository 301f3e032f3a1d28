"""Standing orders, plans and the captain."""

from random import Random

import pytest

from games.aeropoly import actions
from games.aeropoly.actions import PlayDie
from games.aeropoly.game import AEROPOLY
from games.aeropoly.orders import BuyNextThrow, Cruise
from games.autoplay import Crew, fly, next_move
from games.offers import AcceptOffer, DeclineOffer, MakeOffer
from games.orders import Order, Orders
from games.simulation import play, summarise
from tests.games.aeropoly.rig import BLUE, Rig


def automatic(game, orders=None, pace="async", **standing):
    orders = orders or Orders(standing={kind: Order(answer=answer) for kind, answer in standing.items()})
    move = next_move(game.table, [Crew(orders=orders), Crew()], pace, Random(0))
    return move and move.action


def captain(game):
    return fly(game.table, game.decision, "captain", Random(0))


def after_a_move_to(space, *aircraft, **fields):
    return Rig(*aircraft, space=[space - 1], **fields).roll(1, 6, yellow="closed")


def test_the_roll_plays_itself_at_async_pace_only():
    assert (automatic(Rig()), automatic(Rig(), pace="live")) == (actions.ROLL, None)
    assert automatic(Rig(), pace="live", roll="roll") == actions.ROLL


@pytest.mark.parametrize("pace", ["live", "async"])
def test_by_default_buying_a_throw_stops_the_game_only_when_it_could_win(pace):
    assert automatic(after_a_move_to(33), pace=pace) == actions.END_TURN
    assert automatic(after_a_move_to(34), pace=pace) is None


def test_a_throw_that_could_win_by_flying_on_stops_the_game():
    assert automatic(after_a_move_to(33, "e170", "cub")) is None


def test_the_default_for_buying_can_be_switched():
    assert automatic(after_a_move_to(3), buy="ask") is None
    assert automatic(after_a_move_to(34), buy="win") == actions.BUY_THROW
    assert automatic(after_a_move_to(34), buy="never") == actions.END_TURN


def test_fly_furthest_goes_around_bills_and_jail_and_asks_when_it_cannot():
    assert automatic(Rig().roll(2, 5), die="furthest") == PlayDie(die=5)
    assert automatic(Rig(space=[24]).roll(3, 6), die="furthest") == PlayDie(die=3)
    assert automatic(Rig(space=[24]).roll(2, 4), die="furthest") is None


def test_the_plain_order_asks_when_a_die_could_eat():
    assert automatic(Rig().roll(1, 5), die="plain") == PlayDie(die=5)
    assert automatic(Rig(space=[0, 1]).roll(1, 5), die="plain") is None


def test_a_starting_order_stops_applying_at_live_pace():
    orders, game = Orders(), Rig().roll(1, 5)
    orders.start_with(AEROPOLY.kinds)
    assert (automatic(game, orders), automatic(game, orders, pace="live")) == (PlayDie(die=5), None)


def test_orders_for_cards_and_jail():
    assert automatic(Rig(cards=[["blue_wild"]]).roll(1, 2, blue="snow"), wild="play") == actions.PLAY_WILD
    assert automatic(Rig(space=[5]).roll(1, 2, yellow="vip"), air_force_one="wild") == actions.GO_BACK
    assert automatic(after_a_move_to(9), chance="yellow") == actions.DRAW_YELLOW
    assert automatic(Rig(space=[10], jailed=[True]), jail="leave") == actions.PAY_FINE
    assert automatic(Rig(space=[10], jailed=[True]), jail="free") == actions.ROLL


def test_a_planned_throw_is_bought_once():
    orders = Orders(plans=[BuyNextThrow(eaten=0)])
    assert automatic(Rig(), orders) == actions.ROLL
    assert automatic(after_a_move_to(3), orders) == actions.BUY_THROW
    assert automatic(after_a_move_to(3), orders) == actions.END_TURN


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"eaten": [1]}, "eaten"), ({"jailed": [True]}, "jailed"), ({"cash": [450]}, "$450")],
)
def test_a_planned_throw_stops_and_asks_when_its_premise_changes(change, reason):
    orders = Orders(plans=[BuyNextThrow(eaten=0)])
    assert automatic(Rig(**change), orders) is None
    assert reason in orders.halted


def test_cruise_flies_to_its_goal_but_leaves_eating_to_the_player():
    orders = Orders.load(Orders(plans=[Cruise(until=20)]).model_dump(), AEROPOLY.plans)
    assert automatic(Rig().roll(1, 5), orders) == PlayDie(die=5)
    assert automatic(Rig(space=[0, 1]).roll(1, 5), orders) is None
    assert orders.plans
    assert automatic(Rig(space=[20]).roll(3, 4), orders) is None
    assert not orders.plans


def test_the_captain_wins_eats_and_keeps_out_of_jail():
    assert captain(Rig(space=[34]).roll(5, 6)) == PlayDie(die=6)
    assert captain(Rig(space=[29, 31]).roll(2, 5)) == PlayDie(die=2)
    assert captain(Rig(space=[24]).roll(3, 6)) == PlayDie(die=3)
    assert captain(Rig(space=[33], cash=[0], defaulted=[True]).roll(1, 4)) == PlayDie(die=1)


@pytest.mark.parametrize(
    ("offer", "answer"),
    [({"give": "wild", "price": 50}, AcceptOffer), ({"take": "wild", "price": 50}, DeclineOffer)],
)
def test_the_captain_buys_a_cheap_wild_and_will_not_sell_one(offer, answer):
    game = Rig(cash=[500, 200], cards=[["blue_wild"], ["blue_wild"]]).do(MakeOffer(to=BLUE, **offer))
    assert fly(game.table, game.table.decisions[-1], "captain", Random(0)) == answer(offer=1)


def test_the_captain_beats_random_in_three_games_of_four():
    games = (play(AEROPOLY, AEROPOLY.setup(2), ["captain", "random"], seed) for seed in range(120))
    assert summarise(AEROPOLY, 2, games)["wins_by_seat"][0] >= 0.75


def test_a_four_player_quick_game_has_at_most_26_median_waits():
    games = (play(AEROPOLY, AEROPOLY.setup(4, "quick"), ["captain"] * 4, seed) for seed in range(80))
    summary = summarise(AEROPOLY, 4, games)
    assert summary["finished"] == 80
    assert summary["median_waits"] <= 26
