"""The daily digest: one timer for each user who chose it, and one direct message when anything waits."""

from bot.model.posts import DirectQueue, Post
from bot.model.preferences import Preferences
from bot.model.session import Session
from bot.referee import votes
from bot.referee.change import Change
from bot.referee.time import clocks
from bot.service.notifications.news import NewsService
from bot.service.platform import Platform
from bot.service.running.finder import Finder
from bot.service.running.runner import Runner
from bot.store.queries import outbox, people, timers
from bot.store.sqlite.database import Database


class Digests:
    def __init__(
        self, db: Database, runner: Runner, finder: Finder, news: NewsService, platform: Platform
    ) -> None:
        self._db = db
        self._runner = runner
        self._finder = finder
        self._news = news
        self._platform = platform

    async def sessions(self, discord_id: int) -> list[Session]:
        """Return the sessions for a user's digest. Live ones cannot wait, and ping in their channel."""
        return [
            session
            for session in await self._finder.of_user(discord_id, lobbies=True)
            if session.config.pace == "async" and _needs(session, discord_id, self._platform.now())
        ]

    async def fall_back(self, discord_id: int) -> None:
        """Ping a user whose direct messages are closed in each session's channel, once for each decision."""
        for session in await self.sessions(discord_id):
            await self._runner.change(session.id, _ping_in_channel, discord_id)

    async def queue_digest(self, player_id: int) -> None:
        discord_id, queue = await people.discord_id(self._db.reader, player_id), DirectQueue(player_id)
        waiting = discord_id is not None and (
            await self.sessions(discord_id) or await self._news.of_user(discord_id)
        )
        async with self._db.transaction() as db:
            now, due = self._platform.now(), None
            preferences = await people.preferences(db, discord_id) if discord_id else Preferences()
            if preferences.notify == "digest":
                # After an outage the timer can fall due in the middle of the night.
                due = clocks.next_awake(preferences, now)
            if due == now:
                due = clocks.digest_after(preferences, now)
                # A digest is written on delivery, so one that is still queued will do for today as well.
                queued = await outbox.first(db, queue)
                if waiting and not (queued and queued.post.kind == "digest"):
                    await outbox.add(db, None, now, [(queue, Post(kind="digest"))])
            await timers.put(db, "digest", player_id, due)
        self._platform.post_queued(queue)


def _needs(session: Session, discord_id: int, now: float) -> bool:
    """Return whether a session is waiting for anything from a user."""
    seat = session.seat_of(discord_id)
    if seat is None or not session.format.has_channel:
        return False
    seated, progress = session.seats[seat], session.progress
    if session.status == "lobby":
        return seated.asked_again or (seated.host and (progress.full_announced or progress.expiry_announced))
    to_play = session.status == "playing" and session.clocks_on(seat)
    return bool(
        to_play or (seated.vacant and seated.playing) or progress.silent or votes.awaiting(session, seat, now)
    )


def _ping_in_channel(change: Change, discord_id: int) -> None:
    own = change.session.clocks_on(change.session.seat_of(discord_id))
    unpinged = [clock for clock in own if not clock.pinged_for_digest]
    if unpinged and change.session.status == "playing":
        for clock in unpinged:
            clock.pinged_for_digest = True
        change.draft.post(Post(kind="nudge", pings=[clock.decision.id for clock in unpinged]))
