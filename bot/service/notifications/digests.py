"""The daily digest: one timer for each person who chose it, and one direct message when anything waits."""

from bot.model.posts import Post
from bot.model.session import Clock, Preferences, Session
from bot.referee.change import Change
from bot.referee.time import calendar, clocks
from bot.service.running.finder import Finder
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import outbox, people, timers
from bot.store.sqlite.database import Database

DIGEST_TIMER = "digest"


class Digests:
    def __init__(self, db: Database, runner: Runner, finder: Finder, alarms: Timers, now: Now) -> None:
        self._db = db
        self._desk = runner
        self._directory = finder
        self._now = now
        alarms.handlers[DIGEST_TIMER] = self._fall_due

    async def games(self, discord_id: int) -> list[Session]:
        """The games for a person's digest. Live games cannot wait for one, and ping in their channel."""
        return [
            session
            for session in await self._directory.of_user(discord_id)
            if session.status == "playing" and session.config.pace == "async" and _waits(session, discord_id)
        ]

    async def fall_back(self, discord_id: int) -> None:
        """The person's direct messages are closed, so each wait gets its one ping in its game's channel."""
        for session in await self.games(discord_id):
            await self._desk.change(session.id, _nudge, discord_id)

    async def _fall_due(self, player: int) -> None:
        discord_id = await people.discord_id(self._db.reader, player)
        waiting = discord_id is not None and await self.games(discord_id)
        async with self._db.transaction() as db:
            now, due = self._now(), None
            preferences = await people.preferences(db, discord_id) if discord_id else Preferences()
            if preferences.notify == "digest":
                # After an outage the timer can fall due in the middle of the night.
                due = calendar.after(clocks.own_calendar(preferences), now, 0)
            if due == now:
                due = clocks.digest_after(preferences, now)
                # A digest is written on delivery, so one that is still queued will do for today as well.
                queued = await outbox.first(db, -player)
                if waiting and not (queued and queued.post.kind == "digest"):
                    await outbox.add(db, None, now, [(-player, Post(kind="digest"))])
            await timers.put(db, DIGEST_TIMER, player, due)
        self._desk.on_post(-player)


def _waits(session: Session, discord_id: int) -> list[Clock]:
    return [wait for wait in session.progress.clocks if wait.decision.seat == session.seat_of(discord_id)]


def _nudge(change: Change, discord_id: int) -> None:
    if waits := [wait for wait in _waits(change.session, discord_id) if not wait.nudged]:
        for wait in waits:
            wait.nudged = True
        change.post(Post(kind="nudge", pings=[wait.decision.id for wait in waits]))
