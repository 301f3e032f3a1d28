from collections import Counter

import pytest

from games.aeropoly.box import AIRCRAFT, BOARD, CARDS, DECKS
from games.aeropoly.events import Boarded
from games.aeropoly.game import AEROPOLY
from games.chance import derive_seed
from games.model import IllegalAction, ThrewForStart
from games.table import Table


def start(players, length="quick", seed=0, **details):
    return Table.start(AEROPOLY, AEROPOLY.setup(players, length, **details), derive_seed(seed))


def test_the_nine_aircraft_have_their_printed_specifications():
    assert {a.id: (a.year, a.horsepower, a.ceiling, a.takeoff, a.landing) for a in AIRCRAFT.values()} == {
        "camel": (1917, 110, 19_000, 700, 1000),
        "cub": (1946, 65, 11_500, 500, 725),
        "pacer": (1952, 135, 15_000, 1600, 1280),
        "182t": (2001, 230, 20_000, 1385, 1350),
        "arrow": (1973, 200, 15_000, 1800, 1380),
        "mirage": (1989, 350, 25_000, 1087, 1020),
        "e170": (2003, 145, 41_000, 5190, 4072),
        "777": (1995, 110_000, 43_100, 10_500, 6102),
        "af1": (2008, 266_000, 45_100, 10_700, 6750),
    }


@pytest.mark.parametrize(
    ("aircraft", "classes", "too_short"),
    [
        ("camel", "CDE", ""),
        ("cub", "CDE", ""),
        ("pacer", "CDE", "C53 0P2 T28"),
        ("182t", "BCDEM", "C53 0P2 T28"),
        ("arrow", "BCD", ""),
        ("mirage", "ABCDM", ""),
        ("e170", "BC", ""),
        ("777", "ABC", "MKE BUF MSY"),
        ("af1", "BM", "MSY NPA"),
    ],
)
def test_an_aircraft_may_land_only_where_class_and_runway_allow(aircraft, classes, too_short):
    barriers = [(space, AIRCRAFT[aircraft].barrier(space)) for space in BOARD if space.kind == "airport"]
    assert {space.airspace for space, barrier in barriers if barrier != "class"} == set(classes)
    assert [space.code for space, barrier in barriers if barrier == "runway"] == too_short.split()


def test_aircraft_one_to_six_are_singles_and_seven_to_nine_heavies():
    assert [aircraft.heavy for aircraft in AIRCRAFT.values()] == [False] * 6 + [True] * 3


def test_the_board_has_four_corners_three_chances_and_the_four_printed_bills():
    assert [BOARD[corner].kind for corner in (0, 10, 20, 30)] == ["go", "jail", "free", "go_to_jail"]
    assert [at for at, space in enumerate(BOARD) if space.kind == "chance"] == [9, 24, 32]
    assert {s.name: s.fee for s in BOARD if s.kind == "fee"} == {
        "Income Tax": 100,
        "Luxury Tax": 200,
        "FBO fee": 300,
        "Mechanic's fee": 400,
    }


def test_the_blue_deck_is_fifty_clear_and_five_each_of_ten_others():
    others = "snow rain imc tops squall minor radio major ramp blue_wild"
    assert Counter(DECKS["blue"]) == {"clear": 50, **dict.fromkeys(others.split(), 5)}


def test_the_yellow_deck_has_every_printed_card():
    fives = "closed priority paws volunteer no_plan reroute deer vip yellow_wild"
    assert Counter(DECKS["yellow"]) == {
        "filed": 50,
        "disabled": 2,
        "bust": 3,
        **dict.fromkeys(fives.split(), 5),
    }
    assert len(CARDS) == 23


def test_two_to_eight_players_start_with_500_dollars():
    assert AEROPOLY.cash(start(8)[0].state) == [500] * 8
    for players in (1, 9):
        with pytest.raises(IllegalAction, match="2 to 8"):
            AEROPOLY.setup(players)


def test_the_highest_single_die_starts():
    for seed in range(10):
        table, step = start(5, seed=seed)
        (throws,) = [event.rounds[-1] for event in step.events if isinstance(event, ThrewForStart)]
        assert all(1 <= die <= 6 for _, die in throws)
        assert table.decisions[0].seat == max(throws, key=lambda throw: throw[1])[0]


def test_whoever_has_not_chosen_an_aircraft_is_dealt_a_different_one():
    table, step = start(8, choices=(None, "af1", "cub"))
    flown = AEROPOLY.chosen(table.state)
    assert flown[1:3] == ["af1", "cub"]
    assert len(set(flown)) == 8
    assert [event.aircraft for event in step.events if isinstance(event, Boarded)] == flown


@pytest.mark.parametrize("choices", [("cub", "cub"), ("concorde", None)])
def test_aircraft_must_be_real_and_not_duplicated(choices):
    with pytest.raises(IllegalAction, match="different one of the nine"):
        start(2, choices=choices)
