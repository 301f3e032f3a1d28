"""Where every change to a game passes: one at a time for each game, and one transaction each."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.model.session import Secrets, Session, User
from bot.referee import announcements, deadlines
from bot.referee.change import Change
from bot.referee.time import clocks
from bot.referee.view import SessionView, view_of
from bot.service.running.limits import Limits, stage
from bot.service.scheduling.timers import Now, Timers
from bot.service.scheduling.uptime import Uptime
from bot.store.queries import outbox, sessions, steps, timers
from bot.store.sqlite.database import Connection, Database
from bot.store.sqlite.file import StoreError
from games.model import Refusal

P = ParamSpec("P")
T = TypeVar("T")
Hook = Callable[[Connection, Change], Awaitable[None]]
"""Runs on the writer's thread, and may await nothing but its connection."""

GAME_TIMER = "game"
THINKERS = 2
"""Changes that are worked out at once. More would be no quicker, and would crowd out acknowledgements."""


class NoSuchSession(Refusal):
    def __init__(self) -> None:
        super().__init__("That game no longer exists. `/game new` opens another.")


class Runner:
    def __init__(self, db: Database, now: Now, uptime: Uptime, alarms: Timers, limits: Limits) -> None:
        self.on_post: Callable[[int], None] = lambda queue: None
        """Told of each lane that has been given a post."""
        self.on_results: list[Hook] = []
        """Run inside the transaction that ends a game with results."""
        self._db = db
        self._now = now
        self._uptime = uptime
        self._timers = alarms
        self._limits = limits
        self._thinking = asyncio.Semaphore(THINKERS)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def view(self, session_id: int, discord_id: int | None = None) -> SessionView:
        return view_of(await self._load(session_id), discord_id)

    async def session(self, session_id: int) -> Session:
        return (await self._load(session_id)).session

    def caught_up(self, session: Session) -> Session:
        """One that was read straight from the store, with its clocks brought up to date."""
        clocks.catch_up(session, self._uptime.outages, self._now())
        return session

    async def ask(
        self,
        session_id: int,
        question: Callable[Concatenate[Change, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Work something out from a game. Whatever `question` changes is thrown away."""
        return await asyncio.to_thread(question, await self._load(session_id), *args, **kwargs)

    async def change(
        self,
        session_id: int,
        operation: Callable[Concatenate[Change, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> SessionView:
        """Apply an operation off the event loop, and store all that follows from it, or nothing.

        The result is the game as seen by the operation's `Person`, if it was given one.
        """
        by = next((arg.discord_id for arg in args if isinstance(arg, User)), None)
        async with self._locks.setdefault(session_id, asyncio.Lock()):
            change = await self._load(session_id)
            await self._commit(change, lambda: operation(change, *args, **kwargs), by=by)
        return view_of(change, by)

    async def create(
        self, session: Session, seed: bytes, operation: Callable[[Change], object], also: Hook | None = None
    ) -> SessionView:
        """Store a new game after `operation` has filled it in. `also` runs in the same transaction."""
        change = Change(session, Secrets(seed), self._now())
        await self._commit(change, lambda: operation(change), also)
        return view_of(change, session.seats[0].discord_id)

    @asynccontextmanager
    async def holding(self, game_ids: Iterable[int]) -> AsyncIterator[None]:
        """Keep changes out of these games, while their rows are altered by other means."""
        async with AsyncExitStack() as held:
            for session_id in sorted(set(game_ids)):
                await held.enter_async_context(self._locks.setdefault(session_id, asyncio.Lock()))
            yield

    async def _load(self, session_id: int) -> Change:
        found = await sessions.load(self._db.reader, session_id)
        if found is None:
            raise NoSuchSession
        change = Change(*found, self._now())
        clocks.catch_up(change.session, self._uptime.outages, change.now)
        return change

    async def _commit(
        self, change: Change, work: Callable[[], object], also: Hook | None = None, by: int | None = None
    ) -> None:
        session, before = change.session, stage(change)
        seats, invited = (sessions.seat_rows(session), list(session.invited)) if session.id else ([], [])

        def work_out() -> None:
            work()
            announcements.wrap_up(change)
            change.pack()

        async def store(db: Connection) -> float | None:
            if not session.id:
                await sessions.insert(db, session, change.secrets)
            await sessions.save(db, session, change.secrets)
            await sessions.save_seats(db, session, seats)
            if session.invited != invited:
                await sessions.save_invites(db, session)
            await self._store_effects(db, change)
            due = deadlines.next_due(session, change.now)
            await timers.put(db, GAME_TIMER, session.id, due)
            if also:
                await also(db, change)
            return due

        try:
            async with self._thinking:
                await asyncio.to_thread(work_out)
            if by is not None:
                self._limits.judge(change, by, before)
            async with self._db.transaction() as db:
                due = await store(db)
        except sessions.ChannelTaken:
            raise Refusal(
                "There is already a game here. `/game board` shows it, and `/game end` closes it."
            ) from None
        except StoreError:
            self._uptime.jammed()
            raise
        self._uptime.unjammed()
        self._timers.expect(due)
        for queue in {queue or session.id for queue, _ in change.posts}:
            self.on_post(queue)

    async def _store_effects(self, db: Connection, change: Change) -> None:
        session_id = change.session.id
        if change.cut_log_to is not None:
            await steps.cut(db, session_id, change.cut_log_to)
        if change.entries:
            await steps.append(db, session_id, change.entries)
        if change.results:
            await sessions.save_results(db, session_id, change.results)
            for hook in self.on_results:
                await hook(db, change)
        if change.posts:
            # A new game's posts were written before it had an id.
            await outbox.add(
                db, session_id, change.now, [(queue or session_id, p) for queue, p in change.posts]
            )
