"""An event loop has no priorities, so work that can wait stands aside while the loop is crowded."""

import asyncio
from time import perf_counter

CROWDED = 0.01
"""Seconds for one round of the loop. An acknowledgement takes several rounds."""


class Priority:
    def __init__(self) -> None:
        self._queue = asyncio.Lock()

    async def give_way(self) -> None:
        """Return after a quick round. Callers go on one at a time, in the order that they came."""
        async with self._queue:
            while True:
                began = perf_counter()
                await asyncio.sleep(0)
                if perf_counter() - began < CROWDED:
                    return
