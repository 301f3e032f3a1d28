import asyncio
import gc
import logging
import os
import shutil
from pathlib import Path

import discord
import pytest
import yarl

from bot.client import create_bot
from bot.runtime.pacing import Pacer
from bot.settings import Settings
from bot.store.sqlite.database import Database
from images import charts
from images.registry import PAINTERS
from tests.cogs.simulator import Simulator

# Nothing listens on the discard port: a test that forgot its simulator fails at once, and on this machine.
discord.http.Route.BASE = "http://127.0.0.1:9/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:9/gateway")
discord.Asset.BASE = "http://127.0.0.1:9/cdn"

MEMORY = Path("/dev/shm")
ROOM_NEEDED = 2**30
MOST_WORKERS = 8


def pytest_configure():
    """Keep the tests' files in memory if there is room, because every commit waits for the disk."""
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > ROOM_NEEDED:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))
    gc.disable()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for a thread, a socket or a process."""
    return min((os.cpu_count() or 1) + 1, MOST_WORKERS)


def pytest_collection_finish():
    """Spare the garbage collector from going through every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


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
def unpainted(request, monkeypatch):
    """Stand a few bytes in for each board and race chart, unless the test is marked `painted`."""
    if not request.node.get_closest_marker("painted"):
        for painter in PAINTERS.values():
            monkeypatch.setattr(type(painter), "paint", lambda *_: b"a board")
        monkeypatch.setattr(charts, "race", lambda *_: b"a chart")


@pytest.fixture
def untranslated_commands(monkeypatch):
    """Upload the commands in English alone, which halves the time that a bot takes to start."""

    async def ignore(tree, translator):
        pass

    monkeypatch.setattr(discord.app_commands.CommandTree, "set_translator", ignore)


@pytest.fixture
def unpaced(monkeypatch):
    """Requests take their turns by the real clock, and simcord's can stall on a wait for that."""

    async def go_ahead(pacer, urgent=False):
        pass

    monkeypatch.setattr(Pacer, "wait", go_ahead)


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database, which is quicker to copy than to migrate."""
    database = Database(tmp_path_factory.mktemp("migrated") / "holdshort.db")

    async def create():
        await database.open()
        await database.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(create())
    return database.path


@pytest.fixture
def empty_database(migrated, tmp_path):
    return Path(shutil.copy(migrated, tmp_path))


@pytest.fixture
def simcord_bot(empty_database, unpaced, unpainted, untranslated_commands):
    return create_bot(Settings(db=empty_database, workers=0, _env_file=None))


@pytest.fixture
async def sim(simcord_env, request):
    sim = Simulator(simcord_env, seed=request.node.name)
    yield sim
    await sim.close()


def pytest_collection_modifyitems(items):
    for item in items:
        if "simcord_env" in item.fixturenames:
            item.add_marker(pytest.mark.simcord(shard_count=1, settle_timeout=60))
