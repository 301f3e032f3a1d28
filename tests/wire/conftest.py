import pytest

from cogs.delivery import worker
from tests.wire.launcher import Process
from tests.wire.server import PATIENCE, Server
from tests.wire.stage import Stage


@pytest.fixture
async def server():
    """Any request that breaks one of Discord's limits fails the test."""
    async with Server() as server:
        # The deadline is for the benchmarks to hold the bot to. A busy machine must not fail a test.
        server.ack_seconds = PATIENCE
        yield server
    assert not server.breaches


@pytest.fixture
async def process(server, tmp_path):
    """The real command, logged in."""
    async with Process(server, tmp_path) as process:
        yield process


@pytest.fixture
async def stage(server, tmp_path, monkeypatch):
    """The client in this process, with its pauses between attempts a thousand times shorter."""
    monkeypatch.setattr(worker, "RETRIES", [delay / 1000 for delay in worker.RETRIES])
    stage = Stage(server, tmp_path / "holdshort.db", monkeypatch)
    await stage.start()
    yield stage
    await stage.stop()


@pytest.fixture
async def party(stage):
    return await stage.party()
