"""Packs finished sessions' logs in the background, to a tenth of their size."""

import asyncio
import logging

from bot.model.session import Session
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import packing, steps
from bot.store.sqlite.database import Connection, Database
from games.time_units import HOUR

log = logging.getLogger(__name__)

PACKED_AFTER = HOUR
"""Seconds from a session's end. Most replays and reviews are asked for sooner, and rows are read faster."""
PAUSE = 0.2
"""Seconds between two sessions of the backlog, so that it takes a small share of one core."""


class Packer:
    def __init__(self, db: Database, timers: Timers, now: Now) -> None:
        self._db = db
        self._timers = timers
        self._now = now

    async def schedule(self, db: Connection, session: Session) -> None:
        await self._timers.put(db, "pack", session.id, self._now() + PACKED_AFTER)

    async def pack(self, session_id: int) -> None:
        packed = await self._packed(session_id)
        async with self._db.transaction() as db:
            if packed:
                await steps.replace_with_packed(db, session_id, packed)
            await self._timers.put(db, "pack", session_id, None)

    async def pack_backlog(self, before: int) -> None:
        """Pack one session that ended under 1.0. The timer's ref is how far down the ids this has come."""
        session_id = await steps.last_finished_before(self._db.history_reader, before)
        if session_id:
            await self.pack(session_id)
        async with self._db.transaction() as db:
            await self._timers.put(db, "backlog", before, None)
            if session_id:
                await self._timers.put(db, "backlog", session_id, self._now() + PAUSE)

    async def _packed(self, session_id: int) -> bytes | None:
        found = await steps.to_pack(self._db.history_reader, session_id)
        try:
            return await asyncio.to_thread(packing.pack, *found) if found else None
        except ValueError as error:
            log.warning("The log of game %d is left as it is, because %s", session_id, error)
            return None
