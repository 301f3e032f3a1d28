"""The program of a worker process: it reads pickled jobs from standard input and writes back each outcome.

It loads none of the bot, and only what its jobs import. It ends when its input closes, as it does however
the bot dies.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import BinaryIO

IDLE_EXIT = 75
"""The exit status of a worker that had nothing to do. It took no job with it."""
STACK_HEADING = "In the worker:\n"
"""Begins the note on a job's error that has its traceback, which pickling would lose."""


def send(pipe: BinaryIO, message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def main() -> None:
    # Stopping is the bot's job, even when a signal reaches all of its processes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    outcomes = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=[jobs], daemon=True).start()
    warm_up: list[Callable[[], object]]
    idle_seconds, warm_up = pickle.loads(jobs.get())
    with suppress(Empty, BrokenPipeError):
        send(outcomes, b"ready")
        while True:
            while warm_up and jobs.empty():
                # A real job will meet the same error, and report it.
                with suppress(Exception):
                    warm_up.pop(0)()
            send(outcomes, _run(jobs.get(timeout=idle_seconds)))
    os._exit(IDLE_EXIT)


def _read_jobs(jobs: SimpleQueue[bytes]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _run(job: bytes) -> bytes:
    """Return the job's pickled result and error, one of which is None."""
    try:
        return pickle.dumps((pickle.loads(job)(), None))
    except Exception as error:
        error.add_note(STACK_HEADING + "".join(traceback.format_tb(error.__traceback__)))
        return pickle.dumps((None, error))


if __name__ == "__main__":
    main()
