"""Moving, leasing, selling and buying out jets."""

import pytest

from games.airport import actions as do
from games.offers import AcceptOffer, DeclineOffer, MakeOffer
from tests.games.airport.positions import BLUE, GREEN, RED, airport, income

LEASE = do.LeaseJet(route="DAL-MIA")
FROM_HANGAR = do.MoveJet(source="hangar", route="DAL-MIA")
BUY_OUT = do.BuyOut(route="DAL-MIA", rival=BLUE)


def test_a_jet_moves_between_routes_and_the_others_close_the_gap():
    game = airport({"NYC-LAX": [BLUE, RED, BLUE], "DAL-MIA": [RED, BLUE]})
    assert income(game.play(do.MoveJet(source="NYC-LAX", route="DAL-MIA"))) == {}
    assert (game.routes["NYC-LAX"], game.routes["DAL-MIA"]) == ([BLUE, BLUE], [RED, BLUE, RED])


def test_an_airlines_first_jet_on_a_route_costs_10k_start_up():
    game = airport({"DAL-MIA": [BLUE]}, hangar=1)
    assert income(game.play(FROM_HANGAR)) == {RED: -10_000}
    assert (game.red.hangar, game.routes["DAL-MIA"]) == (0, [BLUE, RED])


def test_start_up_is_due_again_after_maintenance():
    game = airport({"NYC-LAX": [RED]})
    game.land_on("Maintenance Base A")
    game.idle_turn()
    game.land_on("CHI-NYC")
    game.idle_turn()
    game.red.square = 5
    game.roll(2)
    game.idle_turn()
    assert income(game.play(do.MoveJet(source="hangar", route="NYC-LAX"))) == {RED: -10_000}


@pytest.mark.parametrize("first", [LEASE, FROM_HANGAR])
@pytest.mark.parametrize("second", [LEASE, FROM_HANGAR])
def test_a_turn_has_one_jet_move_and_a_lease_is_that_move(first, second):
    game = airport(hangar=2)
    game.play(first)
    game.refuses(second, "one move or one lease a turn")
    game.idle_turn()
    game.idle_turn()
    assert second in game.legal


@pytest.mark.parametrize(
    ("action", "because"),
    [
        (do.MoveJet(source="hangar", route="NYC-LAX"), "NYC-LAX is full"),
        (do.LeaseJet(route="NYC-LAX"), "NYC-LAX is full"),
        (do.MoveJet(source="NYC-LAX", route="DAL-MIA"), "no jet on NYC-LAX"),
        (do.MoveJet(source="SEA-SFO", route="SEA-SFO"), "already on SEA-SFO"),
        (do.MoveJet(source="base-a", route="SEA-SFO"), "stays in maintenance"),
        (do.MoveJet(source="moon", route="SEA-SFO"), "no such place"),
        (do.LeaseJet(route="SEA-MIA"), "no such route"),
        (FROM_HANGAR, r"costs \$10,000 and you have \$9,000"),
        (LEASE, r"costs \$20,000 and you have \$9,000"),
    ],
)
def test_an_impossible_jet_move_is_refused_with_its_reason(action, because):
    airport({"NYC-LAX": [BLUE] * 8, "SEA-SFO": [RED]}, hangar=1, cash=9_000).refuses(action, because)


@pytest.mark.parametrize(("jets", "cost"), [([RED], 10_000), ([BLUE], 20_000)])
def test_a_lease_costs_10k_and_any_start_up(jets, cost):
    game = airport({"DAL-MIA": list(jets)})
    assert income(game.play(LEASE)) == {RED: -cost}
    assert (game.red.leases, game.routes["DAL-MIA"]) == (1, [*jets, RED])


@pytest.mark.parametrize("source", ["hangar", "base-b", "NYC-LAX"])
def test_a_lease_ends_by_returning_any_jet_with_no_refund_and_is_not_the_jet_move(source):
    game = airport({"NYC-LAX": [RED]}, hangar=1, leases=1, maintenance={"base-a": 0, "base-b": 1})
    assert income(game.play(do.EndLease(source=source))) == {}
    assert (game.red.leases, game.state.jets_at(RED, source), game.state.fleet(RED)) == (0, 0, 2)
    assert LEASE in game.legal
    game.refuses(do.EndLease(source=source), "no lease to end")


