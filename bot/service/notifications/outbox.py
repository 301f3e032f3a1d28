"""The outbox, as the courier sees it."""

import logging
from contextlib import suppress

from bot.model.posts import Attempt, Post, QueuedPost
from bot.referee import moves
from bot.referee.change import UNTOLD_STEPS, Change
from bot.referee.time import clocks
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import outbox, people, sessions
from bot.store.sqlite.database import Database
from games.model import Refusal

log = logging.getLogger(__name__)

STALE = 300
LONGEST_BACKLOG = 3
"""More boards than this, held up for more than `STALE` seconds, go out as one."""
MOST_NOTES = 8


class Outbox:
    def __init__(self, db: Database, runner: Runner, now: Now) -> None:
        self._db = db
        self._desk = runner
        self._now = now

    async def queues(self) -> list[int]:
        return await outbox.queues(self._db.reader)

    async def first(self, queue: int) -> QueuedPost | None:
        return await outbox.first(self._db.reader, queue)

    async def addressee(self, queued: QueuedPost) -> int | None:
        """The Discord id of the person whose lane a direct message is in."""
        return await people.discord_id(self._db.reader, -queued.queue)

    async def followed(self, queued: QueuedPost) -> bool:
        """Something more than a status waits behind it."""
        return any(p.post.kind != "status" for p in (await outbox.waiting(self._db.reader, queued.queue))[1:])

    async def note_attempt(self, queued: QueuedPost, attempt: Attempt | None) -> None:
        """Call this before sending, so that a crash leaves word of what may have arrived."""
        async with self._db.transaction() as db:
            await outbox.note_attempt(db, queued.id, attempt)

    async def fold(self, queued: QueuedPost) -> bool:
        """If a long backlog begins with `parcel`, tell all of it in the post that has its last board."""
        if self._now() - queued.created_at < STALE:
            return False
        async with self._db.transaction() as db:
            waiting = [p for p in await outbox.waiting(db, queued.queue) if p.post.kind != "status"]
            boards = [p for p in waiting if p.post.kind in ("turn", "over")]
            if len(boards) <= LONGEST_BACKLOG:
                return False
            *earlier, last = (p for p in waiting if p.id <= boards[-1].id)
            for folded in earlier:
                await outbox.remove(db, folded.id)
            post = _merged([p.post for p in (*earlier, last)])
            await outbox.rewrite(db, last._replace(created_at=queued.created_at, post=post))
        log.info("Game %d had %d boards waiting, which go out as one", queued.queue, len(boards))
        return True

    async def step_aside(self, queued: QueuedPost) -> bool:
        """Queue a status that cannot be delivered behind the posts that it holds up, if there are any."""
        if not await self.followed(queued):
            return False
        await self.refresh_status(queued.queue)
        return True

    async def refresh_status(self, session_id: int) -> None:
        async with self._db.transaction() as db:
            if await outbox.first(db, session_id):
                await outbox.add(db, session_id, self._now(), [(session_id, Post(kind="status"))])

    async def lost_channel(self, server_id: int, channel_id: int) -> None:
        """Give each game that was played there a post, since one that cannot be sent stops its clocks."""
        for session_id in await sessions.open_around(self._db.reader, server_id, channel_id):
            with suppress(Refusal):
                await self._desk.change(session_id, moves.show_board)

    async def delivered(self, queued: QueuedPost) -> None:
        late = queued.queue > 0 and self._now() - queued.created_at > clocks.LATE_POST
        if late:
            # The time it was stuck is only known while it is still in the outbox.
            await self._desk.change(queued.queue, _restart_clocks)
        async with self._db.transaction() as db:
            await outbox.remove(db, queued.id)

    async def redirect(self, queued: QueuedPost) -> None:
        """A direct message was refused, so it goes to its game's channel instead."""
        async with self._db.transaction() as db:
            await outbox.remove(db, queued.id)
            if queued.session_id:
                await outbox.add(db, queued.session_id, self._now(), [(queued.session_id, queued.post)])
        if queued.session_id:
            self._desk.on_post(queued.session_id)


def _merged(posts: list[Post]) -> Post:
    last = posts[-1]
    buttons = [] if last.kind == "over" else [button for post in posts for button in post.buttons]
    merged = {
        "steps": [step for post in posts for step in post.steps][-UNTOLD_STEPS:],
        "notes": [note for post in posts for note in post.notes][-MOST_NOTES:],
        "buttons": list(dict.fromkeys(buttons)),
        "announces": [decision for post in posts for decision in post.announces],
        "pings": sorted({decision for post in posts for decision in post.pings}),
    }
    return last.model_copy(update=merged)


def _restart_clocks(change: Change) -> None:
    change.session.unposted_since = None
