"""Lists a user's news, sends the pings that were held back, and forgets old items."""

from contextlib import suppress

from bot.model.news import LOBBY_BAN, News
from bot.model.posts import Bulletin, DirectQueue
from bot.model.session import Session
from bot.referee import news as rules
from bot.referee.time import clocks
from bot.service.notifications.bulletins import Bulletins
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import news, people, timers
from bot.store.sqlite.database import Database
from games.model import Refusal


class NewsService:
    def __init__(self, db: Database, runner: Runner, bulletins: Bulletins, now: Now) -> None:
        self._db = db
        self._runner = runner
        self._bulletins = bulletins
        self._now = now

    async def of_user(self, discord_id: int) -> list[tuple[Session, News]]:
        """Return what `/turns` and the digest list, the newest first."""
        found = []
        for session_id, item in await news.of_user(self._db.reader, discord_id):
            if item.listed:
                with suppress(Refusal):
                    found.append(((await self._runner.session(session_id)).seen_by(discord_id), item))
        return sorted(found, key=lambda pair: -pair[1].at)

    async def forget_until(self, player_id: int, moment: float) -> None:
        """Forget what a digest has told."""
        async with self._db.transaction() as db:
            await news.forget_until(db, player_id, moment)

    async def fall_due(self, news_id: int) -> None:
        found = await news.get(self._db.reader, news_id)
        if found and found[2].ping_at is not None:
            player_id, session_id, item = found
            if item.topic == LOBBY_BAN:
                await self._ping_banned(player_id, session_id, item)
                return
            with suppress(Refusal):
                if any(
                    seat.player_id == player_id for seat in (await self._runner.session(session_id)).seats
                ):
                    await self._runner.change(session_id, rules.send_held, player_id, item)
                    return
        async with self._db.transaction() as db:
            await news.remove(db, news_id)
            await timers.put(db, "news", news_id, None)

    async def _ping_banned(self, player_id: int, session_id: int, item: News) -> None:
        """Send the direct message once its user is awake, unless they want no pings."""
        async with self._db.transaction() as db:
            now, item.ping_at = self._now(), None
            discord_id = await people.discord_id(db, player_id)
            if discord_id is None:
                return
            preferences = await people.preferences(db, discord_id)
            if preferences.notify in ("channel", "dm"):
                if (awake := clocks.next_awake(preferences, now)) > now:
                    item.ping_at = awake
                else:
                    bulletin = Bulletin(topic="lobby_ban", arguments={"session_id": session_id})
                    await self._bulletins.post(db, DirectQueue(player_id), bulletin)
            news_id = await news.put(db, player_id, session_id, item)
            await timers.put(db, "news", news_id, rules.next_due(item, now))
