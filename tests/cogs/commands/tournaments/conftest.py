import pytest

from images import bracket, charts, standings
from tests.cogs.commands.tournaments.club import Club


@pytest.fixture
def club(sim, monkeypatch):
    for module, painter in ((standings, "paint"), (bracket, "paint"), (charts, "rating")):
        monkeypatch.setattr(module, painter, lambda *_: b"a picture")
    return Club(sim)
