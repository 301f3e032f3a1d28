"""Puts the service together, and starts and stops it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from bot.referee import deadlines
from bot.service.history.ratings import RatingService
from bot.service.history.replays import Replays
from bot.service.notifications.digests import Digests
from bot.service.notifications.outbox import Outbox
from bot.service.people.preferences import PreferenceService
from bot.service.people.privacy import Privacy
from bot.service.running.finder import Finder
from bot.service.running.limits import Limits
from bot.service.running.runner import GAME_TIMER, NoSuchSession, Runner
from bot.service.running.solo import Solo
from bot.service.scheduling.timers import Now, Timers
from bot.service.scheduling.uptime import Uptime
from bot.store.queries import timers
from bot.store.sqlite.database import Database

HasLeft = Callable[[int, int], Awaitable[bool]]
"""Given a server's and a person's Discord ids, whether the person is known to have left it."""


class Service:
    def __init__(self, path: Path, now: Now, has_left: HasLeft) -> None:
        self.now = now
        self.db = Database(path)
        self.uptime = Uptime(self.db, now)
        self.timers = Timers(self.db, now)
        self.limits = Limits()
        self.runner = Runner(self.db, now, self.uptime, self.timers, self.limits)
        self.finder = Finder(self.db, self.runner, self.limits, now)
        self.solo = Solo(self.db, self.runner, self.finder, self.timers, now)
        self.outbox = Outbox(self.db, self.runner, now)
        self.preferences = PreferenceService(self.db, self.runner, self.timers, now)
        self.digests = Digests(self.db, self.runner, self.finder, self.timers, now)
        self.ratings = RatingService(self.db, self.runner, now)
        self.replays = Replays(self.db, self.runner, now)
        self.privacy = Privacy(self.db, self.runner, self.timers, now)
        self.timers.handlers[GAME_TIMER] = self._tick
        self._has_left = has_left
        self._closed = False
        self._switching = asyncio.Lock()
        """A connection can drop and come back faster than either is recorded."""

    async def open(self) -> None:
        await self.db.open()
        self._closed = False
        await self.uptime.load()

    async def go_online(self) -> None:
        async with self._switching:
            if not self._closed:
                await self.uptime.came_up()
                self.timers.start()

    async def go_offline(self) -> None:
        async with self._switching:
            await self.timers.stop()
            await self.uptime.went_down()

    async def close(self) -> None:
        self._closed = True
        await self.go_offline()
        await self.db.close()

    async def _tick(self, session_id: int) -> None:
        try:
            session = await self.runner.session(session_id)
        except NoSuchSession:
            async with self.db.transaction() as db:
                await timers.put(db, GAME_TIMER, session_id, None)
            return
        late = [wait.decision for wait in deadlines.overdue(session, self.now())]
        people = [id_ for d in late if d.blocks and (id_ := session.seats[d.seat].discord_id)]
        left = await asyncio.gather(*(self._has_left(session.server_id, user) for user in people))
        await self.runner.change(
            session_id, deadlines.tick, [p for p, gone in zip(people, left, strict=True) if gone]
        )
