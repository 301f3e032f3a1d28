from collections import Counter

import pytest
from pydantic import ValidationError

from games.jumbojet import board
from games.jumbojet.board import CHANCE_CARDS, CITIES, FUEL, KINDS, SCHEDULES, shortest_way


def route(schedule):
    return list(SCHEDULES[schedule].path[10:])


def test_the_loop_has_56_spaces_and_22_cities_grouped_by_continent():
    assert Counter(KINDS[:56]) == {
        "home": 1,
        "arrows": 1,
        "city": 22,
        "red": 8,
        "clouds": 4,
        "tailwind": 4,
        "blue": 6,
        "fuel": 10,
    }
    assert {name: [CITIES[c].space for c in cities] for name, cities in board.CITIES_OF.items()} == {
        "Europe": [2, 4, 52, 54],
        "Africa": [7, 9, 11],
        "Asia": [14, 16, 18, 21],
        "Oceania": [24, 27, 29, 32],
        "South America": [35, 38, 40],
        "North America": [42, 45, 47, 49],
    }
    assert list(board.BASE_FEES.values()) == [20_000, 15_000, 10_000, 5_000, 10_000, 15_000]


def test_the_arrows_lie_between_melbourne_and_sydney():
    assert (CITIES["MEL"].space, KINDS.index("arrows"), CITIES["SYD"].space) == (27, 28, 29)


def test_fuel_costs_more_the_further_it_is_from_home():
    prices = {6_000: (3, 13, 43, 53), 7_000: (8, 19, 37, 48), 8_000: (25, 31)}
    assert {space: price for price in prices for space in prices[price]} == FUEL


def test_the_landing_runway_alternates_white_and_blue_and_take_off_is_blue():
    assert KINDS[56:] == ("white", "blue") * 3 + ("blue",) * 4


def test_there_are_22_direct_schedules_12_with_a_stopover_and_4_world_trips():
    kinds = Counter((s.stopover is not None, s.world_trip) for s in SCHEDULES.values())
    assert kinds == {(False, False): 22, (True, False): 12, (True, True): 4}


def test_a_flight_goes_out_and_home_by_the_shortest_way_in_either_direction():
    assert route("ATH") == [0, 1, 2, 3, 4, 3, 2, 1, 0]
    assert route("LON") == [0, 55, 54, 55, 0]
    assert route("SYD")[:3] == [0, 55, 54]


def test_a_stopover_comes_before_the_destination():
    assert route("LON-CAI") == [0, 55, 54, 55, 0, 1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1, 0]


def test_equal_ways_go_eastward():
    assert shortest_way(0, 28) == list(range(1, 29))
    assert shortest_way(28, 0)[0] == 29


@pytest.mark.parametrize(("trip", "way"), [("TYO-BUE", 1), ("SIN-LAX", 1), ("RIO-DEL", -1), ("SCL-JNB", -1)])
def test_a_world_trip_is_one_full_lap(trip, way):
    assert route(trip) == [way * step % 56 for step in range(57)]


@pytest.mark.parametrize(
    ("schedule", "payment"), [("ROM", 14_000), ("LON-CAI", 28_000), ("SYD", 64_000), ("RIO-DEL", 66_000)]
)
def test_the_payment_is_10k_and_1k_a_step(schedule, payment):
    assert SCHEDULES[schedule].payment == payment


def test_the_22_chance_cards_are_two_of_each_sum_with_a_line_of_their_own():
    sums = [5, 10, 15, 20, 25, -5, -10, -15, -20, -25, -30]
    assert Counter(card.amount for card in CHANCE_CARDS.values()) == {k * 1_000: 2 for k in sums}
    assert len({card.text for card in CHANCE_CARDS.values()}) == 22


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"arrows": 27}, "exactly once"),
        ({"stopovers": [("ROM", "OSL")]}, "unknown cities"),
        ({"continents": {"Europe": 1}}, "unknown continents"),
    ],
)
def test_a_faulty_board_file_is_refused(change, complaint):
    with pytest.raises(ValidationError, match=complaint):
        board.BoardFile.model_validate(board._FILE.model_dump() | change)
