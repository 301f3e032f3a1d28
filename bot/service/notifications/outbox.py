"""The outbox, as the delivery worker sees it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.model.posts import EDITS, Attempt, ChannelQueue, DirectQueue, Post, Queue, QueuedPost, ShownPost
from bot.model.session import Session
from bot.referee import channels
from bot.referee.change import Change
from bot.referee.draft import MOST_STEPS
from bot.referee.time import clocks
from bot.service.platform import Platform
from bot.service.running.runner import Runner
from bot.store.queries import outbox, people, sessions, shown_posts
from bot.store.sqlite.database import Database, Write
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

    async def direct_channel(self, queue: DirectQueue) -> int | None:
        return await people.direct_channel(self._db.reader, queue.player_id)

    async def save_direct_channel(self, queue: DirectQueue, channel_id: int | None) -> None:
        async with self._db.transaction() as db:
            await people.save_direct_channel(db, queue.player_id, channel_id)

    async def followed(self, queued: QueuedPost) -> bool:
        """Return whether a message to be sent waits behind a post."""
        waiting = await outbox.waiting(self._db.reader, queued.queue)
        return any(other.id > queued.id and other.post.kind not in (*EDITS, "hold") for other in waiting)

    async def note_attempt(self, queued: QueuedPost, attempt: Attempt | None) -> None:
        """Record an attempt before it is made, so that a crash leaves word of what may have arrived."""
        await self._db.write_shared(lambda db: outbox.note_attempt(db, queued.id, attempt))

    async def fold(self, queued: QueuedPost) -> bool:
        """Merge a long, stale backlog into the post that has its last board; return whether there was one."""
        if self._now() - queued.created_at < STALE:
            return False
        async with self._db.transaction() as db:
            waiting = [p for p in await outbox.waiting(db, queued.queue) if p.post.kind not in EDITS]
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
        """Queue a status again behind the posts that it holds up; return if there are any."""
        if not await self.followed(queued):
            return False
        await self.refresh_status(session_id)
        return True

    async def refresh_status(self, session_id: int) -> None:
        queue = ChannelQueue(session_id)
        async with self._db.transaction() as db:
            if await outbox.first(db, queue):
                await outbox.add(db, session_id, self._now(), [(queue, Post(kind="status"))])

    async def hold(self, server_id: int | None, is_shut: Callable[[int, int], bool]) -> list[ChannelQueue]:
        """Stop the clocks of the sessions, in one server or all, whose server and channel `is_shut`.

        Return their queues, for the caller to have delivered.
        """
        places = await sessions.open_places(self._db.reader, server_id)
        queues = [ChannelQueue(id_) for id_, server, channel in places if is_shut(server, channel)]
        if not queues:
            return []
        # It is late from the start, so that a deadline in the next few seconds is stopped too.
        since = self._now() - clocks.LATE_POST - 1
        async with self._db.transaction() as db:
            for queue in queues:
                await outbox.add(db, queue.session_id, since, [(queue, Post(kind="hold"))])
        return queues

    async def release(self, hold: QueuedPost, session_id: int) -> None:
        """Post the board after a long hold, since the last one shows a deadline that has moved."""
        if self._now() - hold.created_at > STALE and not await self.followed(hold):
            with suppress(Refusal):
                await self._runner.change(session_id, channels.show_board)

    async def mark_deleted(self, session: Session) -> None:
        if not session.channel_deleted:
            await self._runner.change(session.id, channels.mark_deleted, session.where)

    async def shown(self, session_id: int) -> list[ShownPost]:
        return await shown_posts.of(self._db.reader, session_id)

    async def board_waits(self, queue: Queue) -> bool:
        """Return whether a newer board is on its way to a channel."""
        return any(p.post.kind in ("turn", "over") for p in await outbox.waiting(self._db.reader, queue))

    async def refreshed(self, session_id: int, shown: ShownPost) -> None:
        """Record what an edited board now shows. An edited notice is settled, and is forgotten."""
        async with self._db.transaction() as db:
            await shown_posts.remove(db, session_id, shown.message_id)
            if shown.post.kind == "turn":
                await shown_posts.add(db, session_id, shown)

    async def delivered(self, queued: QueuedPost, shown: ShownPost | None = None) -> None:
        """Take a post out of the outbox. `shown` is its message, if it went to its session's channel."""
        if isinstance(queued.queue, ChannelQueue) and self._now() - queued.created_at > clocks.LATE_POST:
            # The time it was stuck is only known while it is still in the outbox.
            await self._runner.change(queued.queue.session_id, _restart_clocks)
        writes: list[Write] = [partial(outbox.remove, queued=queued)]
        if shown and queued.session_id:
            writes.append(partial(shown_posts.add, session_id=queued.session_id, shown=shown))
        await self._db.write_shared(*writes)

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
        "tells": sorted({seat for post in posts for seat in post.tells}),
        "announces": [decision for post in posts for decision in post.announces],
        "pings": sorted({decision for post in posts for decision in post.pings}),
    }
    return last.model_copy(update=merged)


def _restart_clocks(change: Change) -> None:
    change.session.unposted_since = None
