"""Serves each session's timer."""

from bot.errors import NoSuchSession, UnreadableSession, report
from bot.model.posts import ChannelQueue, Post
from bot.model.session import Session
from bot.referee import deadlines, lobby
from bot.service.platform import Platform, departed
from bot.service.running.runner import Runner
from bot.store.queries import outbox, timers
from bot.store.sqlite.database import Database
from games.time_units import DAY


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
            if session.status == "lobby":
                starting = session.progress.starts_at is not None
                users = [s.discord_id for s in session.seats if s.discord_id and (s.host or starting)]
            gone = await departed(self._platform, session.server_id, users)
            await self._runner.change(session_id, deadlines.tick, gone)
        except NoSuchSession:
            async with self._db.transaction() as db:
                await timers.put(db, "game", session_id, None)
        except UnreadableSession as error:
            report(error, f"reading game {session_id}, which is parked with its data untouched")
            await self._park(session_id)

    async def replace_departed_host(self, session_id: int) -> bool:
        """Hand a lobby on if its host has left the server; return whether they had."""
        session = await self._runner.session(session_id)
        if gone := await departed(self._platform, session.server_id, _hosts(session)):
            await self._runner.change(session_id, lobby.drop_departed, gone)
        return bool(gone)

    async def _park(self, session_id: int) -> None:
        """Look again in a day. A hold waits in its queue meanwhile, which stops the clocks."""
        now, queue = self._platform.now(), ChannelQueue(session_id)
        async with self._db.transaction() as db:
            await timers.put(db, "game", session_id, now + DAY)
            await outbox.add(db, session_id, now, [(queue, Post(kind="hold"))])


def _hosts(session: Session) -> list[int]:
    seats = session.seats if session.status == "lobby" else []
    return [seat.discord_id for seat in seats if seat.host and seat.discord_id]
