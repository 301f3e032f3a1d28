import logging

import discord
import pytest
import yarl

from bot.client import create_bot
from bot.settings import Settings
from images.registry import PAINTERS
from tests.cogs.simulator import Simulator

# Nothing listens on the discard port: a test that forgot its simulator fails at once, and on this machine.
discord.http.Route.BASE = "http://127.0.0.1:9/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:9/gateway")
discord.Asset.BASE = "http://127.0.0.1:9/cdn"


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.messages = []

    def emit(self, record):
        self.messages.append(self.format(record))

    def take(self):
        """The errors so far, which the test thereby expects."""
        taken, self.messages = self.messages, []
        return taken


@pytest.fixture(autouse=True)
def errors():
    """discord.py only logs what goes wrong in a control, so any logged error fails the test."""
    handler = ErrorLog()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    assert not handler.messages, "\n".join(handler.messages)


@pytest.fixture
def unpainted(monkeypatch):
    """For tests that post many boards and look at none."""
    for painter in PAINTERS.values():
        monkeypatch.setattr(painter, "paint", lambda scene: b"a board")


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(Settings(db=tmp_path / "holdshort.db", workers=0, _env_file=None))


@pytest.fixture
async def sim(simcord_env, request):
    sim = Simulator(simcord_env, seed=request.node.name)
    yield sim
    await sim.close()


def pytest_collection_modifyitems(items):
    for item in items:
        if "simcord_env" in item.fixturenames:
            item.add_marker(pytest.mark.simcord(shard_count=1, settle_timeout=60))
