"""Deals that belong to one player: practice, and the daily deal that a whole server shares."""

import asyncio
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from bot.model.session import Config, Mode, SeatRecord, Session, User
from bot.referee import lobby
from bot.referee.change import Change
from bot.referee.view import SessionView
from bot.service.running.finder import Finder
from bot.service.running.runner import Hook, Runner
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import people, sessions, solo, timers
from bot.store.queries.solo import Best, DailyDeal, Streak, Try
from bot.store.sqlite.database import Connection, Database
from games import autoplay
from games.model import Refusal, Seat
from games.registry import GAMES

T = TypeVar("T")

DAILY_TIMER = "daily"


class Day(NamedTuple):
    """One day's table. It holds nothing that would spoil the deal."""

    day: date
    closes_at: float
    tries: list[Try]

    def try_of(self, discord_id: int) -> Try | None:
        return next((entry for entry in self.tries if entry.discord_id == discord_id), None)


class Solo:
    def __init__(self, db: Database, runner: Runner, finder: Finder, alarms: Timers, now: Now) -> None:
        self._db = db
        self._desk = runner
        self._directory = finder
        self._timers = alarms
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        alarms.handlers[DAILY_TIMER] = self._close_day

    async def practice(self, server_id: int, kind: str, user: User) -> SessionView:
        """The person's unfinished practice deal, or else a new one."""
        async with self._locks.setdefault(server_id, asyncio.Lock()):
            for session in await self.unfinished(server_id, kind, user):
                if session.mode == "solo":
                    return await self._desk.view(session.id, user.discord_id)
            return await self._deal(server_id, kind, "solo", user, self._directory.new_seed())

    async def daily(self, server_id: int, kind: str, user: User) -> SessionView:
        """The person's one try at today's deal, whether it is new, under way or over."""
        async with self._locks.setdefault(server_id, asyncio.Lock()):
            deal = await self._open_deal(server_id, kind) or await self._new_deal(server_id, kind)
            if session_id := await solo.try_of(self._db.reader, deal.id, user.discord_id):
                return await self._desk.view(session_id, user.discord_id)

            async def enter(db: Connection, change: Change) -> None:
                await solo.add_try(db, deal.id, change.session.id, change.session.seats[0].player_id)
                await timers.put(db, DAILY_TIMER, deal.id, deal.closes_at)

            glance = await self._deal(server_id, kind, "daily", user, deal.seed, enter)
            self._timers.expect(deal.closes_at)
            return glance

    async def unfinished(self, server_id: int, kind: str, user: User) -> list[Session]:
        """The person's started games of this kind in a server: deals of their own, and matches."""
        return [
            session
            for session in await sessions.open_for(self._db.reader, user.discord_id)
            if (session.server_id, session.game_id) == (server_id, kind) and session.status != "lobby"
        ]

    async def last_finished(self, server_id: int, kind: str, user: User) -> int | None:
        return await solo.last_finished(self._db.reader, server_id, kind, user.discord_id)

    async def look_back(self, session_id: int, user: User, study: Callable[[Any, Seat, bytes], T]) -> T:
        """Once a game is over, lend `study` a player's view and the seed, which it must not give away."""
        return await self._desk.ask(session_id, _look_back, user, study)

    async def today(self, server_id: int, kind: str) -> Day:
        if deal := await self._open_deal(server_id, kind):
            return await self._table(deal)
        return Day(*await self._next_day(server_id, kind), [])

    async def day_before(self, server_id: int, kind: str, day: date) -> Day | None:
        """The last day before `day` on which anyone played."""
        deal = await solo.latest_deal(self._db.reader, server_id, kind, before=day)
        return await self._table(deal) if deal else None

    async def day_of(self, session_id: int) -> Day | None:
        """The day that a game is a try at."""
        deal = await solo.deal_of(self._db.reader, session_id)
        return await self._table(deal) if deal else None

    async def streaks(self, server_id: int, kind: str, discord_id: int | None = None) -> list[Streak]:
        deal = await self._open_deal(server_id, kind)
        today = deal.day if deal else (await self._next_day(server_id, kind))[0]
        return await solo.streaks(self._db.history_reader, server_id, kind, today, discord_id)

    async def bests(self, server_id: int, kind: str, discord_id: int | None = None) -> list[Best]:
        return await solo.bests(self._db.history_reader, server_id, kind, discord_id)

    async def _deal(
        self, server_id: int, kind: str, mode: Mode, user: User, seed: bytes, also: Hook | None = None
    ) -> SessionView:
        session = Session(
            server_id=server_id,
            game_id=kind,
            mode=mode,
            created_at=self._now(),
            config=Config(length=next(iter(GAMES[kind].lengths)), casual=True),
            seats=[SeatRecord(name=user.name, discord_id=user.discord_id, host=True)],
        )
        return await self._desk.create(session, seed, lobby.deal, also)

    async def _table(self, deal: DailyDeal) -> Day:
        return Day(deal.day, deal.closes_at, await solo.tries(self._db.reader, deal.id))

    async def _open_deal(self, server_id: int, kind: str) -> DailyDeal | None:
        deal = await solo.latest_deal(self._db.reader, server_id, kind)
        return deal if deal and self._now() < deal.closes_at else None

    async def _new_deal(self, server_id: int, kind: str) -> DailyDeal:
        day, closes_at = await self._next_day(server_id, kind)
        async with self._db.transaction() as db:
            return await solo.add_deal(db, server_id, kind, day, closes_at, self._directory.new_seed())

    async def _next_day(self, server_id: int, kind: str) -> tuple[date, float]:
        """The date and closing time of a deal dealt now. A date is never used twice, whatever the zone."""
        zone = ZoneInfo((await people.server_settings(self._db.reader, server_id)).zone)
        day = datetime.fromtimestamp(self._now(), zone).date()
        if last := await solo.latest_deal(self._db.reader, server_id, kind):
            day = max(day, last.day + timedelta(days=1))
        return day, datetime.combine(day + timedelta(days=1), time(), zone).timestamp()

    async def _close_day(self, deal_id: int) -> None:
        for session_id in await solo.unfinished_tries(self._db.reader, deal_id):
            await self._desk.change(session_id, _run_out_of_time)
        async with self._db.transaction() as db:
            await timers.put(db, DAILY_TIMER, deal_id, None)


def _run_out_of_time(change: Change) -> None:
    table = change.table
    while decision := table.blocking(0):
        change.record(table.apply(*autoplay.time_out(table, decision, change.rng)))


def _look_back(change: Change, user: User, study: Callable[[Any, Seat, bytes], T]) -> T:
    seat = change.session.seat_of(user.discord_id)
    if seat is None:
        raise Refusal("You did not play in that game.")
    if change.session.status != "over":
        raise Refusal("That has to wait until the game is over for everyone in it.")
    return study(change.table.view(seat), seat, change.secrets.seed)