def test_leases_end_and_jets_sell_out_of_turn():
    game = airport({"NYC-LAX": [RED, RED]}, leases=1)
    game.idle_turn()
    waiting = game.blocking(BLUE)
    game.apply(RED, do.EndLease(source="NYC-LAX"))
    game.apply(RED, do.SellJet(source="NYC-LAX"))
    assert (game.routes["NYC-LAX"], game.blocking(BLUE)) == ([], waiting)


def test_the_bank_always_pays_10k_for_a_jet():
    assert income(airport(hangar=1).play(do.SellJet(source="hangar"))) == {RED: 10_000}


def test_only_owned_jets_can_be_sold():
    game = airport({"NYC-LAX": [RED]}, leases=1, in_assembly=2)
    game.refuses(do.SellJet(source="NYC-LAX"), "only owned jets")
    game.refuses(MakeOffer(to=BLUE, give="NYC-LAX", price=20_000), "no such jet")


def test_a_jet_sold_to_an_airline_goes_to_its_hangar():
    game = airport({"NYC-LAX": [RED, BLUE]})
    game.play(MakeOffer(to=BLUE, give="NYC-LAX", price=17_500))
    assert income(game.apply(BLUE, AcceptOffer(offer=1))) == {RED: 17_500, BLUE: -17_500}
    assert (game.routes["NYC-LAX"], game.blue.hangar) == ([BLUE], 1)


def test_an_offer_asks_10k_or_more():
    airport(hangar=1).refuses(MakeOffer(to=BLUE, give="hangar", price=9_999), r"from \$10,000")


def test_an_offer_never_blocks_a_turn_and_may_be_made_out_of_turn():
    game = airport({"NYC-LAX": [BLUE]}, players=3)
    game.apply(BLUE, MakeOffer(to=RED, give="NYC-LAX", price=20_000))
    game.idle_turn()
    game.idle_turn()
    assert game.asked == (GREEN, "turn")
    game.apply(RED, DeclineOffer(offer=1))
    assert game.routes["NYC-LAX"] == [BLUE]


def test_an_offer_is_checked_again_on_acceptance():
    game = airport(hangar=1)
    game.play(MakeOffer(to=BLUE, give="hangar", price=20_000))
    game.blue.cash = 19_000
    game.refuses(AcceptOffer(offer=1), r"has \$19,000", BLUE)
    game.blue.cash = 20_000
    game.play(FROM_HANGAR)
    game.refuses(AcceptOffer(offer=1), "no such jet", BLUE)


def test_buy_out_pays_the_rival_30k_and_replaces_the_jet_even_on_a_full_route():
    game = airport({"DAL-MIA": [BLUE, *[RED] * 7]})
    game.land_on("Buy Out")
    assert income(game.play(BUY_OUT)) == {RED: -30_000, BLUE: 30_000}
    assert (game.routes["DAL-MIA"], game.asked) == ([RED] * 8, (BLUE, "turn"))


def test_start_up_is_due_through_buy_out():
    game = airport({"DAL-MIA": [BLUE]}, cash=39_000)
    game.land_on("Buy Out")
    game.refuses(BUY_OUT, r"costs \$40,000")
    game.red.cash = 40_000
    assert income(game.play(BUY_OUT)) == {RED: -40_000, BLUE: 30_000}


def test_buy_out_is_optional_and_only_for_a_rivals_jet_on_a_route():
    game = airport({"NYC-LAX": [BLUE], "DAL-MIA": [RED]})
    game.land_on("Buy Out")
    game.refuses(BUY_OUT, "a rival has on a route")
    game.refuses(do.BuyOut(route="DAL-MIA", rival=RED), "a rival has on a route")
    assert income(game.play(do.PASS)) == {}


def test_buy_out_asks_nothing_when_no_rival_has_a_jet_in_service():
    game = airport({"DAL-MIA": [RED]})
    game.land_on("Buy Out")
    assert game.asked == (BLUE, "turn")


@pytest.mark.parametrize(("hangar", "leases", "received"), [(0, 0, 20_000), (1, 1, 30_000)])
def test_a_victim_left_with_more_leases_than_jets_ends_one_for_10k(hangar, leases, received):
    game = airport({"DAL-MIA": [BLUE, RED]})
    game.blue.leases, game.blue.hangar = 1, hangar
    game.land_on("Buy Out")
    assert income(game.play(BUY_OUT))[BLUE] == received
    assert game.blue.leases == leases
