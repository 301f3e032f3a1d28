"""Has the aces think in the workers, outside every lock and transaction, and then plays their answers."""

import asyncio
import logging

from bot.errors import NoSuchSession, UnreadableSession, report
from bot.referee import deadlines, pilots
from bot.runtime.workers import WorkerFailed, Workers
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import timers
from bot.store.sqlite.database import Database
from games import jobs
from games.model import Action

log = logging.getLogger(__name__)

SECONDS_TO_THINK = 10
"""Far more than a decision takes, since a new worker must first load the games."""


class Thinking:
    """One task for each session in which an ace is to decide. If one fails, the timer starts another."""

    def __init__(self, db: Database, runner: Runner, workers: Workers, now: Now) -> None:
        self._db = db
        self._now = now
        self._runner = runner
        self._workers = workers
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._wanted: set[int] = set()

    def begin(self, session_id: int) -> None:
        """Have the session's aces decide. Call this after each commit that leaves one waiting."""
        self._wanted.add(session_id)
        if session_id not in self._tasks:
            self._tasks[session_id] = asyncio.create_task(self._serve(session_id), name="thinking")

    async def resume(self) -> None:
        """Take up the thinking that a stop cut short. Such a session's timer is about to fall due."""
        now = self._now()
        for session_id in await timers.due_between(self._db.reader, "game", now, now + deadlines.THINK_AGAIN):
            self.begin(session_id)

    async def drain(self) -> None:
        """Wait until no ace is to decide."""
        while self._tasks:
            await asyncio.wait(self._tasks.values())

    async def stop(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._tasks.clear()

    async def _serve(self, session_id: int) -> None:
        try:
            while session_id in self._wanted:
                self._wanted.remove(session_id)
                if question := await self._runner.ask(session_id, pilots.next_question):
                    action = await self._think(question)
                    await self._runner.change(session_id, pilots.answer, question, action)
        except (NoSuchSession, UnreadableSession):
            # Its timer deals with either.
            pass
        except Exception as error:
            report(error, f"playing for an ace in game {session_id}")
        finally:
            del self._tasks[session_id]

    async def _think(self, question: jobs.Question) -> Action | None:
        """Return the ace's action, or None if the captain must move instead."""
        try:
            return await self._workers.run(SECONDS_TO_THINK, jobs.choose, question)
        except WorkerFailed as error:
            log.warning("The captain moves for an ace, because %s", error)
        except Exception as error:
            report(error, "an ace was thinking")
        return None
