"""Spaces requests out, so that Discord has no cause to refuse them."""

import asyncio
import time
from collections import deque

CLOSEST = 0.75
"""Of an even gap. Requests in a bunch could all be held up into the next second, and overfill it."""


class Pacer:
    def __init__(self, per_second: int) -> None:
        self._turns: deque[float] = deque(maxlen=per_second)
        self._gap = CLOSEST / per_second
        self._next = 0.0
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        """Wait for a turn to make a request."""
        async with self._lock:
            now = time.perf_counter()
            second_is_over = self._turns[0] + 1 if len(self._turns) == self._turns.maxlen else 0
            turn = max(now, self._next, second_is_over)
            if turn > now:
                await asyncio.sleep(turn - now)
            self._next = turn + self._gap
            # A busy loop wakes late, and Discord counts from when the request was really made.
            self._turns.append(max(turn, time.perf_counter()))
