"""Runs heavy jobs in worker processes, so that they never share the interpreter's lock with the event loop.

A job is a module-level function whose arguments and result can be pickled. Each worker is started when it is
first needed, runs one job at a time, is replaced if it dies or overruns, and goes when it has long been idle.
"""

import asyncio
import math
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic, sleep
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
_WATCH_EVERY = 0.2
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
        self._most = processes
        self._running: list[_Process] = []
        self._choosing = threading.Lock()
        self._stopped = False
        # A thread waits for each job, since starting and timing a worker would otherwise fall to the event
        # loop. The extra one sends a job ahead, so that no worker waits for a busy bot to hand it over.
        self._threads = ThreadPoolExecutor(processes + 1 if processes else THREADS, "worker")

    async def run(self, seconds: float, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return a job's result or raise its error. `seconds` count from when a worker takes it up."""
        call, loop = (
            partial(language.call_in, language.current(), partial(job, *arguments)),
            asyncio.get_running_loop(),
        )
        if self._most:
            return cast(T, await loop.run_in_executor(self._threads, self._run_in_process, call, seconds))
        return await loop.run_in_executor(self._threads, call)

    def warm(self) -> None:
        """Start one process now, so that it has warmed up before its first job."""
        if self._most:
            self._threads.submit(self._run_in_process, os.getpid, SECONDS_TO_START)

    def stop(self) -> None:
        """End every worker for good, which fails the jobs that they are running and those that wait."""
        with self._choosing:
            self._stopped = True
        for process in self._running:
            process.kill()

    def _run_in_process(self, job: Job, seconds: float) -> Any:
        pickled, outcome = pickle.dumps(job), None
        while outcome is None:
            with self._least_busy() as process:
                outcome = process.run(pickled, seconds)
        result, error = pickle.loads(outcome)
        if error:
            raise error
        return result

    @contextmanager
    def _least_busy(self) -> Iterator["_Process"]:
        """Yield a worker for one job. Another is started only if all are busy."""
        with self._choosing:
            if self._stopped:
                raise WorkerFailed("the workers have been stopped")
            self._running = [process for process in self._running if process.is_alive]
            if len(self._running) < self._most and all(process.jobs for process in self._running):
                self._running.append(self._new_process())
            chosen = min(self._running, key=lambda process: process.jobs)
            chosen.jobs += 1
        try:
            yield chosen
        finally:
            with self._choosing:
                chosen.jobs -= 1


class _Process:
    """A fresh interpreter that runs `worker_main`.

    `multiprocessing` would have it import the program's main script, and so run a bot that a script starts.
    """

    def __init__(self, warm_up: Sequence[Job], idle_seconds: float) -> None:
        self.jobs = 0
        self._sending, self._receiving = threading.Lock(), threading.Lock()
        self._deadline = math.inf
        self._ready = self._overran = self._failed = False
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
        self._send(pickle.dumps((idle_seconds, list(warm_up))))
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def run(self, job: bytes, seconds: float) -> bytes | None:
        """Return the job's pickled outcome, or None if the worker ended before it took the job up."""
        with self._sending:
            self._send(job)
            self._receiving.acquire()  # Outcomes come in the order of their jobs.
        try:
            return None if self._failed else self._outcome(seconds)
        finally:
            self._deadline = math.inf
            self._receiving.release()

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    def _send(self, message: bytes) -> None:
        # If the worker has ended, waiting for its answer will find out why.
        with suppress(OSError, ValueError):
            worker_main.send(self._jobs, message)

    def _outcome(self, seconds: float) -> bytes | None:
        try:
            if not self._ready:
                self._ready = bool(self._receive(SECONDS_TO_START))
            return self._receive(seconds)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self._failed = True
            self.kill()
            if self._child.returncode == worker_main.IDLE_EXIT:
                return None
            raise WorkerFailed(
                "a worker ran out of time" if self._overran else "a worker process died"
            ) from error

    def _receive(self, seconds: float) -> bytes:
        self._deadline = monotonic() + seconds
        return cast(bytes, pickle.load(self._outcomes))

    def _watch(self) -> None:
        """End the process if it overruns, and close its pipes once it has ended."""
        while self.is_alive:
            if monotonic() > self._deadline:
                self._overran = True
                self._child.kill()
            sleep(_WATCH_EVERY)
        for pipe in (self._jobs, self._outcomes):
            with suppress(OSError):
                pipe.close()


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
