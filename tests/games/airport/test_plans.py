"""Plans and standing orders, as automatic play follows them."""

from random import Random

import pytest

from games.airport import actions as do
from games.airport.cruise import Cruise
from games.airport.game import AIRPORT
from games.airport.plans import FlightPlan
from games.airport.spelling import parse_plan
from games.airport.suggested_plans import suggest, suggest_answers
from games.autoplay import Crew, advance
from games.model import Refusal
from games.orders import Order, Orders
from tests.games.airport.positions import BLUE, GREEN, RED, airport, opening


def leave(*plans, **standing):
    orders = Orders(standing={kind: Order(answer=answer) for kind, answer in standing.items()})
    for plan in plans:
        orders.leave(plan)
    return Orders.load(orders.model_dump(mode="json"), AIRPORT.plans)


def follow(game, orders, *rolls, blue=None):
    """What Red's orders play before the game waits for someone."""
    game.load_dice(*rolls)
    steps = advance(game, [Crew(orders=orders), Crew(blue), Crew(blue)], "async", Random(0), turns=50)
    return [step.action for step in steps if step.seat == RED]


def turns(game, text, **answers):
    return parse_plan(text).plan(game.state, RED, FlightPlan(**answers))


def cruise(game, **limits):
    return FlightPlan(cruise=Cruise.of(game.state, RED, **limits))


def stored(*plans):
    """Orders as 1.0 wrote them."""
    return Orders.load({"plans": [{"spent": False, **plan} for plan in plans]}, AIRPORT.plans)


def skipped(orders):
    return [skip.reason for skip in orders.skipped]


def test_an_opening_list_is_followed_in_order_and_round_again():
    game, orders = (
        opening(),
        leave(FlightPlan(opening=["SEA-SFO", "CHI-NYC", "DAL-MIA", "NYC-LAX", "NYC-SFO"])),
    )
    placed = [action.route for action in follow(game, orders, blue="captain")]
    assert placed[:7] == ["SEA-SFO", "CHI-NYC", "DAL-MIA", "NYC-LAX", "NYC-SFO", "SEA-SFO", "CHI-NYC"]
    assert (len(placed), orders.plans, game.asked) == (8, [], (RED, "turn"))


def test_an_opening_list_skips_a_full_route_and_never_halts():
    game, orders = opening(), leave(FlightPlan(opening=["NYC-LAX", "DAL-MIA"]))
    game.routes["NYC-LAX"] = [BLUE] * 8
    assert follow(game, orders) == [do.PlaceJet(route="DAL-MIA")]
    game.routes["DAL-MIA"] = [RED] * 4 + [BLUE] * 3
    game.play(do.PlaceJet(route="DAL-MIA"))
    assert follow(game, orders) == [do.PlaceJet(route="NYC-SFO")]


def test_place_for_me_starts_with_the_richest_route_and_stops_with_the_opening():
    game = opening()
    placed = follow(game, leave(FlightPlan(opening=[])), blue="captain")
    assert (placed[0], len(placed), game.asked) == (do.PlaceJet(route="NYC-LAX"), 8, (RED, "turn"))


def test_planned_turns_are_played_one_a_turn_and_then_the_player_is_asked():
    game = airport(hangar=1)
    orders = leave(turns(game, "lease on NYC-LAX, order two, roll; hangar to DAL-MIA"))
    assert follow(game, orders, 3) == [do.LeaseJet(route="NYC-LAX"), do.OrderJets(count=2), do.ROLL]
    assert orders.plans[0].describe(game.state).startswith("Next 1 turn: move hangar to DAL-MIA.")
    game.idle_turn()
    assert follow(game, orders, 2) == [do.MoveJet(source="hangar", route="DAL-MIA"), do.ROLL]
    game.idle_turn()
    assert (follow(game, orders), orders.halted) == ([], None)


def test_a_step_that_no_longer_fits_is_skipped_with_the_rules_reason_and_the_rest_is_played():
    game = airport(cash=15_000)
    orders = leave(turns(game, "order 2, borrow"))
    assert (follow(game, orders, 3), orders.halted) == ([do.BORROW, do.ROLL], None)
    assert "skipped “order 2 jets”. The down payment on 2 jets costs $20,000" in skipped(orders)[0]


