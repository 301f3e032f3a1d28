"""Runs heavy jobs in worker processes, so that they never share the interpreter's lock with the event loop.

A job is a module-level function whose arguments and result can be pickled. Each worker is started when it is
first needed, runs one job at a time, and is replaced if it dies or overruns.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import LifoQueue
from time import monotonic
from typing import TypeVar, TypeVarTuple

A = TypeVar("A")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

THREADS = 2
MOST_BY_DEFAULT = 4
SECONDS_TO_START = 60
WORTH_SHARING = 1
"""Seconds of work that take about as long as starting processes for it."""


class WorkerFailed(Exception):
    """A worker died, or ran out of time. The next job gets a new one."""


class Workers:
    def __init__(self, processes: int) -> None:
        """With no processes, jobs run on threads."""
        count = processes or THREADS
        self._all = [_Worker(_process if processes else partial(ThreadPoolExecutor, 1)) for _ in range(count)]
        # Last in, first out, so that a quiet bot only ever starts one.
        self._free: LifoQueue[_Worker] = LifoQueue()
        for worker in self._all:
            self._free.put(worker)
        # A thread waits for each busy worker. Starting and timing one would otherwise fall to the event loop.
        self._waiters = ThreadPoolExecutor(count, thread_name_prefix="worker")

    async def run(self, seconds: float, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return a job's result or raise its error. `seconds` count from when a worker takes it up."""
        call = partial(job, *arguments)
        return await asyncio.get_running_loop().run_in_executor(self._waiters, self._run, call, seconds)

    def stop(self) -> None:
        """End every worker at once, which fails the jobs that they are running."""
        for worker in self._all:
            worker.stop()

    def _run(self, call: Callable[[], T], seconds: float) -> T:
        worker = self._free.get()
        try:
            return worker.run(call, seconds)
        finally:
            self._free.put(worker)


class _Worker:
    def __init__(self, start: Callable[[], Executor]) -> None:
        self._start = start
        self._executor: Executor | None = None
        self._pid = os.getpid()

    def run(self, call: Callable[[], T], seconds: float) -> T:
        try:
            if (executor := self._executor) is None:
                executor = self._executor = self._start()
                self._pid = executor.submit(os.getpid).result(SECONDS_TO_START)
            return executor.submit(call).result(seconds)
        except BrokenExecutor as error:
            self.stop()
            raise WorkerFailed("a worker process died") from error
        except TimeoutError as error:
            self.stop()
            raise WorkerFailed("a worker ran out of time") from error

    def stop(self) -> None:
        executor, pid = self._executor, self._pid
        self._executor, self._pid = None, os.getpid()
        for process in multiprocessing.active_children():
            if process.pid == pid:
                process.kill()
        if executor:
            executor.shutdown(wait=False)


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


def _process() -> ProcessPoolExecutor:
    """Return one process, which inherits no threads or sockets and ends when this one does."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)


def _prepare() -> None:
    # Ctrl+C reaches the whole process group, but stopping is the parent's job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
