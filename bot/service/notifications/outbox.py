"""The outbox, as the delivery worker sees it."""

import logging
from contextlib import suppress

from bot.model.posts import Attempt, ChannelQueue, DirectQueue, Post, Queue, QueuedPost
from bot.referee import channels
from bot.referee.change import Change
from bot.referee.draft import MOST_STEPS
from bot.referee.time import clocks
from bot.service.platform import Platform
from bot.service.running.runner import Runner
from bot.store.queries import outbox, people, sessions
from bot.store.sqlite.database import Database
from games.model import Refusal

log = logging.getLogger(__name__)

STALE = 300
LONGEST_BACKLOG = 3
"""More boards than this, held up for more than `STALE` seconds, go out as one."""
MOST_NOTES = 8


class Outbox:
    def __init__(self, db: Database, runner: Runner, platform: Platform) -> None:
        self._db = db
        self._runner = runner
        self._platform = platform
        self._now = platform.now

    async def queues(self) -> list[Queue]:
        return await outbox.queues(self._db.reader)

    async def first(self, queue: Queue) -> QueuedPost | None:
        return await outbox.first(self._db.reader, queue)

    async def addressee(self, queue: DirectQueue) -> int | None:
        return await people.discord_id(self._db.reader, queue.player_id)

    async def followed(self, queued: QueuedPost) -> bool:
        """Return whether something more than a status waits behind a post."""
        return any(p.post.kind != "status" for p in (await outbox.waiting(self._db.reader, queued.queue))[1:])

    async def note_attempt(self, queued: QueuedPost, attempt: Attempt | None) -> None:
        """Record an attempt before it is made, so that a crash leaves word of what may have arrived."""
        async with self._db.transaction() as db:
            await outbox.note_attempt(db, queued.id, attempt)

    async def fold(self, queued: QueuedPost) -> bool:
        """Merge a long, stale backlog into the post that has its last board; return whether there was one."""
        if self._now() - queued.created_at < STALE:
            return False
        async with self._db.transaction() as db:
            waiting = [p for p in await outbox.waiting(db, queued.queue) if p.post.kind != "status"]
            boards = [p for p in waiting if p.post.kind in ("turn", "over")]
            if len(boards) <= LONGEST_BACKLOG:
                return False
            *earlier, last = (p for p in waiting if p.id <= boards[-1].id)
            for folded in earlier:
                await outbox.remove(db, folded)
            post = _merged([p.post for p in (*earlier, last)])
            await outbox.rewrite(db, last._replace(created_at=queued.created_at, post=post))
        log.info("Game %d had %d boards waiting, which go out as one", queued.session_id, len(boards))
        return True

    async def step_aside(self, queued: QueuedPost, session_id: int) -> bool:
        """Queue an undeliverable status again behind the posts that it holds up; return if there are any."""
        if not await self.followed(queued):
            return False
        await self.refresh_status(session_id)
        return True

    async def refresh_status(self, session_id: int) -> None:
        queue = ChannelQueue(session_id)
        async with self._db.transaction() as db:
            if await outbox.first(db, queue):
                await outbox.add(db, session_id, self._now(), [(queue, Post(kind="status"))])

    async def lost_channel(self, server_id: int, channel_id: int) -> None:
        """Give each session in a deleted channel a post, since one that cannot be sent stops its clocks."""
        for session_id in await sessions.open_around(self._db.reader, server_id, channel_id):
            with suppress(Refusal):
                await self._runner.change(session_id, channels.show_board)

    async def delivered(self, queued: QueuedPost) -> None:
        if isinstance(queued.queue, ChannelQueue) and self._now() - queued.created_at > clocks.LATE_POST:
            # The time it was stuck is only known while it is still in the outbox.
            await self._runner.change(queued.queue.session_id, _restart_clocks)
        async with self._db.transaction() as db:
            await outbox.remove(db, queued)

    async def redirect(self, queued: QueuedPost, session_id: int) -> None:
        """Move a direct message that was refused to its session's channel."""
        queue = ChannelQueue(session_id)
        async with self._db.transaction() as db:
            await outbox.remove(db, queued)
            await outbox.add(db, session_id, self._now(), [(queue, queued.post)])
        self._platform.post_queued(queue)


def _merged(posts: list[Post]) -> Post:
    last = posts[-1]
    buttons = [] if last.kind == "over" else [button for post in posts for button in post.buttons]
    merged = {
        "steps": [step for post in posts for step in post.steps][-MOST_STEPS:],
        "notes": [note for post in posts for note in post.notes][-MOST_NOTES:],
        "buttons": list(dict.fromkeys(buttons)),
        "announces": [decision for post in posts for decision in post.announces],
        "pings": sorted({decision for post in posts for decision in post.pings}),
    }
    return last.model_copy(update=merged)


def _restart_clocks(change: Change) -> None:
    change.session.unposted_since = None
