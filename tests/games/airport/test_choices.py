from random import Random

import pytest

from games.airport import actions as do
from games.airport.game import AIRPORT
from games.autoplay import Crew, next_move
from games.orders import Order, Orders
from tests.games.airport.positions import airport

RED, BLUE = 0, 1


def automatic(game, **standing):
    orders = Orders(standing={kind: Order(answer=answer) for kind, answer in standing.items()})
    move = next_move(game, [Crew(orders=orders), Crew()], "async", Random(0))
    return move and move.action


@pytest.mark.parametrize(("cash", "passes"), [(20_000, False), (19_000, True)])
def test_buy_out_is_no_lone_choice_if_selling_a_jet_would_pay_its_30k(cash, passes):
    game = airport({"NYC-LAX": [RED, BLUE]}, cash=cash)
    game.land_on("Buy Out")
    assert automatic(game) == (do.PASS if passes else None)


def test_purchase_options_is_no_lone_choice_if_selling_a_jet_would_pay_the_10k_down():
    game = airport({"NYC-LAX": [RED]}, cash=0, in_assembly=1)
    game.land_on("Purchase Options")
    assert automatic(game) is None
    assert automatic(game, options="all") == automatic(game, options="captain") == do.PASS
    game.play(do.SellJet(source="NYC-LAX"))
    assert game.legal == [do.PASS, do.BuyOptions(count=1)]
    assert AIRPORT.kind["options"].answer("all").choose(game.state, game.decisions[0], game.legal).count == 1
