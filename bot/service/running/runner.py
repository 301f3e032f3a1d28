"""Locks, runs and stores every change: one at a time for each session, and one transaction each."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.errors import NoSuchSession, StoreError
from bot.model.actors import User
from bot.model.posts import ChannelQueue, Post, Queue
from bot.model.session import Secrets, Session
from bot.referee import announcements, deadlines, news, vacancies
from bot.referee.change import Change
from bot.referee.time import clocks
from bot.referee.view import SessionView, view_of
from bot.service.platform import Platform
from bot.service.running import eligibility
from bot.service.running.limits import Limits, play_marker
from bot.service.scheduling.timers import Timers
from bot.service.scheduling.uptime import Uptime
from bot.store.queries import moderation, outbox, people, profiles, reliability, sessions, steps, timers
from bot.store.queries import news as news_store
from bot.store.sqlite.database import Connection, Database, together
from games.chance import new_seed
from games.language import tr
from games.model import Refusal

P = ParamSpec("P")
T = TypeVar("T")
Hook = Callable[[Connection, Change], Awaitable[None]]
"""Runs in a change's transaction, and may await nothing but its connection."""

CHANGES_AT_ONCE = 2
"""More would be no quicker, and would crowd out acknowledgements."""


class Runner:
    def __init__(
        self, db: Database, platform: Platform, uptime: Uptime, timers: Timers, limits: Limits
    ) -> None:
        self.new_seed: Callable[[], bytes] = new_seed
        self.ace_waiting: Callable[[int], None] = lambda session_id: None
        """Called after each commit that leaves an ace to decide."""
        self.on_listing: Callable[[Connection, Session, bool], Awaitable[None]] | None = None
        """Runs in the transaction that changes a session's vacancies, and is told if the session is new."""
        self._db = db
        self._platform = platform
        self._uptime = uptime
        self._timers = timers
        self._limits = limits
        self._working = asyncio.Semaphore(CHANGES_AT_ONCE)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def view(self, session_id: int, discord_id: int | None = None) -> SessionView:
        return view_of(await self._load(session_id), discord_id)

    async def session(self, session_id: int) -> Session:
        return (await self._load(session_id)).session

    def caught_up(self, session: Session) -> Session:
        """Bring up to date the clocks of a session that was read straight from the store."""
        clocks.catch_up(session, self._uptime.outages, self._platform.now())
        return session

    async def ask(
        self, session_id: int, rule: Callable[Concatenate[Change, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Return what a function makes of a session, off the event loop. Nothing is stored."""
        return await asyncio.to_thread(rule, await self._load(session_id), *args, **kwargs)

    async def check_as(
        self,
        session_id: int,
        actor: User,
        rule: Callable[Concatenate[Change, User, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> SessionView:
        """Run a quick check that may refuse the actor, and return their view. Nothing is stored."""
        change = await self._load(session_id)
        rule(change, actor, *args, **kwargs)
        return view_of(change, actor.discord_id)

    async def change(
        self,
        session_id: int,
        rule: Callable[Concatenate[Change, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Apply a function on the bot's own behalf, and store all that follows from it, or nothing."""
        await self.change_and(session_id, lambda change: rule(change, *args, **kwargs), None)

    async def change_and(self, session_id: int, work: Callable[[Change], object], also: Hook | None) -> None:
        """Do as `change` does, with whatever `also` stores in the same transaction."""
        await self._apply(session_id, work, also)

    async def change_as(
        self,
        session_id: int,
        actor: User,
        rule: Callable[Concatenate[Change, User, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> SessionView:
        """Do as `change` does, within the actor's limits, and return their view."""
        return await self.change_with(session_id, actor, lambda change: rule(change, actor, *args, **kwargs))

    async def change_with(
        self, session_id: int, actor: User, work: Callable[[Change], object], also: Hook | None = None
    ) -> SessionView:
        """Do as `change_as` does, with whatever `also` stores in the same transaction."""
        return view_of(await self._apply(session_id, work, also, actor), actor.discord_id)

    async def create(
        self,
        session: Session,
        fill: Callable[[Change], object],
        also: Hook | None = None,
        seed: bytes | None = None,
    ) -> SessionView:
        """Store a new session after `fill` has run on it, and return its first seat's view."""
        for seat in session.seats:
            if seat.discord_id is not None:
                with suppress(ValueError):  # Unreadable preferences give way to the defaults, as on loading.
                    seat.preferences = await people.preferences(self._db.reader, seat.discord_id)
        change = Change(session, Secrets(seed or self.new_seed()), self._platform.now())
        await self._commit(change, fill, also)
        return view_of(change, session.seats[0].discord_id if session.seats else None)

    @asynccontextmanager
    async def holding(self, session_ids: Iterable[int]) -> AsyncIterator[None]:
        """Keep other changes out of these sessions."""
        async with AsyncExitStack() as held:
            for session_id in sorted(set(session_ids)):
                await held.enter_async_context(self._locks.setdefault(session_id, asyncio.Lock()))
            yield

    async def _apply(
        self, session_id: int, work: Callable[[Change], object], also: Hook | None, actor: User | None = None
    ) -> Change:
        async with self.holding([session_id]):
            change = await self._load(session_id)
            await self._commit(change, work, also, actor)
        return change

    async def _load(self, session_id: int) -> Change:
        found = await sessions.load(self._db.reader, session_id)
        if found is None:
            raise NoSuchSession
        change = Change(*found, self._platform.now())
        clocks.catch_up(change.session, self._uptime.outages, change.now)
        return change

    async def _commit(
        self,
        change: Change,
        work: Callable[[Change], object],
        also: Hook | None = None,
        actor: User | None = None,
    ) -> None:
        session, before = change.session, play_marker(change)
        seats, invited = (sessions.seat_rows(session), list(session.invited)) if session.id else ([], [])
        was_over, is_new = session.status == "over", not session.id
        listed = None if is_new else vacancies.listing(session)
        seated = [seat.discord_id for seat in session.seats if seat.playing and session.id]

        def work_out() -> None:
            work(change)
            announcements.wrap_up(change)
            change.pack()

        async with self._working:
            await asyncio.to_thread(work_out)
        if actor:
            self._limits.count_change(change, actor.discord_id, before)
        due, ended = deadlines.next_due(session, change.now), session.status == "over" and not was_over
        try:
            async with self._db.transaction() as db:
                await eligibility.admit(db, session, seated, change.now)
                if is_new:
                    await sessions.add(db, session, change.secrets.seed)
                await together(
                    sessions.save(db, session, change.secrets),
                    sessions.save_seats(db, session, seats),
                    _save_log(db, change),
                    _save_effects(db, change),
                    outbox.add(db, session.id, change.now, _posts(change)),
                    timers.put(db, "game", session.id, due),
                )
                if session.invited != invited:
                    await sessions.save_invites(db, session)
                if actor:
                    await _save_username(db, session, actor)
                if ended:
                    await news_store.withdraw_all(db, session.id)
                    await timers.put(db, "ended", session.id, change.now)
                news_due = await _save_news(db, change)
                if self.on_listing and vacancies.listing(session) != listed:
                    await self.on_listing(db, session, is_new)
                await _wake_tournament(db, self._timers, change)
                if also:
                    await also(db, change)
        except sessions.ChannelTaken:
            raise Refusal(
                tr("There is already a game here. `/game board` shows it, and `/game end` closes it.")
            ) from None
        except StoreError:
            self._uptime.write_failed()
            raise
        self._uptime.write_succeeded()
        if session.progress.thinking and session.status == "playing":
            self.ace_waiting(session.id)
        for moment in (change.now if ended else due, *news_due):
            self._timers.expect(moment)
        for queue in {queue for queue, _ in _posts(change)}:
            self._platform.post_queued(queue)


async def _wake_tournament(db: Connection, timers_: Timers, change: Change) -> None:
    """Tell a tournament of a table that has been played, but stays open until its round closes."""
    if (terms := change.session.tournament) and terms.waiting:
        await timers_.put(db, "tournament", terms.tournament_id, change.now)


async def _save_username(db: Connection, session: Session, actor: User) -> None:
    """Store a seated actor's username, if it has changed or was never known."""
    seat = session.seat_of(actor.discord_id)
    if seat is not None and actor.username not in ("", session.seats[seat].username):
        session.seats[seat].username = actor.username
        await people.save_username(db, actor.discord_id, actor.username)


async def _save_log(db: Connection, change: Change) -> None:
    if change.log.cut_to is not None:
        await steps.cut(db, change.session.id, change.log.cut_to)
    if change.log.entries:
        await steps.append(db, change.session.id, change.log.entries)


async def _save_effects(db: Connection, change: Change) -> None:
    session_id = change.session.id
    if change.results:
        await sessions.save_results(db, session_id, change.results)
        await profiles.count_session(db, session_id)
    for player_id, in_time in change.timeliness:
        await reliability.add(db, change.session.server_id, player_id, in_time=in_time)
    for entry in change.interventions:
        await moderation.record(db, change.session.server_id, entry)


async def _save_news(db: Connection, change: Change) -> list[float]:
    """Store the news that is listed or held back, and return when its timers are due."""
    session, dues = change.session, []
    if change.draft.withdrawn:
        await news_store.withdraw(db, session.id, change.draft.withdrawn)
    told = [(session.seats[seat].player_id, item) for seat, item in change.draft.news]
    told += [(await people.find_player(db, discord_id), item) for discord_id, item in change.draft.unseated]
    for player_id, item in told:
        if player_id:
            dues.append(due := news.next_due(item, change.now))
            await timers.put(db, "news", await news_store.put(db, player_id, session.id, item), due)
    return dues


def _posts(change: Change) -> list[tuple[Queue, Post]]:
    channel = ChannelQueue(change.session.id)
    return [*((channel, post) for post in change.draft.posts), *change.draft.direct]
