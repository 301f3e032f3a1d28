"""Deals that belong to one player: practice, and the daily deal that a whole server shares."""

import asyncio
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from bot.model.actors import User, mark
from bot.model.history import Best, DailyDeal, Streak, Try
from bot.model.seats import SeatRecord
from bot.model.session import Config, Mode, Session
from bot.referee import lobby
from bot.referee.change import Change
from bot.referee.recording import record
from bot.referee.view import SessionView
from bot.service.running import streaks
from bot.service.running.runner import Hook, Runner
from bot.service.scheduling.timers import Now, Timers
from bot.service.scheduling.uptime import Uptime
from bot.store.queries import people, sessions, solo
from bot.store.sqlite.database import Connection, Database
from games import autoplay
from games.language import tr
from games.model import Refusal
from games.registry import GAMES

DAILY_GAME = next(game.id for game in GAMES.values() if 1 in game.players)
"""The game whose daily deal the feed and the reminders follow."""


class Day(NamedTuple):
    """One day's tries. It holds nothing that would spoil the deal."""

    day: date
    closes_at: float
    tries: list[Try]

    def try_of(self, discord_id: int) -> Try | None:
        return next((entry for entry in self.tries if entry.discord_id == discord_id), None)


class Solo:
    def __init__(self, db: Database, runner: Runner, timers: Timers, uptime: Uptime, now: Now) -> None:
        self._db = db
        self._runner = runner
        self._timers = timers
        self._uptime = uptime
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def practice(self, server_id: int, game_id: str, user: User) -> SessionView:
        """Return the user's unfinished practice deal, or else a new one."""
        async with self._locks.setdefault(server_id, asyncio.Lock()):
            for session in await self.unfinished(server_id, game_id, user):
                if session.mode == "solo":
                    return await self._runner.view(session.id, user.discord_id)
            return await self._deal(server_id, game_id, "solo", user)

    async def daily(self, server_id: int, game_id: str, user: User) -> SessionView:
        """Return the user's one try at today's deal, whether it is new, under way or over."""
        async with self._locks.setdefault(server_id, asyncio.Lock()):
            deal = await self._open_deal(server_id, game_id) or await self._new_deal(server_id, game_id)
            if session_id := await solo.try_of(self._db.reader, deal.id, user.discord_id):
                return await self._runner.view(session_id, user.discord_id)
            if await solo.is_spent(self._db.reader, deal.id, mark(deal.seed, user.discord_id)):
                raise Refusal(tr("You had your one try at today's deal before you erased your data."))

            async def enter(db: Connection, change: Change) -> None:
                await solo.add_try(db, deal.id, change.session.id, change.session.seats[0].player_id)
                await self._timers.put(db, "daily", deal.id, deal.closes_at)

            return await self._deal(server_id, game_id, "daily", user, deal.seed, enter)

    async def unfinished(self, server_id: int, game_id: str, user: User) -> list[Session]:
        """Return the user's started sessions of a game in a server: their own deals, and matches."""
        return [
            session.seen_by(user.discord_id)
            for session in await sessions.open_for(self._db.reader, user.discord_id)
            if (session.server_id, session.game_id) == (server_id, game_id) and session.status != "lobby"
        ]

    async def last_finished(self, server_id: int, game_id: str, user: User) -> int | None:
        return await solo.last_finished(self._db.reader, server_id, game_id, user.discord_id)

    async def today(self, server_id: int, game_id: str) -> Day:
        if deal := await self._open_deal(server_id, game_id):
            return await self._day(deal)
        return Day(*await self._next_day(server_id, game_id), [])

    async def day_before(self, server_id: int, game_id: str, day: date) -> Day | None:
        """Return the last day before `day` on which anyone played."""
        deal = await solo.latest_deal(self._db.reader, server_id, game_id, before=day)
        return await self._day(deal) if deal else None

    async def day_of(self, session_id: int) -> Day | None:
        """Return the day that a session is a try at."""
        deal = await solo.deal_of(self._db.reader, session_id)
        return await self._day(deal) if deal else None

    async def streaks(self, server_id: int, game_id: str, discord_id: int | None = None) -> list[Streak]:
        deal = await self._open_deal(server_id, game_id)
        today, closes_at = (deal.day, deal.closes_at) if deal else await self._next_day(server_id, game_id)
        zone = ZoneInfo((await people.server_settings(self._db.reader, server_id)).zone)
        spoiled = streaks.spoiled_days(await self._uptime.history(), zone)
        deals = await solo.deals_between(self._db.history_reader, server_id, game_id, date.min, today)
        spoiled |= streaks.shortened_days([*((d.day, d.closes_at) for d in deals), (today, closes_at)])
        users, tries = {}, defaultdict[int, dict[date, bool]](dict)
        for user, day, scored in await solo.days_tried(
            self._db.history_reader, server_id, game_id, discord_id
        ):
            users[user.discord_id], tries[user.discord_id][day] = user, scored
        found = [
            Streak(id_, user.name, *streaks.count(tries[id_], spoiled, today), user.username)
            for id_, user in users.items()
        ]
        return sorted((s for s in found if s.longest), key=lambda s: (-s.current, -s.longest, s.discord_id))

    async def played(self, server_id: int, game_id: str, discord_id: int) -> int:
        return await solo.played(self._db.history_reader, server_id, game_id, discord_id)

    async def bests(self, server_id: int, game_id: str, discord_id: int | None = None) -> list[Best]:
        return await solo.bests(self._db.history_reader, server_id, game_id, discord_id)

    async def _deal(
        self,
        server_id: int,
        game_id: str,
        mode: Mode,
        user: User,
        seed: bytes | None = None,
        also: Hook | None = None,
    ) -> SessionView:
        session = Session(
            server_id=server_id,
            game_id=game_id,
            mode=mode,
            created_at=self._now(),
            config=Config(length=next(iter(GAMES[game_id].lengths)), casual=True),
            seats=[SeatRecord.of(user, host=True)],
        )
        return await self._runner.create(session, lobby.deal, also, seed)

    async def _day(self, deal: DailyDeal) -> Day:
        return Day(deal.day, deal.closes_at, await solo.tries(self._db.reader, deal.id))

    async def _open_deal(self, server_id: int, game_id: str) -> DailyDeal | None:
        deal = await solo.latest_deal(self._db.reader, server_id, game_id)
        return deal if deal and self._now() < deal.closes_at else None

    async def _new_deal(self, server_id: int, game_id: str) -> DailyDeal:
        day, closes_at = await self._next_day(server_id, game_id)
        async with self._db.transaction() as db:
            return await solo.add_deal(db, server_id, game_id, day, closes_at, self._runner.new_seed())

    async def _next_day(self, server_id: int, game_id: str) -> tuple[date, float]:
        """Return the date and closing time of a new deal. No date is used twice, whatever the zone."""
        zone = ZoneInfo((await people.server_settings(self._db.reader, server_id)).zone)
        day = datetime.fromtimestamp(self._now(), zone).date()
        if last := await solo.latest_deal(self._db.reader, server_id, game_id):
            day = max(day, last.day + timedelta(days=1))
        return day, datetime.combine(day + timedelta(days=1), time(), zone).timestamp()

    async def close_day(self, deal_id: int) -> None:
        for session_id in await solo.unfinished_tries(self._db.reader, deal_id):
            await self._runner.change(session_id, _run_out_of_time)
        async with self._db.transaction() as db:
            await self._timers.put(db, "daily", deal_id, None)
            await solo.forget_spent(db, deal_id)


def _run_out_of_time(change: Change) -> None:
    table = change.table
    while decision := table.blocking(0):
        record(change, table.apply(*autoplay.time_out(table, decision, change.rng)))
