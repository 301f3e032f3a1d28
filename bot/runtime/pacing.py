"""Spaces requests out, so that Discord has no cause to refuse them."""

import asyncio
import time
from collections import deque
from contextlib import nullcontext
from math import inf

SPACED_FOR = 10
"""Seconds after meeting the limit for which requests are spaced out as well as counted."""
CLOSEST = 0.75
"""Of an even gap. Requests in a bunch could all be held up into the next second, and overfill it."""


class Pacer:
    def __init__(self, per_second: int) -> None:
        self._turns = deque([-inf] * per_second, maxlen=per_second)
        self._gap = CLOSEST / per_second
        self._next = self._spaced_until = -inf
        self._line, self._front = asyncio.Lock(), asyncio.Lock()

    async def wait(self, *, urgent: bool = False) -> None:
        """Wait for a turn to make a request. An `urgent` one, for someone's answer, skips the line."""
        async with nullcontext() if urgent else self._line, self._front:
            now = time.perf_counter()
            turn = max(now, self._turns[0] + 1)
            if turn > now:
                self._spaced_until = turn + SPACED_FOR
            if now < self._spaced_until:
                turn = max(turn, self._next)
            if turn > now:
                await asyncio.sleep(turn - now)
            self._next = turn + self._gap
            # A busy loop wakes late, and Discord counts from when the request was really made.
            self._turns.append(max(turn, time.perf_counter()))
