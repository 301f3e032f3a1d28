from random import Random

import pytest

from games.autoplay import Crew, next_move
from games.jumbojet.actions import Bid, KeepRights, OpenAuction, Roll, SellToBank, TakePayment
from games.jumbojet.game import JUMBO_JET
from games.jumbojet.orders import LandingPlan
from games.model import IllegalAction
from games.orders import Order, Orders
from tests.games.jumbojet.positions import (
    BLUE,
    EIGHT,
    L1,
    L2,
    RED,
    jumbo,
    land,
    place,
    quiet_turn,
    red,
    stop_on,
    throw,
)


def automatic(table, orders, seat=RED, pace="async"):
    crews = [Crew(orders=orders if s == seat else Orders()) for s in range(len(table.acts))]
    move = next_move(table, crews, pace, Random(1))
    return move and move.action


def standing(kind, answer):
    return Orders(standing={kind: Order(answer=answer)})


def planned(table, **plan):
    """Red, nearly home from Cairo, leaves a plan, which is stored and loaded."""
    place(table, 1, "CAI", homeward=True)
    orders = Orders(plans=[LandingPlan.make(table.view(RED), RED, **plan)])
    return Orders.load(orders.model_dump(), JUMBO_JET.plans)


def test_at_async_pace_the_flying_plays_itself_but_keep_or_cash_waits():
    table = jumbo(rights={RED: ["ROM"]})
    assert automatic(table, Orders()) == Roll()
    assert automatic(table, Orders(), pace="live") is None
    assert automatic(table, standing("roll", "roll"), pace="live") == Roll()
    land(table, "CAI")
    assert automatic(table, Orders()) is None


@pytest.mark.parametrize(
    ("answer", "held", "action"),
    [
        ("cash", [], TakePayment()),
        ("keep", [], KeepRights()),
        ("keep", EIGHT, None),
        ("bargains", [], TakePayment()),
        ("bargains", ["NBO"], KeepRights()),
    ],
)
def test_standing_orders_for_keep_or_cash(answer, held, action):
    table = jumbo(rights={RED: held})
    land(table, "CAI")
    assert automatic(table, standing("landing", answer)) == action


def test_an_order_to_keep_asks_rather_than_force_a_sale():
    table = jumbo(cash={RED: 9_999})
    land(table, "CAI", L1)
    assert automatic(table, standing("landing", "keep")) is None


def test_a_forced_sale_waits_unless_an_order_sells_the_lowest_fee():
    table = jumbo(rights={RED: ["ROM", "SYD", "CAI"]}, cash={RED: 0})
    stop_on(table, 3)
    assert automatic(table, Orders()) is None
    assert automatic(table, standing("debt", "lowest_fee")) == SellToBank(city="SYD")


def test_an_order_passes_in_auctions():
    table = jumbo(rights={RED: ["ROM"]})
    table.apply(RED, OpenAuction(city="ROM"))
    assert automatic(table, standing("bid", "pass"), BLUE) == Bid(auction=1)


@pytest.mark.parametrize(("keep", "action"), [(True, KeepRights()), (False, TakePayment())])
def test_a_plan_waits_for_the_landing_and_is_played_once(keep, action):
    table = jumbo()
    orders = planned(table, keep=keep)
    assert "Cairo" in orders.plans[0].describe(table.view())
    assert automatic(table, orders) == Roll()
    throw(table, 1, 2)
    assert automatic(table, orders) == action
    assert orders == Orders()


def test_with_eight_rights_a_plan_names_the_one_to_sell():
    table = jumbo(rights={RED: EIGHT})
    orders = planned(table, keep=True, sell="PER")
    throw(table, 1, 2)
    assert automatic(table, orders) == KeepRights(sell="PER")


@pytest.mark.parametrize(
    ("keep", "before", "after", "dice", "reason"),
    [
        (True, {}, {"rights": {"NBO": "NBO"}}, (1, 2), "rights in Africa have changed"),
        (False, {}, {"rights": {"NBO": "NBO"}}, (1, 2), "rights in Africa have changed"),
        (True, {}, {"rights": {city: city for city in EIGHT}}, (1, 2), "rights you hold have changed"),
        (True, {}, {"cash": 124_000}, (1, 2), "fallen from 250,000 J to 124,000 J"),
        (True, {"cash": {RED: 9_000}}, {}, (1, 3), "must sell a right"),
    ],
)
def test_a_plan_whose_premise_has_changed_stops_and_asks(keep, before, after, dice, reason):
    table = jumbo(**before)
    orders = planned(table, keep=keep)
    orders.standing["landing"] = Order(answer="cash")
    for field, value in after.items():
        setattr(red(table), field, value)
    assert automatic(table, orders) == Roll()
    throw(table, *dice)
    assert automatic(table, orders) is None
    assert reason in orders.halted


def test_a_plan_lapses_when_a_rival_marks_the_city_first():
    table = jumbo(2)
    orders = planned(table, keep=True)
    table.state.airlines[BLUE].rights["CAI"] = "LON-CAI"
    throw(table, 1, 2)
    quiet_turn(table)
    assert automatic(table, orders) == Roll()
    assert orders == Orders()


def test_a_plan_is_not_used_for_a_later_flight_with_the_same_card():
    table = jumbo()
    orders = planned(table, keep=True)
    red(table).flights += 1
    throw(table, 1, 2)
    assert (red(table).space, automatic(table, orders)) == (L2, None)


@pytest.mark.parametrize(
    ("schedule", "rights", "plan", "why"),
    [
        (None, {}, {}, "World Trip"),
        ("CAI", {BLUE: ["LON-CAI"]}, {}, "already marked"),
        ("CAI", {RED: EIGHT}, {}, "Name the one to sell"),
        ("CAI", {RED: EIGHT}, {"sell": "ROM"}, "do not hold"),
        ("CAI", {RED: ["ROM"]}, {"sell": "ROM"}, "only to make room"),
    ],
)
def test_a_plan_that_could_not_be_played_is_refused(schedule, rights, plan, why):
    table = jumbo(rights=rights)
    place(table, 1, schedule)
    with pytest.raises(IllegalAction, match=why):
        LandingPlan.make(table.view(RED), RED, keep=True, **plan)
