import pytest

from tests.bot.service.tower import Tower


@pytest.fixture
async def tower(tmp_path):
    tower = Tower(tmp_path / "holdshort.db")
    await tower.service.open()
    yield tower
    await tower.service.close()
