"""Tunes the interpreter and the memory allocator for the bot's process."""

import ctypes
import gc
import platform
import sys

SWITCH_INTERVAL = 0.001
"""The event loop may wait this long for a busy thread after each read or write. Python's own is 5 ms."""
OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""Python's own 700 is fewer than one move makes."""
_M_ARENA_MAX = -8


def tune_threads() -> None:
    """Make threads switch sooner and share one heap. Call this before any thread is started."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        # Otherwise each thread gets a heap of its own, which stays as large as it has ever been.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def freeze_loaded_objects() -> None:
    """Exempt all that is loaded so far from garbage collection, and collect less often."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
