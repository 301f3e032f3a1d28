"""Runs heavy jobs in worker processes, so that they never share the interpreter's lock with the event loop.

A job is a module-level function whose arguments and result can be pickled. Each worker is started when it is
first needed, runs one job at a time, is replaced if it dies or overruns, and goes when it has long been idle.
"""

import asyncio
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import LifoQueue
from time import monotonic
from typing import Any, BinaryIO, TypeVar, TypeVarTuple, cast

from bot.runtime import worker_main
from games import language

A = TypeVar("A")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Job = Callable[[], Any]

THREADS = 2
MOST_BY_DEFAULT = 4
SECONDS_TO_START = 60
IDLE_SECONDS = 600
WORTH_SHARING = 1
"""Seconds of work that take about as long as starting processes for it."""
_PIPE_SIZE = 2**19
"""A picture fits, so that a worker never waits for a busy bot to read it."""


class WorkerFailed(Exception):
    """A worker died, or ran out of time. The next job gets a new one."""


class Workers:
    def __init__(
        self, processes: int, warm_up: Sequence[Job] = (), idle_seconds: float = IDLE_SECONDS
    ) -> None:
        """With no processes, jobs run on threads, where nothing can stop one that overruns.

        A new process runs the jobs of `warm_up` whenever it has no other.
        """
        self._new_process = partial(_Process, warm_up, idle_seconds)
        self._has_processes = processes > 0
        self._running: set[_Process] = set()
        self._stopped = False
        # Last in, first out, so that a quiet bot only ever starts one.
        self._free: LifoQueue[_Process | None] = LifoQueue()
        for _ in range(processes):
            self._free.put(None)
        # A thread waits for each busy worker. Starting and timing one would otherwise fall to the event loop.
        self._threads = ThreadPoolExecutor(processes or THREADS, thread_name_prefix="worker")

    async def run(self, seconds: float, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return a job's result or raise its error. `seconds` count from when a worker takes it up."""
        call, loop = (
            partial(language.call_in, language.current(), partial(job, *arguments)),
            asyncio.get_running_loop(),
        )
        if self._has_processes:
            return cast(T, await loop.run_in_executor(self._threads, self._run_in_process, call, seconds))
        return await loop.run_in_executor(self._threads, call)

    def warm(self) -> None:
        """Start one process now, so that it has warmed up before its first job."""
        if self._has_processes:
            self._threads.submit(self._run_in_process, os.getpid, SECONDS_TO_START)

    def stop(self) -> None:
        """End every worker for good, which fails the jobs that they are running and those that wait."""
        self._stopped = True
        for process in list(self._running):
            process.kill()

    def _run_in_process(self, job: Job, seconds: float) -> Any:
        pickled, process = pickle.dumps(job), self._free.get()
        try:
            outcome = process.run(pickled, seconds) if process and process.is_alive else None
            while outcome is None:
                process = self._replace(process)
                outcome = process.run(pickled, seconds)
        finally:
            self._free.put(process)
        result, error = pickle.loads(outcome)
        if error:
            raise error
        return result

    def _replace(self, old: "_Process | None") -> "_Process":
        if old:
            old.kill()
            self._running.discard(old)
        if not self._stopped:
            process = self._new_process()
            self._running.add(process)
            # `stop` may have been called in the meantime.
            if not self._stopped:
                return process
            process.kill()
        raise WorkerFailed("the workers have been stopped")


class _Process:
    """A fresh interpreter that runs `worker_main`.

    `multiprocessing` would have it import the program's main script, and so run a bot that a script starts.
    """

    def __init__(self, warm_up: Sequence[Job], idle_seconds: float) -> None:
        self._settings: bytes | None = pickle.dumps((idle_seconds, list(warm_up)))
        self._overran = False
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        environment.pop("DISCORD_TOKEN", None)
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", worker_main.__name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                pipesize=_PIPE_SIZE,
                process_group=0,
            )
        except OSError as error:
            raise WorkerFailed(f"a worker process could not be started: {error.strerror}") from error
        self._jobs, self._outcomes = cast(tuple[BinaryIO, BinaryIO], (self._child.stdin, self._child.stdout))
        threading.Thread(target=self._child.wait, name="reaper", daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._child.returncode is None

    def run(self, job: bytes, seconds: float) -> bytes | None:
        """Return the job's pickled outcome, or None if the worker had just gone for want of work."""
        try:
            if settings := self._settings:
                self._settings = None
                self._exchange(settings, SECONDS_TO_START)
            return self._exchange(job, seconds)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.kill()
            if self._child.returncode == worker_main.IDLE_EXIT:
                return None
            raise WorkerFailed(
                "a worker ran out of time" if self._overran else "a worker process died"
            ) from error

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in (self._jobs, self._outcomes):
            with suppress(OSError):
                pipe.close()

    def _exchange(self, message: bytes, seconds: float) -> bytes:
        watchdog = threading.Timer(seconds, self._overrun)
        watchdog.daemon = True
        watchdog.start()
        try:
            worker_main.send(self._jobs, message)
            return cast(bytes, pickle.load(self._outcomes))
        finally:
            watchdog.cancel()

    def _overrun(self) -> None:
        self._overran = True
        self._child.kill()


def default_count() -> int:
    """Return how many workers suit this machine, leaving a core for the event loop."""
    return min(max(cores() - 1, 1), MOST_BY_DEFAULT)


def cores() -> int:
    with suppress(AttributeError):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_processes(
    job: Callable[[A], T], inputs: Sequence[A], processes: int | None
) -> Generator[T, None, None]:
    """Yield each input's result, in order. By default all cores are used, once the work has proved long."""
    began, done = monotonic(), 0
    count = min(processes or cores(), len(inputs))
    while done < len(inputs) and (count == 1 or (not processes and monotonic() - began < WORTH_SHARING)):
        yield job(inputs[done])
        done += 1
    if done < len(inputs):
        # A `Pool`, since it can be ended in mid-job by Ctrl+C.
        with multiprocessing.get_context("spawn").Pool(count, _prepare) as pool:
            yield from pool.imap(job, inputs[done:])


def _prepare() -> None:
    # Ctrl+C reaches the whole process group, but stopping is the parent's job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
