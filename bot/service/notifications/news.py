"""Lists a user's news, sends the pings that were held back, and forgets old items."""

from contextlib import suppress

from bot.model.news import UNSEATED, News
from bot.model.posts import Bulletin, DirectQueue
from bot.model.session import Session
from bot.referee import news as rules
from bot.service.notifications.bulletins import Bulletins
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import news, people, timers
from bot.store.sqlite.database import Database
from games.language import to_stored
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
        """Send an item's held ping. One that has none, or whose user is no longer there, is forgotten."""
        found = await news.get(self._db.reader, news_id)
        with suppress(Refusal):
            if found and await self._send_held(*found):
                return
        async with self._db.transaction() as db:
            await news.remove(db, news_id)
            await timers.put(db, "news", news_id, None)

    async def _send_held(self, player_id: int, session_id: int, item: News) -> bool:
        """Send a ping or hold it further; return whether there was one, and a user for it."""
        if item.ping_at is None:
            return False
        session = await self._runner.session(session_id)
        seated = any(seat.player_id == player_id for seat in session.seats)
        if item.topic == UNSEATED:
            return not seated and await self._send_direct(player_id, session, item)
        if seated:
            await self._runner.change(session_id, rules.send_held, player_id, item)
        return seated

    async def _send_direct(self, player_id: int, session: Session, item: News) -> bool:
        async with self._db.transaction() as db:
            discord_id, now = await people.discord_id(db, player_id), self._now()
            if discord_id is None:
                return False
            if rules.ping_or_hold(item, await people.preferences(db, discord_id), session.config.pace, now):
                arguments = {"session_id": session.id, "why": to_stored(item.note.text)}
                await self._bulletins.post(
                    db, DirectQueue(player_id), Bulletin(topic="unseated", arguments=arguments)
                )
            news_id = await news.put(db, player_id, session.id, item)
            await timers.put(db, "news", news_id, rules.next_due(item, now))
        return True
