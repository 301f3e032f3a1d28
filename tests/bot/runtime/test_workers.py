import asyncio
import os
import threading
import time

import pytest

from bot.runtime.workers import WorkerFailed, Workers

PATIENCE = 60


@pytest.fixture
def workers():
    workers = Workers(1)
    yield workers
    workers.stop()


async def test_a_worker_is_another_process_and_is_replaced_when_it_dies_or_overruns(workers):
    first = await workers.run(PATIENCE, os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await workers.run(PATIENCE, int, "seven")
    assert await workers.run(PATIENCE, os.getpid) == first

    with pytest.raises(WorkerFailed, match="died"):
        await workers.run(PATIENCE, os._exit, 1)
    second = await workers.run(PATIENCE, os.getpid)

    slow, behind = workers.run(0.01, time.sleep, 600), workers.run(PATIENCE, os.getpid)
    failure, third = await asyncio.gather(slow, behind, return_exceptions=True)
    assert isinstance(failure, WorkerFailed)
    assert len({os.getpid(), first, second, third}) == 4


async def test_no_processes_means_threads():
    workers = Workers(0)
    assert await workers.run(PATIENCE, os.getpid) == os.getpid()
    assert await workers.run(PATIENCE, threading.get_ident) != threading.get_ident()
    workers.stop()
