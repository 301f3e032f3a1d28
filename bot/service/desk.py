"""Where every change to a game passes: one at a time for each game, and one transaction each."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.service import announcing, clocks, deadlines
from bot.service.glance import Glance, glance_at
from bot.service.limits import Limits, stage
from bot.service.sitting import Sitting
from bot.service.timers import Clock, Timers
from bot.service.uptime import Uptime
from bot.store import outbox, sessions, steps, timers
from bot.store.database import Connection, Database
from bot.store.file import StoreError
from bot.store.records import Person, Session, Vault
from games.model import Refusal

P = ParamSpec("P")
T = TypeVar("T")
Hook = Callable[[Connection, Sitting], Awaitable[None]]
"""Runs on the writer's thread, and may await nothing but its connection."""

GAME_TIMER = "game"
THINKERS = 2
"""Changes that are worked out at once. More would be no quicker, and would crowd out acknowledgements."""


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__("That game no longer exists. `/game new` opens another.")


class Desk:
    def __init__(self, db: Database, now: Clock, uptime: Uptime, alarms: Timers, limits: Limits) -> None:
        self.on_post: Callable[[int], None] = lambda lane: None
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

    async def glance(self, game_id: int, discord_id: int | None = None) -> Glance:
        return glance_at(await self._load(game_id), discord_id)

    async def session(self, game_id: int) -> Session:
        return (await self._load(game_id)).session

    def caught_up(self, session: Session) -> Session:
        """One that was read straight from the store, with its clocks brought up to date."""
        clocks.catch_up(session, self._uptime.outages, self._now())
        return session

    async def ask(
        self, game_id: int, question: Callable[Concatenate[Sitting, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Work something out from a game. Whatever `question` changes is thrown away."""
        return await asyncio.to_thread(question, await self._load(game_id), *args, **kwargs)

    async def change(
        self,
        game_id: int,
        operation: Callable[Concatenate[Sitting, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Glance:
        """Apply an operation off the event loop, and store all that follows from it, or nothing.

        The result is the game as seen by the operation's `Person`, if it was given one.
        """
        by = next((arg.discord_id for arg in args if isinstance(arg, Person)), None)
        async with self._locks.setdefault(game_id, asyncio.Lock()):
            sitting = await self._load(game_id)
            await self._commit(sitting, lambda: operation(sitting, *args, **kwargs), by=by)
        return glance_at(sitting, by)

    async def create(
        self, session: Session, seed: bytes, operation: Callable[[Sitting], object], also: Hook | None = None
    ) -> Glance:
        """Store a new game after `operation` has filled it in. `also` runs in the same transaction."""
        sitting = Sitting(session, Vault(seed), self._now())
        await self._commit(sitting, lambda: operation(sitting), also)
        return glance_at(sitting, session.seats[0].discord_id)

    @asynccontextmanager
    async def holding(self, game_ids: Iterable[int]) -> AsyncIterator[None]:
        """Keep changes out of these games, while their rows are altered by other means."""
        async with AsyncExitStack() as held:
            for game_id in sorted(set(game_ids)):
                await held.enter_async_context(self._locks.setdefault(game_id, asyncio.Lock()))
            yield

    async def _load(self, game_id: int) -> Sitting:
        found = await sessions.load(self._db.reader, game_id)
        if found is None:
            raise NoSuchGame
        sitting = Sitting(*found, self._now())
        clocks.catch_up(sitting.session, self._uptime.outages, sitting.now)
        return sitting

    async def _commit(
        self, sitting: Sitting, work: Callable[[], object], also: Hook | None = None, by: int | None = None
    ) -> None:
        session, before = sitting.session, stage(sitting)
        seats, invited = (sessions.seat_rows(session), list(session.invited)) if session.id else ([], [])

        def work_out() -> None:
            work()
            announcing.wrap_up(sitting)
            sitting.pack()

        async def store(db: Connection) -> float | None:
            if not session.id:
                await sessions.insert(db, session, sitting.vault)
            await sessions.save(db, session, sitting.vault)
            await sessions.save_seats(db, session, seats)
            if session.invited != invited:
                await sessions.save_invites(db, session)
            await self._store_effects(db, sitting)
            due = deadlines.next_due(session, sitting.now)
            await timers.put(db, GAME_TIMER, session.id, due)
            if also:
                await also(db, sitting)
            return due

        try:
            async with self._thinking:
                await asyncio.to_thread(work_out)
            if by is not None:
                self._limits.judge(sitting, by, before)
            due = await self._db.write(store)
        except sessions.ChannelTaken:
            raise Refusal(
                "There is already a game here. `/game board` shows it, and `/game end` closes it."
            ) from None
        except StoreError:
            self._uptime.jammed()
            raise
        self._uptime.unjammed()
        self._timers.expect(due)
        for lane in {lane or session.id for lane, _ in sitting.posts}:
            self.on_post(lane)

    async def _store_effects(self, db: Connection, sitting: Sitting) -> None:
        game_id = sitting.session.id
        if sitting.cut_log_to is not None:
            await steps.cut(db, game_id, sitting.cut_log_to)
        if sitting.entries:
            await steps.append(db, game_id, sitting.entries)
        if sitting.results:
            await sessions.save_results(db, game_id, sitting.results)
            for hook in self.on_results:
                await hook(db, sitting)
        if sitting.posts:
            # A new game's posts were written before it had an id.
            await outbox.add(db, game_id, sitting.now, [(lane or game_id, p) for lane, p in sitting.posts])
