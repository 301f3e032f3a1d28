"""Settings of the interpreter and the allocator, for a process that is the bot and nothing else."""

import ctypes
import gc
import platform
import sys

SWITCH_INTERVAL = 0.001
"""The event loop may wait this long for a busy thread after each read or write. Python's own is 5 ms."""
_M_ARENA_MAX = -8


def prepare() -> None:
    """Call this before any thread is started."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        # Otherwise each thread gets a heap of its own, which stays as large as it has ever been.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def settle() -> None:
    """Call this once the code is loaded. A full collection stops everything, and need not go over that."""
    gc.collect()
    gc.freeze()
