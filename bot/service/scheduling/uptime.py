"""Remembers when the bot could not be reached, so that those times count against nobody."""

import asyncio
import logging

from bot.errors import StoreError
from bot.service.scheduling.timers import Now
from bot.store.queries import timers
from bot.store.sqlite.database import Database

log = logging.getLogger(__name__)

BEAT = 30
SHORTEST_OUTAGE = 5
"""Discord has every connection resume now and then, which loses nobody any time."""
REMEMBERED = 90 * 24 * 3600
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

    @property
    def outages(self) -> list[tuple[float, float]]:
        """The outages in order, with the present one if the bot is down or cannot save."""
        present = [began for began in (self._down_since, self._failing_since) if began is not None]
        return [*self._past, (min(present), self._now())] if present else self._past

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

    async def came_up(self) -> None:
        self._end(self._down_since)
        self._up, self._down_since = True, None
        await self._record()

    async def went_down(self) -> None:
        if self._up:
            self._up, self._down_since = False, self._now()
            await self._record()

    async def keep_beating(self) -> None:
        """Record a heartbeat. A crash's outage is counted from the last, and `holdshort health` reads it."""
        while True:
            await asyncio.sleep(BEAT)
            if self._up:
                await self._record()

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