@pytest.mark.parametrize(("jets", "played"), [([], [do.LeaseJet(route="NYC-LAX")]), ([RED] * 3, [])])
def test_a_lease_that_a_rival_forestalls_is_skipped_only_if_it_would_add_nothing(jets, played):
    game = airport({"NYC-LAX": list(jets)})
    orders = leave(turns(game, "lease NYC-LAX"))
    game.routes["NYC-LAX"].append(BLUE)
    # With three of four jets, 3 x $15k would become 4 x $12k; with three of five, 3 x $12k becomes 4 x $9k.
    game.routes["NYC-LAX"] += [BLUE] * bool(jets)
    assert follow(game, orders, 3) == [*played, do.ROLL]
    assert len(skipped(orders)) == 1 - len(played)


def test_a_hangar_jet_takes_the_move_on_a_line_that_has_none_by_the_ranked_routes():
    game = airport({"SEA-SFO": [BLUE] * 8}, hangar=1)
    orders = leave(turns(game, "lease DAL-MIA; roll", hangar=["SEA-SFO", "CHI-NYC"]))
    assert follow(game, orders, 3) == [do.LeaseJet(route="DAL-MIA"), do.ROLL]
    game.idle_turn()
    assert follow(game, orders, 2) == [do.MoveJet(source="hangar", route="CHI-NYC"), do.ROLL]


@pytest.mark.parametrize(
    ("square", "text", "played"),
    [(19, "roll", []), (20, "roll", [do.OrderJets(count=3)]), (20, "roll; order 1", [])],
)
def test_a_planned_order_waits_until_12_squares_from_end_of_year_unless_it_has_a_line(square, text, played):
    game = airport(square=square)
    assert follow(game, leave(turns(game, text, order=3)), 3) == [*played, do.ROLL]


def test_a_planned_turn_may_end_a_lease():
    game = airport({"DAL-MIA": [RED, RED]}, leases=1)
    orders = leave(turns(game, "end lease on DAL-MIA"))
    assert follow(game, orders, 3) == [do.EndLease(source="DAL-MIA"), do.ROLL]


@pytest.mark.parametrize(
    ("square", "red", "answers", "played"),
    [
        (5, {}, {}, [do.PASS]),
        (5, {}, {"buy_out": "DAL-MIA"}, [do.BuyOut(route="DAL-MIA", rival=GREEN)]),
        (5, {}, {"buy_out": "SEA-SFO"}, [do.PASS]),
        (5, {}, {"buy_out": "ask"}, []),
        (9, {"in_assembly": 3}, {}, [do.PASS]),
        (9, {"in_assembly": 3}, {"options": 2}, [do.BuyOptions(count=2)]),
        (9, {"in_assembly": 3}, {"options": None}, []),
        (29, {"in_assembly": 11}, {}, [do.BORROW, do.TakeDelivery(count=11)]),
        (29, {"in_assembly": 11, "loans": 2}, {}, []),
        (17, {"cash": 0}, {}, [do.PAY]),
        (17, {"cash": 0, "loans": 2, "maintenance": {"base-a": 2, "base-b": 0}}, {}, []),
    ],
)
def test_a_planned_turn_answers_what_its_roll_brings_and_asks_only_when_loans_are_not_enough(
    square, red, answers, played
):
    game = airport({"DAL-MIA": [BLUE, GREEN]}, players=3, square=square, **red)
    game.state.airlines[GREEN].cash += 1
    assert follow(game, leave(turns(game, "roll", **answers)), 3) == [do.ROLL, *played]


def test_a_turn_played_by_hand_is_not_answered_by_the_plan():
    game = airport({"DAL-MIA": [BLUE]})
    game.land_on("Buy Out")
    assert follow(game, leave(turns(game, "roll"))) == []


def test_a_new_plan_leaves_buy_out_to_a_standing_order():
    assert FlightPlan.filed_in(leave(buyout="captain")).buy_out == "ask"
    assert FlightPlan.filed_in(leave(FlightPlan(buy_out="DAL-MIA"), buyout="pass")).buy_out == "ask"
    assert FlightPlan.filed_in(leave(FlightPlan(own_answers=True), buyout="captain")).buy_out == "pass"


def test_a_suggestion_has_three_lines_keeps_those_that_are_filed_and_changes_no_position():
    game = airport({"DAL-MIA": [BLUE]}, hangar=1)
    before, plan = game.dump(), suggest(game.state, RED, turns(game, "borrow"))
    assert [[step.action.type for step in line] for line in plan.lines] == [["borrow"], ["move", "repay"], []]
    assert game.dump() == before


