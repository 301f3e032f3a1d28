from random import Random

import pytest

from games.autoplay import fly
from games.jumbojet.actions import Bid, KeepRights, OpenAuction, SellToBank, TakePayment
from games.jumbojet.game import JUMBO_JET
from games.offers import MakeOffer
from games.simulation import play, summarise
from tests.games.jumbojet.positions import BLUE, RED, jumbo, land, stop_on


def captain(table, seat=RED):
    return fly(table, [d for d in table.decisions if d.seat == seat][-1], "captain", Random(1))


def figures(pilots, length, games):
    setup = JUMBO_JET.setup(len(pilots), length)
    played = [play(JUMBO_JET, setup, pilots, seed) for seed in range(games)]
    return summarise(JUMBO_JET, len(pilots), played), played


@pytest.mark.parametrize(("flight", "action"), [("ROM", KeepRights()), ("SYD", TakePayment())])
def test_the_captain_keeps_a_busy_city_and_cashes_a_remote_one(flight, action):
    table = jumbo(length="quick")
    land(table, flight)
    assert captain(table) == action


def test_the_captain_sells_what_it_will_miss_least():
    table = jumbo(rights={RED: ["ROM", "ATH", "SYD"]}, cash={RED: 0})
    stop_on(table, 3)
    assert captain(table) == SellToBank(city="SYD")


def test_the_captain_bids_for_a_good_right_unless_it_is_short_of_cash():
    table = jumbo(rights={RED: ["ROM"]}, cash={2: 60_000})
    table.apply(RED, OpenAuction(city="ROM"))
    assert 7_000 < captain(table, BLUE).amount <= 150_000
    assert captain(table, 2) == Bid(auction=1)


@pytest.mark.parametrize(
    ("terms", "answer"),
    [
        ({"give": "ROM", "price": 10_000}, "accept"),
        ({"give": "SYD", "price": 60_000}, "decline"),
        ({"take": "ATH", "price": 20_000}, "decline"),
        ({"take": "PER", "price": 100_000}, "accept"),
        ({"give": "SYD", "take": "ATH"}, "decline"),
        ({"give": "ROM", "take": "PER"}, "accept"),
    ],
)
def test_the_captain_takes_only_offers_that_favour_it(terms, answer):
    table = jumbo(rights={RED: ["ROM", "SYD"], BLUE: ["ATH", "PER"]})
    table.apply(RED, MakeOffer(to=BLUE, **terms))
    assert captain(table, BLUE).type == answer


def test_the_captain_beats_random_in_two_player_quick_games():
    assert figures(["captain", "random"], "quick", 400)[0]["wins_by_seat"][0] >= 0.58


def test_four_player_quick_games_stop_at_most_15_times():
    assert figures(["captain"] * 4, "quick", 40)[0]["median_waits"] <= 15


def test_classic_games_end_before_the_backstop_with_every_card_accounted_for():
    for played in figures(["captain", "random"] * 2, "classic", 20)[1]:
        state = played.table.state
        assert state.over
        assert state.round < 500
        held = [card for a in state.airlines for card in (a.schedule, *a.rights.values()) if card]
        cards = [*held, *state.schedules.undrawn, *state.schedules.underneath]
        assert len(cards) == len(set(cards)) == 38
