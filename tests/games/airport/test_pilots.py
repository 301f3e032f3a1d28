from random import Random

import pytest

from games.airport import actions as do
from games.airport.game import AIRPORT
from games.autoplay import Crew, advance, fly
from games.offers import AcceptOffer, DeclineOffer, MakeOffer
from games.simulation import play
from tests.games.airport.positions import BLUE, GREEN, RED, airport, opening

SPREAD = ("NYC-LAX", "NYC-SFO", "CHI-SEA", "NYC-MIA", "DAL-MIA", "DAL-LAX")


def shared_routes():
    return {route: [RED, BLUE] for route in SPREAD}


def choice(game, pilot="captain"):
    return fly(game, game.decisions[-1], pilot, Random(0))


@pytest.mark.parametrize(("rival", "games", "least"), [("random", 20, 18), ("passive", 60, 42)])
def test_the_captain_wins_most_quick_games_from_either_seat(rival, games, least):
    wins = 0
    for seed in range(games):
        pilots = ["captain", rival] if seed % 2 == 0 else [rival, "captain"]
        state = play(AIRPORT, AIRPORT.setup(2, "quick"), pilots, seed).table.state
        wins += AIRPORT.standings(state)[seed % 2].rank == 1
    assert wins >= least


def test_the_passive_pilot_never_invests_or_changes_route():
    actions = [
        step.action for step in advance(opening(), [Crew("passive")] * 2, "async", Random(0), turns=999)
    ]
    assert {action.type for action in actions} == {"place", "roll", "move", "pass", "announce"}
    assert {action.source for action in actions if action.type == "move"} == {"hangar"}


@pytest.mark.parametrize("pilot", ["captain", "passive"])
def test_a_pilot_announces_as_soon_as_it_can(pilot):
    assert choice(airport(cash=990_000, hangar=1), pilot) == do.ANNOUNCE


def test_the_captain_moves_a_crowded_jet_to_an_empty_route():
    game = airport({**shared_routes(), "SEA-SFO": [RED] * 5, "NYC-LAX": []})
    assert choice(game) == do.MoveJet(source="SEA-SFO", route="NYC-LAX")


def test_the_captain_orders_early_in_the_game_and_not_near_its_end():
    assert isinstance(choice(airport(shared_routes(), square=27, on_strike=True)), do.OrderJets)
    assert choice(airport(shared_routes(), square=27, on_strike=True, cash=900_000)) == do.ROLL


def test_the_captain_repays_a_loan_that_it_does_not_need():
    assert choice(airport(shared_routes(), cash=900_000, loans=1, on_strike=True)) == do.REPAY


@pytest.mark.parametrize(("price", "answer"), [(15_000, AcceptOffer), (95_000, DeclineOffer)])
def test_the_captain_takes_a_bargain_and_declines_a_dear_jet(price, answer):
    game = airport(shared_routes())
    game.play(MakeOffer(to=BLUE, give="DAL-MIA", price=price))
    assert choice(game) == answer(offer=1)


@pytest.mark.parametrize(
    "plight",
    [
        {"cash": 0, "hangar": 6},
        {"cash": 0, "hangar": 8, "loans": 1},
        {"cash": 30_000, "hangar": 14, "leases": 9},
    ],
    ids=str,
)
def test_the_captain_gets_a_neglected_airline_flying_and_finishes(plight):
    game = airport({route: [BLUE] for route in SPREAD}, length="quick", **plight)
    list(advance(game, [Crew("captain")] * 2, "async", Random(0), turns=999))
    assert game.state.worth(game.state.winner) >= 600_000
    assert game.state.in_service(RED) >= 4


@pytest.mark.parametrize("leader", [BLUE, GREEN])
def test_the_captain_buys_out_the_richest_rival_whatever_its_seat(leader):
    game = airport({"NYC-LAX": [BLUE, GREEN]}, players=3)
    game.state.airlines[leader].cash += 50_000
    game.land_on("Buy Out")
    assert choice(game) == do.BuyOut(route="NYC-LAX", rival=leader)
