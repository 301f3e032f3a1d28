"""Remembers when the bot could not be reached, so that those times count against nobody."""

import asyncio
import logging

from bot.errors import StoreError
from bot.service.scheduling.timers import Now
from bot.store.queries import timers
from bot.store.sqlite.database import Database
from games.time_units import DAY

log = logging.getLogger(__name__)

BEAT = 30
LOST_BEATS = 3
"""A silence this many beats long means that the machine slept, or that its clock jumped."""
SHORTEST_OUTAGE = 5
"""Discord has every connection resume now and then, which loses nobody any time."""
REMEMBERED = 90 * DAY
"""Longer than any game goes without being looked at."""


class Uptime:
    def __init__(self, db: Database, now: Now) -> None:
        self._db = db
        self._now = now
        self._past: list[tuple[float, float]] = []
        self._down_since: float | None = None
        self._failing_since: float | None = None
        self._unsaved: list[tuple[float, float]] = []
        self._up = False
        self._beat_at: float | None = None
        self._first_started_at = 0.0
        """When this run began, if there has been no other."""

    @property
    def outages(self) -> list[tuple[float, float]]:
        """The outages in order, with the present one if the bot is down or cannot save."""
        self._notice_silence()
        present = [began for began in (self._down_since, self._failing_since) if began is not None]
        return [*self._past, (min(present), self._now())] if present else self._past

    async def history(self) -> list[tuple[float, float]]:
        """Return every outage that there has ever been."""
        return sorted({*await timers.outages(self._db.reader, 0), *self.outages})

    def was_away(self, moment: float) -> bool:
        """Return whether a moment fell in an outage, or before the first run."""
        return moment < self._first_started_at or any(start < moment < end for start, end in self.outages)

    def write_failed(self) -> None:
        """Stop the clocks until a write succeeds, since nobody can move."""
        if self._failing_since is None:
            self._failing_since = self._now()

    def write_succeeded(self) -> None:
        self._end(self._failing_since)
        self._failing_since = None

    async def load(self) -> None:
        self._past = await timers.outages(self._db.reader, self._now() - REMEMBERED)
        self._down_since = await timers.alive_at(self._db.reader)
        if self._down_since is None:
            self._first_started_at = self._now()

    async def came_up(self) -> None:
        self._end(self._down_since)
        self._up, self._down_since = True, None
        if self._beat_at is not None:
            self._beat_at = self._now()
        await self._record()

    async def went_down(self) -> None:
        self._notice_silence()
        if self._up:
            self._up, self._down_since = False, self._now()
            await self._record()

    async def keep_beating(self) -> None:
        """Record heartbeats. A crash's outage is counted from the last, and `holdshort health` reads it."""
        while True:
            await self.beat()
            await asyncio.sleep(BEAT)

    async def beat(self) -> None:
        self._notice_silence()
        self._beat_at = self._now()
        if self._up:
            await self._record()

    def _notice_silence(self) -> None:
        """Count the time since the last heartbeat as an outage, if there should have been others."""
        if self._up and self._beat_at is not None and self._now() - self._beat_at > LOST_BEATS * BEAT:
            self._end(self._beat_at)
            self._beat_at = self._now()

    def _end(self, began: float | None) -> None:
        if began is not None and self._now() - began >= SHORTEST_OUTAGE:
            outage = (began, self._now())
            self._past.append(outage)
            self._unsaved.append(outage)

    async def _record(self) -> None:
        try:
            async with self._db.transaction() as db:
                await timers.mark_alive(db, self._now())
                for outage in (saving := list(self._unsaved)):
                    await timers.add_outage(db, *outage)
        except StoreError as error:
            self.write_failed()
            log.error("The database cannot be written: %s", error)
        else:
            self._unsaved = [outage for outage in self._unsaved if outage not in saving]
            self.write_succeeded()
