import pytest

from tests.wire.launcher import Process
from tests.wire.server import Server


@pytest.fixture
async def server():
    """Any request that breaks one of Discord's limits fails the test."""
    async with Server() as server:
        yield server
    assert not server.breaches


@pytest.fixture
async def process(server, tmp_path):
    """The real command, logged in."""
    async with Process(server, tmp_path) as process:
        yield process
