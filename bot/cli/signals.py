"""Ctrl+C and SIGTERM both mean: finish what is being saved, and leave."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

_STOPS = (signal.SIGINT, signal.SIGTERM)


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """A signal cancels `work` and waits for its clean-up, which a repeat of the signal does not cut short."""
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

    def stop() -> None:
        # Ctrl+C under make or a wrapper script can arrive twice.
        if not task.cancelling():
            task.cancel()

    for number in _STOPS:
        # Windows has no loop.add_signal_handler.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    with suppress(asyncio.CancelledError):
        await task
