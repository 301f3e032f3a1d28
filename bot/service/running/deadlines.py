"""Serves each session's timer."""

import asyncio

from bot.errors import NoSuchSession, UnreadableSession, report
from bot.model.posts import ChannelQueue, Post
from bot.referee import deadlines
from bot.service.platform import Platform
from bot.service.running.runner import Runner
from bot.store.queries import outbox, timers
from bot.store.sqlite.database import Database


class DeadlineService:
    def __init__(self, db: Database, runner: Runner, platform: Platform) -> None:
        self._db = db
        self._runner = runner
        self._platform = platform

    async def tick(self, session_id: int) -> None:
        try:
            session = await self._runner.session(session_id)
            late = [clock.decision for clock in deadlines.overdue(session, self._platform.now())]
            users = [id_ for d in late if d.blocks and (id_ := session.seats[d.seat].discord_id)]
            left = await asyncio.gather(*(self._platform.has_left(session.server_id, id_) for id_ in users))
            departed = [id_ for id_, gone in zip(users, left, strict=True) if gone]
            await self._runner.change(session_id, deadlines.tick, departed)
        except NoSuchSession:
            async with self._db.transaction() as db:
                await timers.put(db, "game", session_id, None)
        except UnreadableSession as error:
            report(error, f"reading game {session_id}, which is parked with its data untouched")
            await self._park(session_id)

    async def _park(self, session_id: int) -> None:
        """Look again in a day. A hold waits in its queue meanwhile, which stops the clocks."""
        now, queue = self._platform.now(), ChannelQueue(session_id)
        async with self._db.transaction() as db:
            await timers.put(db, "game", session_id, now + deadlines.DAY)
            await outbox.add(db, session_id, now, [(queue, Post(kind="hold"))])
