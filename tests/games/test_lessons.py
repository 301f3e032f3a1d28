from random import Random

import pytest

import cogs.extension  # noqa: F401  Importing it registers the presenters.
from cogs.messages.presenter import PRESENTERS
from games import lessons
from games.registry import GAMES


@pytest.mark.parametrize("game_id", GAMES)
def test_whatever_the_learner_answers_the_game_ends_within_15_taps_and_repeats(game_id):
    lesson, rng, path = PRESENTERS[game_id].lesson, Random(1), ()
    while (scene := lessons.follow(lesson, path)).number < len(lesson.stops):
        path += (rng.randrange(len(scene.choices) or 1),)
    assert scene.table.state.over
    assert len(lesson.stops) + sum(bool(stop.page) for stop in lesson.stops) <= 15
    before = lessons.follow(lesson, path[:3]).table.dump()
    lessons.follow.cache_clear()
    assert lessons.follow(lesson, path[:3]).table.dump() == before


@pytest.mark.parametrize("game_id", GAMES)
def test_every_kind_of_decision_has_a_tip(game_id):
    assert set(PRESENTERS[game_id].tips) == {kind.id for kind in GAMES[game_id].kinds}
