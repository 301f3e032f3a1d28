"""Decides what a server's feed says, and when. A server in which nothing happens gets nothing."""

from datetime import timedelta

from bot.model.feed import FeedState
from bot.model.posts import Bulletin, BulletinQueue
from bot.model.session import Session
from bot.referee import vacancies
from bot.service.history.rating_model import season_of
from bot.service.notifications.bulletins import Bulletins
from bot.service.running.solo import DAILY_GAME, Solo
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import feeds, people
from bot.store.sqlite.database import Connection, Database
from games.time_units import HOUR

CALL_INTERVAL = HOUR
"""Seconds between announcements of a new table. Those in between only edit the list."""
QUIET_AFTER = timedelta(days=7)
"""The daily post stops when nobody has played for this long."""

_TABLES = Bulletin(topic="tables", key="tables")


class Feed:
    def __init__(self, db: Database, bulletins: Bulletins, solo: Solo, timers: Timers, now: Now) -> None:
        self._db = db
        self._bulletins = bulletins
        self._solo = solo
        self._timers = timers
        self._now = now

    async def welcome(self, server_id: int, channel_id: int) -> None:
        """Greet a server, unless that has been done."""
        async with self._db.transaction() as db:
            if await feeds.mark_welcomed(db, server_id):
                await self._bulletins.post(
                    db, BulletinQueue(server_id, channel_id), Bulletin(topic="welcome")
                )

    async def set_channel(self, server_id: int, channel_id: int | None) -> None:
        """Move the feed, with its list of open tables, to a channel; or with None, turn it off."""
        today = await self._solo.today(server_id, DAILY_GAME)
        async with self._db.transaction() as db:
            settings = await people.server_settings(db, server_id)
            before, settings.feed = settings.feed, channel_id
            await people.save_server_settings(db, server_id, settings)
            if where := channel_id or before:
                await self._bulletins.post(db, BulletinQueue(server_id, where), _TABLES)
            if not before:
                await feeds.save_state(db, server_id, FeedState(0, today.day, season_of(self._now())))
            await self._timers.put(db, "feed", server_id, today.closes_at if channel_id else None)

    async def list_tables(self, db: Connection, session: Session, is_new: bool) -> None:
        """Keep the list of open tables current. A new table brings it to the foot of the channel."""
        said, bulletin = await feeds.state(db, session.server_id), _TABLES
        if said is None:
            return
        if is_new and vacancies.open_seats(session) and self._now() >= said.called_at + CALL_INTERVAL:
            await feeds.save_state(db, session.server_id, said._replace(called_at=self._now()))
            bulletin = _TABLES.model_copy(update={"arguments": {"new": session.id}, "repost": True})
        await self._bulletins.post_to_feed(db, session.server_id, bulletin)

    async def report_result(self, db: Connection, session: Session) -> None:
        if session.format.has_channel and session.ending in ("played", "claimed"):
            result = Bulletin(topic="result", arguments={"session_id": session.id})
            await self._bulletins.post_to_feed(db, session.server_id, result)

    async def turn_day(self, server_id: int) -> None:
        """At the server's midnight, post the daily deal, and the champions of a season that has ended."""
        today, season = await self._solo.today(server_id, DAILY_GAME), season_of(self._now())
        last = await self._solo.day_before(server_id, DAILY_GAME, today.day)
        async with self._db.transaction() as db:
            said = await feeds.state(db, server_id)
            if said is None or not (await people.server_settings(db, server_id)).feed:
                await self._timers.put(db, "feed", server_id, None)
                return
            if said.season != season:
                champions = Bulletin(topic="champions", arguments={"season": said.season})
                await self._bulletins.post_to_feed(db, server_id, champions)
            if today.day > said.day and last and today.day - last.day <= QUIET_AFTER:
                daily = Bulletin(topic="daily", arguments={"day": today.day.isoformat()})
                await self._bulletins.post_to_feed(db, server_id, daily)
            await feeds.save_state(db, server_id, said._replace(day=max(said.day, today.day), season=season))
            await self._timers.put(db, "feed", server_id, today.closes_at)
