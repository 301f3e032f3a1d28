"""Delays work that can wait while the event loop is busy, since asyncio has no priorities."""

import asyncio
from time import perf_counter

BUSY_SECONDS = 0.01
"""The loop is busy if one round of it takes this long. An acknowledgement takes several rounds."""


class Priority:
    def __init__(self) -> None:
        self._queue = asyncio.Lock()

    async def give_way(self) -> None:
        """Wait until the loop is not busy. Callers continue one at a time, in the order that they came."""
        async with self._queue:
            while True:
                began = perf_counter()
                await asyncio.sleep(0)
                if perf_counter() - began < BUSY_SECONDS:
                    return
