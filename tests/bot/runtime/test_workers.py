import asyncio
import logging
import os
import subprocess
import sys
import threading
import time
from functools import partial

import pytest

from bot.runtime.logs import RedactingFormatter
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

    slow = asyncio.create_task(workers.run(0.3, time.sleep, 600))
    await asyncio.sleep(0.1)
    failure, third = await asyncio.gather(slow, workers.run(PATIENCE, os.getpid), return_exceptions=True)
    assert isinstance(failure, WorkerFailed)
    assert len({os.getpid(), first, second, third}) == 4


async def test_jobs_that_are_sent_ahead_each_get_their_own_result(workers):
    results = await asyncio.gather(*(workers.run(PATIENCE, str, number) for number in range(200)))
    assert results == [str(number) for number in range(200)]


async def test_no_processes_means_threads():
    workers = Workers(0)
    assert await workers.run(PATIENCE, os.getpid) == os.getpid()
    assert await workers.run(PATIENCE, threading.get_ident) != threading.get_ident()
    workers.stop()


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_worker_warms_up_unasked_goes_when_idle_and_is_started_again(tmp_path):
    warmed = tmp_path / "warmed"
    workers = Workers(1, [partial(int, "a failure is no harm"), warmed.touch], idle_seconds=0.05)
    workers.warm()
    await until(warmed.exists)
    first = await workers.run(PATIENCE, os.getpid)
    await until(lambda: not is_running(first))
    assert await workers.run(PATIENCE, os.getpid) != first
    workers.stop()


async def test_stopping_ends_a_busy_worker_and_starts_none_for_the_jobs_that_wait(workers):
    pid = await workers.run(PATIENCE, os.getpid)
    jobs = asyncio.gather(*(workers.run(PATIENCE, time.sleep, 600) for _ in range(2)), return_exceptions=True)
    await asyncio.sleep(0.01)
    workers.stop()
    assert [type(outcome) for outcome in await jobs] == [WorkerFailed, WorkerFailed]
    assert not is_running(pid)


async def test_a_worker_has_no_token_may_print_and_its_traceback_is_logged(workers, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert await workers.run(PATIENCE, os.getenv, "DISCORD_TOKEN") is None
    assert await workers.run(PATIENCE, partial(print, "noise", flush=True)) is None
    with pytest.raises(ValueError, match="Unknown level") as raised:
        await workers.run(PATIENCE, logging.getLogger().setLevel, "the next card")
    logged = RedactingFormatter(None).formatException((raised.type, raised.value, raised.tb))
    assert "in setLevel" in logged
    assert "ValueError: Unknown" not in logged


UNGUARDED_SCRIPT = """
import asyncio, os, signal, time
from bot.runtime.workers import Workers

async def main():
    workers = Workers(1)
    await workers.run(60, os.getpid)
    busy = asyncio.ensure_future(workers.run(600, time.sleep, 600))
    await asyncio.sleep(0.1)
    os.kill(os.getpid(), signal.SIGKILL)

print("started", flush=True)
asyncio.run(main())
"""


def test_a_busy_worker_ends_with_a_bot_that_is_killed_and_never_runs_its_script(tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    # The worker shares the script's standard error, so this returns only when both have ended.
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.returncode, ran.stdout, ran.stderr) == (-9, "started\n", "")
