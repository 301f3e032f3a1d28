"""Spaces requests out, so that Discord has no cause to refuse them."""

import asyncio
import time
from collections import deque


class Pacer:
    def __init__(self, per_second: int) -> None:
        self._turns: deque[float] = deque(maxlen=per_second)
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        """Wait for a turn to make a request."""
        async with self._lock:
            turn = self._turns[0] + 1 if len(self._turns) == self._turns.maxlen else 0
            if (early := turn - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            # A busy loop wakes late, and Discord counts from when the request was really made.
            self._turns.append(max(turn, time.perf_counter()))
