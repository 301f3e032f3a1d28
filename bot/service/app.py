"""Wires the service together, and starts and stops it."""

import asyncio
from pathlib import Path

from bot.runtime.workers import Workers
from bot.service.coaching.advice import Advice
from bot.service.feed.feed import Feed
from bot.service.feed.subscriptions import Subscriptions
from bot.service.history.daily_tables import DailyTables
from bot.service.history.packing import Packer
from bot.service.history.profiles import Profiles
from bot.service.history.ratings import RatingService, rate_session
from bot.service.history.recaps import Recaps
from bot.service.history.replays import Replays
from bot.service.matchmaking.avoids import Avoids
from bot.service.matchmaking.matchmaker import Matchmaker
from bot.service.moderation.bans import Bans
from bot.service.moderation.log import ModerationLog
from bot.service.notifications.bulletins import Bulletins
from bot.service.notifications.digests import Digests
from bot.service.notifications.news import NewsService
from bot.service.notifications.outbox import Outbox
from bot.service.people.house_rules import HouseRuleService
from bot.service.people.members import Members, note_return
from bot.service.people.preferences import PreferenceService
from bot.service.people.privacy import Privacy
from bot.service.people.servers import Servers
from bot.service.platform import Platform
from bot.service.running.deadlines import DeadlineService
from bot.service.running.ended import SessionEnded
from bot.service.running.finder import Finder
from bot.service.running.limits import Limits
from bot.service.running.opening import Opening
from bot.service.running.runner import Runner
from bot.service.running.sessions import SessionService
from bot.service.running.solo import Solo
from bot.service.running.thinking import Thinking
from bot.service.scheduling.timers import Timers
from bot.service.scheduling.uptime import Uptime
from bot.service.tournaments.director import Director
from bot.service.tournaments.service import TournamentService
from bot.service.tournaments.tables import Tables
from bot.store.sqlite.database import Database


class Service:
    """Cogs use every part but `db`, `runner`, `director` and `timers`."""

    def __init__(self, path: Path, platform: Platform, workers: Workers | None = None) -> None:
        self.workers = workers = workers or Workers(0)
        self.now = now = platform.now
        self.db = db = Database(path)
        self.uptime = Uptime(db, now)
        self.timers = timers = Timers(db, now)
        self.limits = Limits()
        self.runner = runner = Runner(db, platform, self.uptime, timers, self.limits)
        self.thinking = Thinking(db, runner, workers, now)
        runner.ace_waiting = self.thinking.begin
        deadlines = DeadlineService(db, runner, platform)
        self.sessions = SessionService(db, runner, deadlines, timers, now)
        self.opening = Opening(db, runner, self.limits, deadlines, now)
        self.finder = Finder(db, runner)
        self.solo = Solo(db, runner, timers, self.uptime, now)
        self.bulletins = Bulletins(db, platform)
        self.house_rules = HouseRuleService(db)
        self.feed = Feed(db, self.bulletins, self.solo, timers, now)
        self.subscriptions = Subscriptions(db, self.bulletins, self.solo, timers, now)
        self.matchmaker = Matchmaker(db, self.opening, self.sessions, now)
        self.avoids = Avoids(db)
        self.daily_tables = DailyTables(db)
        runner.on_listing = self.feed.list_tables
        self.outbox = Outbox(db, runner, platform)
        self.preferences = PreferenceService(db, runner, timers, now)
        self.news = NewsService(db, runner, self.bulletins, now)
        self.members = Members(db, platform)
        self.digests = Digests(db, runner, self.finder, self.news, platform)
        self.packer = Packer(db, timers, now)
        self.ratings = RatingService(db, runner, now)
        tables = Tables(db, runner, self.opening, self.ratings, now)
        self.director = Director(db, tables, self.bulletins, timers, self.uptime, now)
        self.tournaments = TournamentService(db, self.director, self.opening, now)
        self.ended = SessionEnded(
            db,
            subscribers=[
                rate_session,
                note_return,
                self.feed.report_result,
                self.subscriptions.note_try,
                self.packer.schedule,
                self.director.note_ending,
            ],
        )
        self.replays = Replays(db, runner, self.ended, now)
        self.advice = Advice(runner, workers)
        self.recaps = Recaps(db)
        self.profiles = Profiles(db)
        self.bans = Bans(db, runner, timers, now)
        self.bans.subscribers.append(self.tournaments.ban)
        self.moderation_log = ModerationLog(db)
        self.privacy = Privacy(db, runner, timers, platform)
        self.servers = Servers(db, self.privacy, timers, platform)
        timers.handlers = {
            "game": deadlines.tick,
            "ended": self.ended.publish,
            "news": self.news.fall_due,
            "digest": self.digests.queue_digest,
            "ban": self.bans.fall_due,
            "daily": self.solo.close_day,
            "pack": self.packer.pack,
            "backlog": self.packer.pack_backlog,
            "erasure": self.privacy.finish_erasure,
            "server": self.servers.forget_server,
            "feed": self.feed.turn_day,
            "streak": self.subscriptions.remind,
            "tournament": self.director.tick,
        }
        self.is_closed = False
        self._switching = asyncio.Lock()
        """A connection can drop and come back faster than either is recorded."""

    async def open(self) -> None:
        await self.db.open()
        self.is_closed = False
        await self.uptime.load()

    async def go_online(self) -> None:
        async with self._switching:
            if not self.is_closed:
                await self.uptime.came_up()
                self.timers.start()
                await self.director.wake_all()
                await self.thinking.resume()

    async def go_offline(self) -> None:
        async with self._switching:
            await self.timers.stop()
            await self.uptime.went_down()

    async def close(self) -> None:
        self.is_closed = True
        await self.go_offline()
        await self.thinking.stop()
        self.workers.stop()
        await self.db.close()
