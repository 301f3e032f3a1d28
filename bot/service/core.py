"""Puts the service together, and starts and stops it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from bot.service import deadlines
from bot.service.archive import Archive
from bot.service.desk import GAME_TIMER, Desk, NoSuchGame
from bot.service.digests import Digests
from bot.service.directory import Directory
from bot.service.league import League
from bot.service.limits import Limits
from bot.service.mail import Mail
from bot.service.preferences import PreferenceBook
from bot.service.privacy import Privacy
from bot.service.solo import Solo
from bot.service.timers import Clock, Timers
from bot.service.uptime import Uptime
from bot.store import timers
from bot.store.database import Database

HasLeft = Callable[[int, int], Awaitable[bool]]
"""Given a server's and a person's Discord ids, whether the person is known to have left it."""


class Service:
    def __init__(self, path: Path, now: Clock, has_left: HasLeft) -> None:
        self.now = now
        self.db = Database(path)
        self.uptime = Uptime(self.db, now)
        self.timers = Timers(self.db, now)
        self.limits = Limits()
        self.desk = Desk(self.db, now, self.uptime, self.timers, self.limits)
        self.directory = Directory(self.db, self.desk, self.limits, now)
        self.solo = Solo(self.db, self.desk, self.directory, self.timers, now)
        self.mail = Mail(self.db, self.desk, now)
        self.preferences = PreferenceBook(self.db, self.desk, self.timers, now)
        self.digests = Digests(self.db, self.desk, self.directory, self.timers, now)
        self.league = League(self.db, self.desk, now)
        self.archive = Archive(self.db, self.desk, now)
        self.privacy = Privacy(self.db, self.desk, self.timers, now)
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

    async def _tick(self, game_id: int) -> None:
        try:
            session = await self.desk.session(game_id)
        except NoSuchGame:
            async with self.db.transaction() as db:
                await timers.put(db, GAME_TIMER, game_id, None)
            return
        late = [wait.decision for wait in deadlines.overdue(session, self.now())]
        people = [id_ for d in late if d.blocks and (id_ := session.seats[d.seat].discord_id)]
        left = await asyncio.gather(*(self._has_left(session.server_id, person) for person in people))
        await self.desk.change(
            game_id, deadlines.tick, [p for p, gone in zip(people, left, strict=True) if gone]
        )