def test_suggested_answers_are_the_captains_unless_the_player_is_to_be_asked():
    view = airport({"NYC-LAX": [BLUE]}, in_assembly=1).state
    plan = suggest_answers(view, RED, FlightPlan())
    assert (plan.buy_out, plan.options) == ("NYC-LAX", 1)
    asking = FlightPlan(buy_out="ask", options=None)
    assert suggest_answers(view, RED, asking) == asking


def test_the_suggested_opening_is_the_captains():
    game = opening()
    routes = suggest(game.state, RED, FlightPlan()).opening
    assert [a.route for a in follow(game, leave(place="captain"), blue="captain")] == routes


def test_a_lease_stored_by_1_0_still_stops_when_a_rival_gets_to_the_route_first():
    game = airport({"NYC-LAX": [BLUE]})
    legs = [{"action": {"type": "lease", "route": "NYC-LAX"}, "rivals": 0}, {"action": {"type": "roll"}}]
    orders = stored({"type": "turns", "legs": legs, "then": None})
    assert (follow(game, orders), orders.plans) == ([], [])
    assert orders.halted == "You planned to lease on NYC-LAX, but a rival has added a jet there since."


def test_the_three_plans_of_1_0_are_played_in_order_as_one():
    orders = stored(
        {"type": "opening", "routes": ["SEA-SFO", "CHI-NYC", "DAL-MIA", "NYC-LAX", "NYC-SFO"]},
        {"type": "turns", "legs": [{"action": {"type": "borrow"}}, {"action": {"type": "roll"}}]},
        {"type": "cruise", "turns": 1, "drop": 100, "dispatch": [], "income": 0, "arrivals": 0},
    )
    assert len(orders.plans) == 1
    played = follow(opening(), orders, 3, 3, 2, 2, 4, 4, blue="passive")
    assert (played[0], played[8:]) == (do.PlaceJet(route="SEA-SFO"), [do.BORROW, do.ROLL, do.ROLL])


def test_a_planned_move_waits_out_a_strike():
    game = airport(on_strike=True, square=16)
    orders = leave(turns(game, "lease SEA-SFO"))
    assert follow(game, orders, 7) == [do.ROLL]
    game.idle_turn()
    assert follow(game, orders, 2) == [do.LeaseJet(route="SEA-SFO"), do.ROLL]


def test_a_plan_may_leave_a_buy_out_to_the_player_and_carries_on_afterwards():
    game = airport({"DAL-MIA": [BLUE]})
    orders = leave(turns(game, "roll twice", buy_out="ask"))
    assert (follow(game, orders, 8), game.asked) == ([do.ROLL], (RED, "buyout"))
    game.play(do.PASS)
    game.idle_turn()
    assert follow(game, orders, 3) == [do.ROLL]


@pytest.mark.parametrize(
    ("text", "because"),
    [("lease NYC-LAX, hangar to DAL-MIA", "put `roll` before"), ("roll 20, roll", "20 turns at most")],
)
def test_a_plan_that_could_never_be_played_is_refused_at_once(text, because):
    with pytest.raises(Refusal, match=because):
        turns(airport(), text)


def test_cruise_rolls_for_five_turns():
    game = airport()
    orders = leave(cruise(game))
    assert follow(game, orders, 3, 3, *[2] * 2, *[4] * 2, *[2] * 4, blue="passive") == [do.ROLL] * 5
    assert (orders.plans, game.asked) == ([], (RED, "turn"))


def test_cruise_stops_when_a_jet_reaches_the_hangar_but_not_for_one_left_there_on_purpose():
    game = airport(hangar=1, maintenance={"base-a": 1, "base-b": 0})
    orders = leave(cruise(game))
    assert follow(game, orders, 3, 3, 4, 4, blue="passive") == [do.ROLL] * 2
    assert orders.halted == "A jet has reached your hangar."


def test_cruise_stops_for_a_second_hangar_jet_that_had_to_wait_its_turn():
    game = airport(hangar=2)
    game.play(do.MoveJet(source="hangar", route="SEA-SFO"))
    orders = leave(cruise(game))
    assert follow(game, orders, 3, 3, blue="passive") == [do.ROLL]
    assert orders.halted == "A jet is still waiting in your hangar."


