import pytest

from cogs.delivery import worker
from fake_discord.process import Process
from fake_discord.server import WAIT_SECONDS, Server
from tests.wire.running_bot import RunningBot


@pytest.fixture
async def server():
    """Any request that breaks one of Discord's limits fails the test."""
    async with Server() as server:
        # The deadline is for the benchmarks to hold the bot to. A busy machine must not fail a test.
        server.ack_seconds = WAIT_SECONDS
        yield server
    assert not server.violations


@pytest.fixture
async def process(server, tmp_path):
    """The real command, logged in."""
    async with Process(server, tmp_path) as process:
        yield process


@pytest.fixture
async def running_bot(server, empty_database, unpainted, untranslated_commands, monkeypatch):
    """The client in this process, with its pauses between attempts a thousand times shorter."""
    monkeypatch.setattr(worker, "RETRIES", [delay / 1000 for delay in worker.RETRIES])
    running_bot = RunningBot(server, empty_database, monkeypatch)
    await running_bot.start()
    yield running_bot
    running_bot.drop_interactions()
    await running_bot.stop()


@pytest.fixture
async def group(running_bot):
    return await running_bot.start_game()
