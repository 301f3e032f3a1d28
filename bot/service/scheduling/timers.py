"""Serves the timer rows. A handler moves or clears its row in the transaction that has its effect."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context, copy_context
from functools import partial
from math import inf

from bot.errors import StoreError, report
from bot.model.clocks import Timer, TimerKind
from bot.store.queries import timers
from bot.store.sqlite.database import Connection, Database

log = logging.getLogger(__name__)

Now = Callable[[], float]
BATCH = 20
RETRY = 15 * 60
"""A timer whose handler fails is tried again after this many seconds."""


class Timers:
    """There is a task only while something is due; between times there is just one `call_later`."""

    def __init__(self, db: Database, now: Now) -> None:
        self.handlers: dict[TimerKind, Callable[[int], Awaitable[object]]] = {}
        """By the timer's kind; each is given the timer's `ref`."""
        self._db = db
        self._now = now
        self._running = False
        self._dirty = False
        self._context = Context()
        """That of `start`. Timers do not belong to whichever interaction happened to set the last one."""
        self._due = inf
        self._alarm: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._running, self._context = True, copy_context()
        self._wake()

    async def stop(self) -> None:
        self._running = False
        self._disarm()
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def put(self, db: Connection, kind: TimerKind, ref: int, due: float | None) -> None:
        """Set or clear a timer in the caller's transaction, and wake up for it."""
        await timers.put(db, kind, ref, due)
        self._db.after_commit(partial(self.expect, due))

    def expect(self, due: float | None) -> None:
        """Wake up at `due`. Call this after committing a timer."""
        if due is None or not self._running:
            return
        if due <= self._now():
            self._wake()
        elif due < self._due:
            self._disarm()
            self._due = due
            self._alarm = self._context.copy().run(
                asyncio.get_running_loop().call_later, due - self._now(), self._wake
            )

    def _disarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._due = None, inf

    def _wake(self) -> None:
        self._disarm()
        self._dirty = True
        if self._task is None or self._task.done():
            self._task = self._context.copy().run(asyncio.create_task, self._serve(), name="timers")

    async def _serve(self) -> None:
        try:
            while self._dirty and self._running:
                self._dirty = False
                rows = await timers.earliest(self._db.reader, BATCH)
                if due := [timer for timer in rows if timer.due <= self._now()]:
                    await asyncio.gather(*map(self._handle, due))
                    self._dirty = True
                elif rows:
                    self.expect(rows[0].due)
        except StoreError as error:
            log.error("The timers wait for a minute: %s", error)
            self.expect(self._now() + 60)
        except Exception:
            log.exception("The timers cannot be served; trying again in a minute")
            self.expect(self._now() + 60)

    async def _handle(self, timer: Timer) -> None:
        try:
            await self.handlers[timer.kind](timer.ref)
        except Exception as error:
            report(error, f"serving the {timer.kind} timer for {timer.ref}")
            async with self._db.transaction() as db:
                await timers.postpone(
                    db, timer, self._now() + (60 if isinstance(error, StoreError) else RETRY)
                )
