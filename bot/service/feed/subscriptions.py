"""What members opt in to: a ping for a new table, and a reminder before their streak runs out."""

from bot.model.actors import Place
from bot.model.feed import Interest, Subscription
from bot.model.posts import Bulletin, DirectQueue
from bot.model.preferences import Preferences
from bot.model.session import Session
from bot.referee.time import calendar, clocks
from bot.service.notifications.bulletins import Bulletins
from bot.service.running.solo import DAILY_GAME, Solo
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import feeds, people, timers
from bot.store.sqlite.database import Connection, Database
from games.time_units import HOUR

NOTICE = 3 * HOUR
"""Waking seconds between a streak's reminder and the close of the deal."""
_STEP = 15 * 60


class Subscriptions:
    def __init__(self, db: Database, bulletins: Bulletins, solo: Solo, timers: Timers, now: Now) -> None:
        self._db = db
        self._bulletins = bulletins
        self._solo = solo
        self._timers = timers
        self._now = now

    async def has(self, server_id: int, topic: Interest, discord_id: int) -> bool:
        return await feeds.subscription_of(self._db.reader, server_id, topic, discord_id) is not None

    async def set(self, place: Place, topic: Interest, discord_id: int, *, wanted: bool) -> None:
        if await self.has(place.server_id, topic, discord_id) == wanted:
            return
        async with self._db.transaction() as db:
            if wanted:
                player_id = await people.player_id(db, discord_id)
                await feeds.subscribe(db, place.server_id, topic, player_id, place.channel_id)
                await self._watch_streak(db, place.server_id, discord_id)
            elif found := await feeds.subscription_of(db, place.server_id, topic, discord_id):
                await feeds.unsubscribe(db, found.id)

    async def wanting_tables(self, server_id: int) -> tuple[list[int], list[int]]:
        """Return the Discord ids of those who may be pinged for a table now, and of those who may not."""
        found = await feeds.subscriptions(self._db.reader, server_id, "tables")
        awake = {each.discord_id: clocks.is_awake(each.preferences, self._now()) for each in found}
        return [id_ for id_ in awake if awake[id_]], [id_ for id_ in awake if not awake[id_]]

    async def note_try(self, db: Connection, session: Session) -> None:
        """Start to watch the streak that a finished daily deal may have begun."""
        if session.mode == "daily" and (discord_id := session.seats[0].discord_id):
            await self._watch_streak(db, session.server_id, discord_id)

    async def remind(self, subscription_id: int) -> None:
        """Remind a subscriber if it is time, and look again for as long as they have a streak."""
        found = await feeds.subscription(self._db.reader, subscription_id)
        due, reminder = await self._plan(found) if found else (None, None)
        async with self._db.transaction() as db:
            if found and reminder:
                await self._bulletins.post(db, DirectQueue(found.player_id), reminder)
            await self._timers.put(db, "streak", subscription_id, due)

    async def _plan(self, found: Subscription) -> tuple[float | None, Bulletin | None]:
        """Return when to look again, and the reminder if one is due now."""
        now, today = self._now(), await self._solo.today(found.server_id, DAILY_GAME)
        streaks = await self._solo.streaks(found.server_id, DAILY_GAME, found.discord_id)
        if not (streaks and streaks[0].current):
            return None, None
        if (own := today.try_of(found.discord_id)) and not own.playing:
            return today.closes_at, None
        due = reminder_at(found.preferences, now, today.closes_at)
        if due is None or due > now:
            return due or today.closes_at, None
        where = {"home_id": found.server_id, "channel_id": found.channel_id}
        arguments = {**where, "days": streaks[0].current, "closes_at": int(today.closes_at)}
        return today.closes_at, Bulletin(topic="streak", arguments={**arguments})

    async def _watch_streak(self, db: Connection, server_id: int, discord_id: int) -> None:
        found = await feeds.subscription_of(db, server_id, "streak", discord_id)
        if found and not await timers.is_set(db, "streak", found.id):
            await self._timers.put(db, "streak", found.id, self._now())


def reminder_at(preferences: Preferences, now: float, closes_at: float) -> float | None:
    """Return the last waking moment that leaves `NOTICE`, or the next one; None if none is left today."""
    own, moment = clocks.own_calendar(preferences), closes_at - NOTICE
    while moment > now and calendar.between(own, moment, closes_at) < NOTICE:
        moment -= _STEP
    moment = calendar.after(own, max(moment, now), 0)
    return moment if moment < closes_at else None
