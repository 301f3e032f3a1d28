"""Posts that are waiting to be delivered."""

import logging
import sqlite3
from collections.abc import Sequence

from pydantic import ValidationError

from bot.model.posts import (
    EDITS,
    Attempt,
    BulletinQueue,
    ChannelQueue,
    DirectQueue,
    Note,
    Post,
    Queue,
    QueuedPost,
)
from bot.store.sqlite.database import Connection, one
from games.language import lazy

log = logging.getLogger(__name__)


def stored_form(post: Post) -> str:
    return post.model_dump_json(exclude_defaults=True)


_REFRESH = stored_form(Post(kind="refresh"))
_DAMAGED = 0
"""The `lane` of unreadable posts, which are kept but never delivered."""


async def add(
    db: Connection, session_id: int | None, now: float, posts: Sequence[tuple[Queue, Post]]
) -> None:
    """Queue posts, except those that would only repeat what is waiting."""
    rows = [
        (_lane(queue), _server_id(queue), session_id, now, stored_form(post))
        for queue, post in posts
        if not await _repeats(db, queue, post)
    ]
    sql = "INSERT INTO outbox (lane, server_id, game_id, created_at, post) VALUES (?, ?, ?, ?, ?)"
    if rows:
        await db.executemany(sql, rows)


async def _repeats(db: Connection, queue: Queue, post: Post) -> bool:
    if post.kind in (*EDITS, "hold") or (post.bulletin and post.bulletin.key):
        # These are written on delivery, but the queue's first post may have been written already.
        return any(queued.post == post for queued in (await waiting(db, queue))[1:])
    if post.kind != "turn" or post.steps or post.notes or post.announces:
        return False
    boards = [queued.post for queued in await waiting(db, queue) if queued.post.kind == "turn"]
    return bool(boards) and (boards[-1].decisions, boards[-1].acts) == (post.decisions, post.acts)


async def first(db: Connection, queue: Queue) -> QueuedPost | None:
    """Return a queue's next post. A refresh comes last, since it may have to wait for a quiet moment."""
    sql = "SELECT * FROM outbox WHERE lane = ? ORDER BY post = ?, id LIMIT 1"
    row = await one(db, sql, (_lane(queue), _REFRESH))
    return _queued(row) if row else None


async def waiting(db: Connection, queue: Queue) -> list[QueuedPost]:
    rows = await db.execute_fetchall("SELECT * FROM outbox WHERE lane = ? ORDER BY id", (_lane(queue),))
    return [_queued(row) for row in rows]


async def queues(db: Connection) -> list[Queue]:
    """Return the queues that hold posts, the newest post's first: its players are likeliest to be waiting."""
    sql = "SELECT lane, server_id FROM outbox WHERE lane != ? GROUP BY lane ORDER BY max(id) DESC"
    return [_queue(*row) for row in await db.execute_fetchall(sql, (_DAMAGED,))]


async def rewrite(db: Connection, queued: QueuedPost) -> None:
    sql = "UPDATE outbox SET created_at = ?, post = ? WHERE id = ?"
    await db.execute_fetchall(sql, (queued.created_at, stored_form(queued.post), queued.id))


async def note_attempt(db: Connection, post_id: int, attempt: Attempt | None) -> None:
    sql = "UPDATE outbox SET tried_at = ?, fingerprint = ? WHERE id = ?"
    await db.execute_fetchall(sql, (*(attempt or (None, None)), post_id))


async def remove(db: Connection, queued: QueuedPost) -> None:
    if queued.damaged:
        await db.execute_fetchall("UPDATE outbox SET lane = ? WHERE id = ?", (_DAMAGED, queued.id))
    else:
        await db.execute_fetchall("DELETE FROM outbox WHERE id = ?", (queued.id,))


def _lane(queue: Queue) -> int:
    """Return a queue as the `lane` column stores it."""
    if isinstance(queue, BulletinQueue):
        return queue.channel_id
    return queue.session_id if isinstance(queue, ChannelQueue) else -queue.player_id


def _server_id(queue: Queue) -> int | None:
    return queue.server_id if isinstance(queue, BulletinQueue) else None


def _queue(lane: int, server_id: int | None) -> Queue:
    if server_id is not None:
        return BulletinQueue(server_id, lane)
    return ChannelQueue(lane) if lane > 0 else DirectQueue(-lane)


def _queued(row: sqlite3.Row) -> QueuedPost:
    try:
        post, damaged = Post.model_validate_json(row["post"]), False
    except ValidationError:
        log.error("Post %d in the outbox is unreadable. It is kept, and an apology is sent.", row["id"])
        note = Note(
            text=lazy("One of my posts could not be read back. `/game board` shows where things stand.")
        )
        post, damaged = Post(kind="notice", notes=[note]), True
    attempt = Attempt(row["tried_at"], row["fingerprint"]) if row["fingerprint"] else None
    queue = _queue(row["lane"], row["server_id"])
    return QueuedPost(row["id"], queue, row["game_id"], row["created_at"], post, attempt, damaged)
