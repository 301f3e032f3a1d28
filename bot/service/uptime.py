"""Remembers when the bot could not be reached, so that those times count against nobody."""

import asyncio
import logging

from bot.service.timers import Clock
from bot.store import timers
from bot.store.database import Database
from bot.store.file import StoreError

log = logging.getLogger(__name__)

BEAT = 30
SHORTEST_OUTAGE = 5
"""Discord has every connection resume now and then, which loses nobody any time."""
REMEMBERED = 90 * 24 * 3600
"""Longer than any game goes without being looked at."""


class Uptime:
    def __init__(self, db: Database, now: Clock) -> None:
        self._db = db
        self._now = now
        self._past: list[tuple[float, float]] = []
        self._down_since: float | None = None
        self._up = False

    @property
    def outages(self) -> list[tuple[float, float]]:
        """In order, with the present one if the bot is down now."""
        return self._past if self._down_since is None else [*self._past, (self._down_since, self._now())]

    async def load(self) -> None:
        self._past = await timers.outages(self._db.reader, self._now() - REMEMBERED)
        self._down_since = await timers.alive_at(self._db.reader)

    async def came_up(self) -> None:
        now, began = self._now(), self._down_since
        self._up, self._down_since = True, None
        if began is not None and now - began >= SHORTEST_OUTAGE:
            self._past.append((began, now))
            await self._record((began, now))
        else:
            await self._record()

    async def went_down(self) -> None:
        if self._up:
            self._up, self._down_since = False, self._now()
            await self._record()

    async def keep_beating(self) -> None:
        """Leaves the time from which a crash's outage is counted, and which `holdshort health` reads."""
        while True:
            await asyncio.sleep(BEAT)
            if self._up:
                await self._record()

    async def _record(self, outage: tuple[float, float] | None = None) -> None:
        try:
            async with self._db.transaction() as db:
                await timers.mark_alive(db, self._now())
                if outage:
                    await timers.add_outage(db, *outage)
        except StoreError as error:
            log.error("The database cannot be written: %s", error)
