from itertools import islice
from random import Random

import pytest

from benchmarks.days import BLUE, FORGETFUL, Players, play, visits


def hours(players, number):
    return [(moment * 24, seat) for moment, seat in islice(visits(players, Random(1)), number)]


def test_each_player_looks_in_every_morning_and_evening():
    day = hours(BLUE, 8)
    assert sorted(seat for hour, seat in day if 7 <= hour <= 10) == [0, 1, 2, 3]
    assert sorted(seat for hour, seat in day if 18 <= hour <= 23) == [0, 1, 2, 3]


def test_a_player_in_the_opposite_time_zone_looks_in_twelve_hours_later():
    morning, evening = [hour for hour, seat in hours(Players("", 2, hours_apart=12), 6) if seat == 1][:2]
    assert 19 <= morning <= 22
    assert 30 <= evening <= 35


def test_missing_one_visit_in_five_spreads_800_visits_over_125_days():
    assert hours(FORGETFUL, 800)[-1][0] / 24 == pytest.approx(125, rel=0.05)


@pytest.mark.parametrize("game", ["jumbojet", "aeropoly", "airport"])
def test_pressing_blue_is_quicker_than_playing_by_hand(game):
    blue, by_hand = (
        sum(play(game, players, seed).days for seed in range(2))
        for players in (BLUE, Players("", habit="by hand"))
    )
    assert blue < by_hand * 0.8
