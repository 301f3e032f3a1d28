"""The lobby's estimate of how long its game will take."""

import pytest

from bot.model import durations
from tests.cogs.simulator import press


@pytest.fixture
def figures(monkeypatch):
    measured = {2: durations.Duration(1.4, 1.6), 3: durations.Duration(4.6, 7.0)}
    monkeypatch.setattr(durations, "days", lambda game_id, length, users: measured.get(users))


async def test_the_estimate_follows_the_number_of_people_seated(sim, figures):
    lobby = await sim.lobby("airport", 1)
    assert "About 1 day for 2 players" in sim.post.content
    assert "Nine games in ten end within 2 days." in sim.post.content
    for person in (sim.ben, sim.cy):
        await press(person, lobby, "Join")
    assert "About 5 days for 3 players" in sim.post.content


@pytest.mark.parametrize("terms", [{"pace": "live"}, {"rounds": "5"}, {"rules": "printed"}, {"pilots": 1}])
async def test_there_is_none_for_terms_that_were_not_measured(sim, terms):
    await sim.lobby("airport", 1, **terms)
    assert "About" not in sim.post.content