@pytest.mark.parametrize(("drop", "stops"), [(0, True), (10, True), (25, False), (100, False)])
def test_cruise_stops_when_fares_drop_far_enough(drop, stops):
    game = airport({"DAL-MIA": [RED], "NYC-LAX": [RED]})
    game.idle_turn()
    orders = leave(cruise(game, drop=drop))
    game.play(do.LeaseJet(route="DAL-MIA"))
    game.idle_turn()
    assert follow(game, orders, 3) == ([] if stops else [do.ROLL])
    assert orders.halted == ("Your fares, over all routes, fell from $75k to $65k." if stops else None)


def test_a_rivals_strike_ending_is_no_drop_in_fares():
    game = airport({"DAL-MIA": [RED, BLUE]})
    game.blue.on_strike = True
    orders = leave(cruise(game, drop=0))
    game.blue.on_strike = False
    assert follow(game, orders, 3) == [do.ROLL]


def test_cruise_sends_arriving_jets_where_the_player_chose_and_asks_about_the_rest():
    game = airport(square=3, maintenance={"base-a": 2, "base-b": 0})
    orders = leave(cruise(game, dispatch=["SEA-SFO"]))
    played = follow(game, orders, 4, 3, 2, 2, blue="passive")
    assert played == [do.ROLL, do.MoveJet(source="hangar", route="SEA-SFO"), do.ROLL]
    assert orders.halted == "A jet has reached your hangar."


def test_planned_turns_may_end_in_a_cruise():
    game = airport()
    orders = leave(turns(game, "order 1; cruise 2"))
    played = follow(game, orders, 3, 3, 2, 2, 4, 4, blue="passive")
    assert (played, orders.plans) == ([do.OrderJets(count=1), *[do.ROLL] * 3], [])


def test_every_plan_and_order_announces_a_win_rather_than_play_on():
    game = airport()
    standing = [leave(turn=answer) for answer in ("captain", *(a.id for a in AIRPORT.kind["turn"].answers))]
    for orders in (leave(cruise(game)), leave(turns(game, "borrow")), *standing):
        assert follow(airport(cash=990_000, hangar=1), orders) == [do.ANNOUNCE]


@pytest.mark.parametrize(
    ("answer", "played"),
    [
        ("announce", []),
        ("roll_unless_idle", []),
        ("return", [do.MoveJet(source="hangar", route="NYC-LAX"), do.ROLL]),
        ("roll", [do.ROLL]),
    ],
)
def test_fixed_answers_for_a_turn_with_a_jet_in_the_hangar(answer, played):
    assert follow(airport(hangar=1), leave(turn=answer), 3) == played


@pytest.mark.parametrize(
    ("square", "red", "standing", "played"),
    [
        ("Buy Out", {}, {"buyout": "pass"}, [do.PASS]),
        ("Purchase Options", {"in_assembly": 3}, {"options": "pass"}, [do.PASS]),
        ("Purchase Options", {"in_assembly": 3}, {"options": "all"}, [do.BuyOptions(count=3)]),
        ("End of Year", {"in_assembly": 11}, {"delivery": "cash"}, [do.TakeDelivery(count=10)]),
        ("End of Year", {"in_assembly": 11}, {"delivery": "borrow"}, [do.BORROW, do.TakeDelivery(count=11)]),
        ("Taxes", {"cash": 0}, {"debt": "pay"}, [do.PAY]),
        ("Taxes", {"cash": 0, "loans": 2, "hangar": 2}, {}, []),
    ],
)
def test_fixed_answers_after_the_roll(square, red, standing, played):
    game = airport({"DAL-MIA": [BLUE]}, **red)
    game.land_on(square)
    assert follow(game, leave(**standing)) == played


def test_an_order_to_buy_every_option_does_not_spend_a_win():
    game = airport(in_assembly=3)
    game.land_on("Purchase Options")
    game.red.cash = 1_000_000
    assert follow(game, leave(options="all")) == [do.PASS]


def test_a_penniless_airline_is_not_rolled_for_while_it_could_end_a_lease():
    game = airport({"DAL-MIA": [RED, RED]})
    game.red.cash, game.red.loans, game.red.leases, game.state.moved = 3_000, 2, 1, True
    assert not list(advance(game, [Crew(), Crew()], "async", Random(1), turns=1))
