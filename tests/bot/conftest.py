import os

import pytest

from tests.bot.driver import Driver


@pytest.fixture
def blank_host(monkeypatch, tmp_path):
    """An empty folder to work in, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.upper().startswith(("HOLDSHORT_", "DISCORD_"))]:
        monkeypatch.delenv(name)


@pytest.fixture
async def driver(empty_database):
    driver = Driver(empty_database)
    await driver.service.open()
    yield driver
    await driver.service.close()
