from itertools import islice
from random import Random

import pytest

from benchmarks.days import play, visits
from benchmarks.play_styles import PLAY_STYLES


def test_each_player_looks_in_every_morning_and_evening():
    day = [(moment * 24, seat) for moment, seat in islice(visits(Random(1)), 8)]
    assert sorted(seat for hour, seat in day if 7 <= hour <= 10) == [0, 1, 2, 3]
    assert sorted(seat for hour, seat in day if 18 <= hour <= 23) == [0, 1, 2, 3]


@pytest.mark.parametrize("game", ["jumbojet", "aeropoly", "airport"])
def test_plans_and_orders_more_than_halve_the_days(game):
    bare, *_, planned = (style for style in PLAY_STYLES if style.game == game)
    assert (
        sum(play(planned, seed).days for seed in range(2))
        < sum(play(bare, seed).days for seed in range(2)) / 2
    )
